/** The worktree tools whose setup `init` carries over, and the file that each keeps it in. */
export const TOOL_FILES = {
  worktrunk: ".config/wt.toml",
  workmux: ".workmux.yaml",
  wtp: ".wtp.yml",
  gtr: ".gtrconfig",
} as const;

export type ToolName = keyof typeof TOOL_FILES;

/** What gtr's settings are called where git's config has some. */
export const GTR_GIT_CONFIG = "git config gtr.*";

import { join } from "node:path";
import { warn } from "../../../base/events.js";
import { git, gitErrorText, runGit, splitRecords } from "../../../git/git.js";
import { brokenFile } from "../../../repo/config/broken-file.js";
import type { Project } from "../../../repo/project.js";
import { GTR_GIT_CONFIG, TOOL_FILES } from "../other-tools.js";
import { readToolText } from "./tool-file.js";
import { emptySetup, leaveOut, leaveOutKeys, type Step, type ToolSetup } from "./tool-setup.js";

interface Setting {
  /** As it is spelled in `.gtrconfig`, in lower case. */
  key: string;
  value: string;
}

/** The keys that git's config spells differently from the file, apart from its `gtr.` in front. */
const FILE_KEYS: ReadonlyMap<string, string> = new Map([
  ["editor.default", "defaults.editor"],
  ["ai.default", "defaults.ai"],
  ["defaultbranch", "defaults.branch"],
  ["defaultremote", "defaults.remote"],
]);

const VARIABLES = { REPO_ROOT: '"$COPPICE_ROOT"', WORKTREE_PATH: '"$COPPICE_WORKTREE"', BRANCH: '"$COPPICE_BRANCH"' };

function settingsIn(output: string): Setting[] {
  return splitRecords(output, "\0").map((record) => {
    const [key = "", ...lines] = record.split("\n");
    return { key, value: lines.join("\n") };
  });
}

async function fileSettings(project: Project): Promise<Setting[] | undefined> {
  const path = join(project.mainCheckout, TOOL_FILES.gtr);
  const input = readToolText(path);
  if (input === undefined) return undefined;
  const result = await runGit(project, ["config", "-z", "--list", "-f", "-"], { input, expect: "any" });
  if (result.code === 0) return settingsIn(result.stdout);
  const line = /line (\d+)/.exec(result.stderr)?.[1];
  throw line
    ? brokenFile(path, "git cannot read this line as config.", Number(line))
    : brokenFile(path, gitErrorText(result));
}

async function gitSettings(project: Project, ...scope: string[]): Promise<Setting[]> {
  const output = await git(project, ["config", "-z", ...scope, "--get-regexp", "^gtr\\."], { expect: [0, 1] });
  return settingsIn(output).map(({ key, value }) => {
    const short = key.replace(/^gtr\./, "").replace(/^hook\./, "hooks.");
    return { key: FILE_KEYS.get(short) ?? short, value };
  });
}

export async function readGtr(project: Project): Promise<ToolSetup | undefined> {
  const inFile = await fileSettings(project);
  const inGit = await gitSettings(project);
  const local = await gitSettings(project, "--local");
  // Settings for all of the user's repositories do not show that this one uses gtr.
  if (!inFile && local.length === 0) return undefined;
  const all = [...inGit, ...(inFile ?? [])];
  const unread = new Set(all.map(({ key }) => key));
  const valuesIn = (settings: Setting[], name: string): string[] => {
    unread.delete(name.toLowerCase());
    return settings.filter(({ key, value }) => key === name.toLowerCase() && value).map(({ value }) => value);
  };
  const every = (name: string): string[] => [...new Set(valuesIn(all, name))];
  const one = (name: string): string | undefined => valuesIn([...all, ...local], name).at(-1);
  const steps = (key: string): Step[] =>
    every(key)
      .flatMap((value) => value.split("\n"))
      .map((command) => ({ key, command, afterRemoval: key === "hooks.postRemove" }));

  const source = [inFile && TOOL_FILES.gtr, inGit.length > 0 && GTR_GIT_CONFIG].filter(Boolean).join(" and ");
  const [remote = "origin", branch] = [one("defaults.remote"), one("defaults.branch")?.replace(/^auto$/, "")];
  const isOnOtherRemote = branch && remote !== "origin" && project.settings.has(`remote.${remote}.url`);
  const found: ToolSetup = {
    ...emptySetup("gtr", source),
    shell: "bash",
    variables: VARIABLES,
    goesOnAfterFailure: true,
    setup: steps("hooks.postCreate"),
    teardown: [...steps("hooks.preRemove"), ...steps("hooks.postRemove")],
    copy: [...every("copy.include"), ...every("copy.includeDirs").map((path) => `${path.replace(/\/$/, "")}/`)],
    exclude: [...every("copy.exclude"), ...every("copy.excludeDirs")],
    dir: one("worktrees.dir"),
    base: isOnOtherRemote ? `${remote}/${branch}` : branch,
    editor: one("defaults.editor")?.replace(/^none$/, ""),
    agent: one("defaults.ai")?.replace(/^none$/, ""),
  };
  if (remote !== "origin" && !isOnOtherRemote)
    leaveOut(found, `defaults.remote: ${remote}`, `to use it, add that remote and set base to ${remote}/BRANCH`);
  leaveOutKeys(found, Object.fromEntries([...unread].map((key) => [key, true])));
  if (inGit.some(({ key }) => key.startsWith("hooks.")))
    warn(
      project.context,
      "Some hooks come from your own git config. Look them over for secrets before you commit them.",
    );
  return found;
}

import { join } from "node:path";
import { projectScripts } from "../repo/config/scripts.js";
import { detectSetup, detectTests } from "../setup/install/detect.js";
import { git, records } from "../git/git.js";
import { readRefs } from "../git/refs.js";
import { listWorktrees, placeOf } from "../git/worktrees.js";
import { defaultBaseName } from "../repo/bases.js";
import { type Project, withProject } from "../repo/project.js";
import type { CommonOptions } from "../base/events.js";
import { ignorePattern } from "../base/paths.js";
import { exists, writeAtomically } from "../base/files.js";

export interface Detected {
  base: string | null;
  /** Ignored files that a worktree probably needs. */
  include: string[];
  setup: string | null;
  /** The other tool's file that setup comes from, if any. */
  setupSource: string | null;
  verify: string | null;
}

export interface InitResult {
  path: string;
  action: "created" | "unchanged";
  detected: Detected;
}

const LOCAL_SETTINGS = /(^|\/)(\.env(\.[\w.-]+)?|\.envrc|\.dev\.vars)$/;

async function localSettings(project: Project): Promise<string[]> {
  const home = (await listWorktrees(project)).find(({ path }) => path === project.home);
  if (!home) return [];
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  return records(await git(placeOf(project, home), args), "\0").filter((path) => LOCAL_SETTINGS.test(path));
}

async function detect(project: Project): Promise<Detected> {
  const { home, config } = project;
  const { setup } = projectScripts(home, config);
  const installs = detectSetup(home).map(({ command }) => command);
  return {
    base: (await defaultBaseName(project, await readRefs(project))) ?? null,
    include: await localSettings(project),
    setup: setup?.command ?? (installs.join(" && ") || null),
    setupSource: setup && setup.source !== "config" ? setup.source : null,
    verify: detectTests(home) ?? null,
  };
}

function configText({ base, include, setup, setupSource, verify }: Detected): string {
  // JSON's strings and lists are TOML's too.
  const set = (key: string, value: unknown): string => `${key} = ${JSON.stringify(value).replaceAll('","', '", "')}`;
  const setOr = (key: string, value: unknown, example: unknown): string =>
    value ? set(key, value) : `# ${set(key, example)}`;
  const patterns = include.map((path) => (/^[\w./-]+$/.test(path) ? path : ignorePattern(path)));
  const origin = setupSource ? `taken from ${setupSource}` : "detected from the lockfiles";
  return `# Settings for coppice. Every key is optional, and a flag beats it.
version = 1

# Where new branches start, and where their work lands.
${setOr("base", base, "main")}

# Ignored files to copy from the main checkout into each new worktree.
${setOr("include", patterns.length > 0 && patterns, [".env", ".env.local"])}

# Makes a new worktree ready to work in. Unless it is set here, it is ${origin}.
# ${set("setup", setup ?? "make setup")}

# Runs before a worktree is removed.
# teardown = "docker compose down"

# Must pass on the merged result before work lands.
${setOr("verify", verify, "make test")}

# Ignored build output that may be deleted with a worktree, beside node_modules and the like.
# rebuildable = ["tmp/cache"]

# Branches that are never deleted, beside the base, main, master, trunk, develop and release/*.
# protect = ["staging"]

[run]
# agent = "claude"
# max_parallel = 3
`;
}

/** Writes a commented `.coppice.toml` from what the repository holds. One that exists is left as it is. */
export function init(options: CommonOptions = {}): Promise<InitResult> {
  return withProject(options, async (project) => {
    const path = join(project.home, ".coppice.toml");
    const detected = await detect(project);
    if (exists(path)) return { path, action: "unchanged", detected };
    writeAtomically(path, configText(detected), 0o666);
    return { path, action: "created", detected };
  });
}

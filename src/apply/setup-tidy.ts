import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { Install } from "../setup/install/detect.js";
import { type GitPlace, git, records } from "../git/git.js";
import type { Project } from "../repo/project.js";
import { warn } from "../base/events.js";
import { shellWord, someOf } from "../base/text.js";
import { listDirectory, readText } from "../base/files.js";
import type { Site } from "./spares-site.js";

/** The two status letters of each path that differs from the commit, or is ignored. */
export type Changes = Map<string, string>;

const OUTPUT =
  /^(?:.*\/)?(node_modules|__pycache__|[^/]+\.egg-info)\/|^(target|\.venv|\.bundle|vendor\/bundle|\.yarn\/(?:cache|unplugged))\/|^(\.pnp\.[\w.]+|\.yarn\/install-state\.gz)$/;

export async function readChanges(place: GitPlace): Promise<Changes> {
  const flags = ["--untracked-files=all", "--ignored=matching", "--ignore-submodules", "--no-renames"];
  const status = await git(place, ["status", "--porcelain", "-z", ...flags]);
  return new Map(records(status, "\0").map((line) => [line.slice(3), line.slice(0, 2)]));
}

/** The paths that git does not track, ignored or not. */
export function untrackedIn(checkout: string, changes: Changes): string[] {
  const paths = [...changes].filter(([, status]) => status === "??" || status === "!!").map(([path]) => path);
  // Git names an ignored directory alone, and this one holds things of several kinds.
  const inYarn = listDirectory(join(checkout, ".yarn")).map((name) => `.yarn/${name === "cache" ? "cache/" : name}`);
  return paths.flatMap((path) => (path === ".yarn/" ? inYarn : path));
}

/** The ignore rule for a path that a package manager makes. */
function ruleFor(path: string): string | undefined {
  const [, anywhere, top, file] = OUTPUT.exec(path) ?? [];
  if (anywhere) return anywhere.endsWith(".egg-info") ? "*.egg-info/" : `${anywhere}/`;
  return top ? `/${top}/` : file && `/${file}`;
}

function exclude(project: Project, rules: Set<string>): void {
  const path = join(project.gitDir, "info/exclude");
  const text = readText(path) ?? "";
  const missing = [...rules].filter((rule) => !text.split(/\r?\n/).includes(rule));
  if (missing.length === 0) return;
  mkdirSync(join(project.gitDir, "info"), { recursive: true });
  appendFileSync(path, `${text && !text.endsWith("\n") ? "\n" : ""}${missing.join("\n")}\n`);
}

/** The edits go to a patch first: one of them could be a person's, made while the install ran. */
async function undoEdits(place: GitPlace, paths: string[], log: string): Promise<void> {
  const env = { GIT_LITERAL_PATHSPECS: "1" };
  const patch = `${log}.patch`;
  const diff = await git(place, ["diff-files", "--binary", "--patch", "--", ...paths], { env });
  appendFileSync(patch, `${diff}\n`, { mode: 0o600 });
  await git(place, ["checkout-index", "--force", "--index", "-z", "--stdin"], { input: paths.join("\0") });
  const names = someOf(paths.map((path) => basename(path)));
  warn(place.context, `Setup changed ${names}, and that was undone.`, `To have it back: git apply ${shellWord(patch)}`);
}

/** Leaves `git status` as it was before a detected install. Returns what it found. */
export async function tidyUp(
  { project, place, log, ...site }: Site,
  install: Install,
  before: Changes,
): Promise<Changes> {
  const after = await readChanges(place);
  const rules = new Set<string>();
  const edited: string[] = [];
  const left: string[] = [];
  for (const [path, status] of after) {
    const rule = status === "??" ? ruleFor(path) : undefined;
    if (rule) rules.add(rule);
    else if (before.has(path)) continue;
    else if (path === install.strayLockfile && (status === "??" || status === "!!")) rmSync(join(site.path, path));
    else if (status === "??") left.push(path);
    else if (status !== "!!") edited.push(path);
  }
  exclude(project, rules);
  if (edited.length > 0) await undoEdits(place, edited, log);
  if (left.length > 0) {
    warn(place.context, `Setup left files that git does not ignore: ${someOf(left)}.`, "Add them to .gitignore.");
  }
  return after;
}

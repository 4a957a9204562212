// The files that a setup works from. When one of them changes, the setup is outdated.

import { readFileSync, type Stats, statSync } from "node:fs";
import { resolve } from "node:path";
import { listDirectory } from "../base/files.js";
import { type GitPlace, git, splitRecords } from "../git/git.js";
import type { SourceFile } from "../repo/worktree-record.js";
import { NODE_LOCKFILES } from "./install/detect.js";
import { REQUIREMENTS_FILES } from "./install/python.js";
import { scriptFilesOf } from "./script-text.js";

/** Manifests count only where there is no lockfile, since most edits to them change no dependency. */
const ECOSYSTEMS: readonly { lockfiles: string[]; manifests: string[] }[] = [
  { lockfiles: [...NODE_LOCKFILES.keys()], manifests: ["package.json"] },
  { lockfiles: ["Cargo.lock"], manifests: ["Cargo.toml"] },
  {
    lockfiles: ["uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock"],
    manifests: ["pyproject.toml", "setup.py", "setup.cfg", ...REQUIREMENTS_FILES],
  },
  { lockfiles: ["Gemfile.lock"], manifests: ["Gemfile"] },
  { lockfiles: [], manifests: ["go.mod", "go.sum", "go.work"] },
  { lockfiles: ["composer.lock", "mix.lock", "Podfile.lock", "pubspec.lock"], manifests: [] },
];

/** For each ecosystem, its sources at the top of a checkout, and all the names that they could have. */
function sourcesAtTop(checkout: string): { present: string[]; possible: string[] }[] {
  const names = new Set(listDirectory(checkout));
  return ECOSYSTEMS.map(({ lockfiles, manifests }) => {
    const locked = lockfiles.filter((name) => names.has(name));
    const present = locked.length > 0 ? locked : manifests.filter((name) => names.has(name));
    return { present, possible: [...lockfiles, ...manifests] };
  });
}

/** A script may install in any directory, and one requirements file may take in others. */
async function trackedSources(place: GitPlace, script: string | undefined): Promise<string[]> {
  const lockfiles = script ? [...ECOSYSTEMS.flatMap(({ lockfiles }) => lockfiles), "go.sum"] : [];
  const globs = [...lockfiles, "*requirements*.txt", "requirements/*.txt", "constraints*.txt"];
  return splitRecords(await git(place, ["ls-files", "-z", "--", ...globs.map((glob) => `:(glob)**/${glob}`)]), "\0");
}

function statOfFile(path: string): Stats | undefined {
  const stat = statSync(path, { throwIfNoEntry: false });
  return stat?.isFile() ? stat : undefined;
}

const stampOf = ({ size, mtimeMs, ctimeMs }: Stats): string => `${size} ${mtimeMs} ${ctimeMs}`;

async function hashOf(path: string): Promise<string> {
  return (await import("node:crypto")).createHash("sha256").update(readFileSync(path)).digest("hex").slice(0, 32);
}

/** The sources as they are now. `script` is the project's setup command, if it has one. */
export async function readSources(
  place: GitPlace & { workTree: string },
  script: string | undefined,
): Promise<SourceFile[]> {
  const checkout = place.workTree;
  const names = sourcesAtTop(checkout).flatMap(({ present }) => present);
  if (script || names.some((name) => REQUIREMENTS_FILES.includes(name)))
    names.push(...(await trackedSources(place, script)), ...scriptFilesOf(checkout, script ?? ""));
  const sources: SourceFile[] = [];
  for (const name of new Set(names)) {
    const path = resolve(checkout, name);
    const stat = statOfFile(path);
    if (stat) sources.push({ name, stamp: stampOf(stat), hash: await hashOf(path) });
  }
  return sources;
}

/** The names of the sources that differ from `earlier`. It starts no process, and reads only files that were touched. */
export async function changedSources(checkout: string, earlier: readonly SourceFile[]): Promise<string[]> {
  const changed: string[] = [];
  for (const { name, stamp, hash } of earlier) {
    const path = resolve(checkout, name);
    const stat = statOfFile(path);
    if (!stat || (stampOf(stat) !== stamp && (await hashOf(path)) !== hash)) changed.push(name);
  }
  // Only a whole new ecosystem counts as added. A lockfile beside a known manifest is what a build leaves behind.
  const added = sourcesAtTop(checkout).filter(({ possible }) => !earlier.some(({ name }) => possible.includes(name)));
  return [...changed, ...added.flatMap(({ present }) => present.filter((name) => statOfFile(resolve(checkout, name))))];
}

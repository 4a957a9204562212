import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { withoutUnits } from "../setup/spares/cargo-units.js";
import { changesSince, markTime, type Seal, strangers } from "../deps/seal.js";
import { repath } from "../deps/survey.js";
import { someOf } from "../base/text.js";
import { mapParallel } from "../base/concurrency.js";
import { execOrThrow } from "../base/subprocess.js";
import { exists } from "../base/files.js";
import { announceTrees, discard, storeSeal, type Work } from "./spares-site.js";

/** The part of a seal that still holds for the trees in `checkout`. Throws if none does. */
export async function proveUntouched(work: Work, seal: Seal, checkout: string): Promise<Seal> {
  const changed = await changesSince(seal, checkout, work.gitDir, work.project.context);
  if (changed.length === 0) return seal;
  const entries = seal.tool === "cargo" && !changed.includes("target") ? withoutUnits(seal.entries, changed) : [];
  if (entries.length === 0) throw new Error(`${someOf(changed)} changed after the install`);
  return { ...seal, entries };
}

/** Returns by how much it grew. */
function rewrite(file: string, from: string, to: string): number {
  const stat = fs.lstatSync(file);
  if (stat.isSymbolicLink()) {
    const target = repath(fs.readlinkSync(file, "buffer"), from, to);
    fs.unlinkSync(file);
    fs.symlinkSync(target, file);
    return 0;
  }
  let content = repath(fs.readFileSync(file), from, to);
  if (basename(file).startsWith(".pnpm-workspace-state")) {
    // pnpm takes every manifest and patch that is newer than this for a change.
    content = Buffer.from(content.toString().replace(/(?<="lastValidatedTimestamp": ?)\d+/, String(Date.now())));
  }
  // Truncating to nothing first would make ext4 flush each file to the disk.
  fs.writeFileSync(file, content, { flag: "r+" });
  if (content.length < stat.size) fs.truncateSync(file, content.length);
  // Cargo compares the times of its files with one another.
  fs.utimesSync(file, stat.atimeMs / 1000, stat.mtimeMs / 1000);
  return content.length - stat.size;
}

/** Makes proven trees in the worktree its own, and seals them there. */
export async function settleIn(work: Work, seal: Seal): Promise<Seal> {
  const at = (name: string): string => join(work.path, name);
  discard(work.project, strangers(work.path, seal).map(at));
  for (const name of seal.hollow) fs.mkdirSync(at(name), { recursive: true });
  const survey = seal.survey && { ...seal.survey };
  if (survey) {
    // Some of Cargo's units may have been dropped.
    if (seal.tool === "cargo") survey.rewrites = survey.rewrites.filter((name) => exists(at(name)));
    for (const name of survey.rewrites) survey.weight += rewrite(at(name), seal.path, work.path);
    for (const [twin, source] of survey.twins) {
      fs.unlinkSync(at(twin));
      fs.linkSync(at(source), at(twin));
    }
  }
  const settled = { ...seal, path: work.path, survey, sealedAt: await markTime(work.gitDir) };
  storeSeal(work.gitDir, seal.tool, settled);
  return settled;
}

function makeRoom(work: Work, { trees }: Seal): void {
  const taken = trees.find((tree) => exists(join(work.path, tree)));
  if (taken) throw new Error(`${taken} is already there`);
  announceTrees(work, trees);
  for (const tree of trees) fs.mkdirSync(dirname(join(work.path, tree)), { recursive: true });
}

/** Renames a claimed spare's trees into the worktree. */
export async function moveIn(work: Work, seal: Seal, directory: string): Promise<Seal> {
  makeRoom(work, seal);
  for (const [n, tree] of seal.trees.entries()) fs.renameSync(join(directory, String(n)), join(work.path, tree));
  return proveUntouched(work, seal, work.path);
}

/** Copies another checkout's trees, sharing blocks where the file system can. */
export async function cloneIn(work: Work, donor: Seal): Promise<Seal> {
  const { context } = work.project;
  const { entries } = await proveUntouched(work, donor, donor.path);
  makeRoom(work, donor);
  const byDirectory = new Map<string, string[]>(donor.trees.map((tree) => [tree, []]));
  for (const entry of entries) byDirectory.set(dirname(entry), [...(byDirectory.get(dirname(entry)) ?? []), entry]);
  const flags = process.platform === "darwin" ? ["-a", "-c"] : ["-a", "--reflink=auto"];
  const options = { cwd: donor.path, context, signal: context.signal };
  let failure: unknown;
  // Every copy must have ended before a failed one is cleared away.
  await mapParallel([...byDirectory], async ([directory, names]) => {
    try {
      const target = join(work.path, directory);
      fs.mkdirSync(target, { recursive: true });
      if (names.length > 0 && !failure) await execOrThrow("cp", [...flags, "--", ...names, target], options);
    } catch (error) {
      failure ??= error;
    }
  });
  if (failure) throw failure;
  // The donor may be in use. If it is still untouched, it was so throughout the copy.
  return proveUntouched(work, { ...donor, entries }, donor.path);
}

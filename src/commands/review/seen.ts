// Remembers what the user has seen of a worktree. The git objects of that snapshot are kept in a pack of coppice's own,
// outside git's store. So no ref is needed, and neither a rebase nor `git gc` can take them away.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CoppiceError } from "../../base/errors.js";
import { establish, type Fact, isUnknown } from "../../base/fact.js";
import { exists, listDirectory, readBytes, statOf, writeAtomically } from "../../base/files.js";
import { withLock } from "../../base/lock.js";
import { trialCommit } from "../../git/isolated/objects.js";
import { type IsolatedRepository, withIsolatedRepository } from "../../git/isolated/repository.js";
import { mergeWith } from "../../git/merge.js";
import { reviewLock } from "../../repo/locks.js";
import { withProject } from "../../repo/project.js";
import { readStored, writeStored } from "../../repo/stored.js";
import { type LocateOptions, requirePresent } from "../locate.js";
import { makeReviewDirectory, reviewDirectory, SEEN_FORMAT, seenFile } from "./store.js";
import { type Snapshot, startOf, type Work } from "./work.js";

export interface MarkSeenOptions extends LocateOptions {
  /** From `diff`. What has changed since that call stays unseen. */
  snapshot: string;
}

type PackKind = "seen" | "shown";

/** How many of the latest snapshots can still be marked as seen, and how much disk all but the newest may take. */
const MOST_SHOWN = 32;
const MOST_SHOWN_BYTES = 16 * 2 ** 20;

export const nameOfSnapshot = ({ commit, forks }: Snapshot): string => [commit, ...forks].join("-");

function parseSnapshot(name: string): Snapshot {
  const [commit = "", ...forks] = name.split("-");
  if ([commit, ...forks].every((id) => /^[0-9a-f]{40,64}$/.test(id))) return { commit, forks };
  throw new CoppiceError("usage", `"${name}" is not a snapshot.`, "Get one: coppice diff --json");
}

const packFile = (gitDir: string, kind: PackKind, commit: string): string =>
  join(reviewDirectory(gitDir), `${kind}-${commit}.pack`);

const packsOf = (gitDir: string, kind: PackKind): string[] =>
  listDirectory(reviewDirectory(gitDir))
    .filter((name) => name.startsWith(`${kind}-`))
    .map((name) => join(reviewDirectory(gitDir), name));

/** The objects of a commit that `others` lack. */
export async function packOf(isolated: IsolatedRepository, commit: string, others: readonly string[]): Promise<Buffer> {
  const prefix = join(isolated.gitDir, "kept");
  const input = [commit, ...others.map((other) => `^${other}`), ""].join("\n");
  const { stdout } = await isolated.run(["pack-objects", "--quiet", "--revs", prefix], { input });
  return readFileSync(`${prefix}-${stdout.trim()}.pack`);
}

async function loadPack(isolated: IsolatedRepository, path: string): Promise<void> {
  const input = readBytes(path);
  if (input) await isolated.run(["index-pack", "--stdin"], { input });
}

/** Keeps the uncommitted part of a snapshot, since the files may have changed again by the time it is marked as seen. */
export async function keepShown(
  isolated: IsolatedRepository,
  gitDir: string,
  { commit, parents }: Work,
): Promise<void> {
  const path = packFile(gitDir, "shown", commit);
  if (commit === parents[0] || exists(path)) return;
  const pack = await packOf(isolated, commit, parents);
  const earlier = packsOf(gitDir, "shown").map((file) => ({ file, stat: statOf(file) }));
  makeReviewDirectory(gitDir);
  writeAtomically(path, pack);
  let bytes = 0;
  for (const [at, { file, stat }] of earlier
    .sort((a, b) => (b.stat?.mtimeMs ?? 0) - (a.stat?.mtimeMs ?? 0))
    .entries()) {
    bytes += stat?.size ?? 0;
    if (at + 1 >= MOST_SHOWN || bytes > MOST_SHOWN_BYTES) rmSync(file, { force: true });
  }
}

/** Notes that the user has seen this snapshot, so that `diff` with `sinceSeen` starts from it. */
export function markSeen(options: MarkSeenOptions): Promise<void> {
  return withProject(options, async (project) => {
    const { commit, forks } = parseSnapshot(options.snapshot);
    const { gitDir } = await requirePresent(project, options.worktree);
    const path = packFile(gitDir, "seen", commit);
    const pack = await withIsolatedRepository(project, async (isolated) => {
      await loadPack(isolated, packFile(gitDir, "shown", commit));
      // A damaged pack is no obstacle, since it is about to be replaced.
      await establish(() => loadPack(isolated, path));
      if ((await isolated.run(["cat-file", "-e", commit], { expect: "any" })).code === 0)
        return packOf(isolated, commit, forks);
      throw new CoppiceError("usage", "That snapshot is too old, or of another worktree.", "Look again: coppice diff");
    });
    await withLock(reviewLock(project, gitDir), options.signal, async () => {
      makeReviewDirectory(gitDir);
      writeAtomically(path, pack);
      writeStored(SEEN_FORMAT, seenFile(gitDir), { snapshot: options.snapshot, at: Date.now() });
      for (const other of packsOf(gitDir, "seen")) if (other !== path) rmSync(other, { force: true });
    });
  });
}

/** The work that was seen, moved onto `start`. What the base has gained since is then not taken for new work. */
async function replay(isolated: IsolatedRepository, seen: Snapshot, start: string): Promise<string> {
  const commitOn = (parents: readonly string[], commit: string): Promise<string> =>
    trialCommit(isolated, `${commit}^{tree}`, parents);
  const shared = await commitOn([], await startOf(isolated, seen));
  const [ofBase, ofWork] = await Promise.all([commitOn([shared], start), commitOn([shared], seen.commit)]);
  // Where the two conflict, the tree has markers, and a diff from it shows how the conflict was resolved.
  return (await mergeWith(isolated.run, ofBase, ofWork)).tree;
}

/** The tree that was last seen, and when. Undefined if nothing has been marked as seen. */
export async function lastSeen(
  isolated: IsolatedRepository,
  gitDir: string,
  now: Snapshot,
): Promise<Fact<{ tree: string; at: number }> | undefined> {
  const stored = readStored(SEEN_FORMAT, seenFile(gitDir));
  if (!stored || isUnknown(stored)) return stored;
  return establish(async () => {
    const seen = parseSnapshot(stored.snapshot);
    await loadPack(isolated, packFile(gitDir, "seen", seen.commit));
    await isolated.run(["rev-list", "--quiet", "--objects", "--no-walk", seen.commit]);
    const sameStart = seen.forks.join() === now.forks.join();
    return {
      tree: sameStart ? seen.commit : await replay(isolated, seen, await startOf(isolated, now)),
      at: stored.at,
    };
  });
}

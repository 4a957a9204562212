// Which worktrees would conflict, with their base or with each other. All that git writes goes to a scratch repository.
import { join } from "node:path";
import { records } from "../git/git.js";
import { type Difference, differences } from "../git/isolated/numstat.js";
import { type Scratch, withScratch } from "../git/isolated/repository.js";
import { establish, type Fact, isUnknown } from "../base/fact.js";
import { parentsOf } from "../base/paths.js";
import { mapParallel } from "../base/concurrency.js";
import type { Project } from "../repo/project.js";
import { type Checkout, commitEdits, describeEdits, isDeleted, untrackedFiles } from "../conflicts/snapshot.js";

export interface Subject {
  checkout: Checkout;
  head: string;
  /** Only worktrees that are bound for the same base are compared. */
  base: string;
  tip: string;
  /** Where its own work begins. */
  fork: string;
  changed: readonly string[];
  untracked: readonly string[];
}

export interface Sighting {
  /** Its committed work. */
  difference: Difference;
  /** The files on which it conflicts, with another subject or with its base. */
  conflicts: Map<Subject | "base", string[]>;
  /** Why some merges could not be tried, if so. */
  blind?: string;
}

interface Blip extends Sighting {
  subject: Subject;
  uncommitted: string[];
  touched: Set<string>;
  /** Those of its paths that someone else has touched too. */
  contested: Set<string>;
  commit: string;
}

type Pair = readonly [Blip, Blip | "base"];

/** When every worktree edits one file, the pairs grow with the square of their number. */
const MOST_MERGES = 2000;
const BATCH = 64;
const MERGE = ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z"];

async function gather(scratch: Scratch, subjects: readonly Subject[]): Promise<[Blip[], Map<string, string[]>]> {
  const worked = subjects.filter(({ head, fork }) => head !== fork);
  const active = subjects.filter(({ head, fork, changed, untracked }) => head !== fork || changed[0] || untracked[0]);
  const moves = new Map(
    active.flatMap(({ fork, tip }) => (fork === tip ? [] : [[fork + tip, { from: fork, to: tip }]])),
  );
  const [own, ofBases, untracked] = await Promise.all([
    differences(
      scratch,
      worked.map(({ fork, head }) => ({ from: fork, to: head })),
      true,
    ),
    differences(scratch, [...moves.values()], false),
    mapParallel(active, ({ checkout, untracked }) => untrackedFiles(checkout, untracked)),
  ]);
  const blips = active.map((subject, at): Blip => {
    const difference = own[worked.indexOf(subject)] ?? { paths: [], added: 0, deleted: 0 };
    const uncommitted = [...new Set([...subject.changed, ...(untracked[at] ?? [])])];
    const touched = new Set([...difference.paths, ...uncommitted]);
    return {
      subject,
      difference,
      uncommitted,
      touched,
      contested: new Set(),
      conflicts: new Map(),
      commit: subject.head,
    };
  });
  return [blips, new Map([...moves.keys()].map((key, at) => [key, ofBases[at]?.paths ?? []]))];
}

/** The pairs that touch the same path, or a file and a path below it. Those with a base come first. */
function findPairs(blips: readonly Blip[], baseMoves: ReadonlyMap<string, string[]>): Pair[] {
  const byPath = new Map<string, Blip[]>();
  for (const blip of blips) for (const path of blip.touched) byPath.set(path, [...(byPath.get(path) ?? []), blip]);
  const movedPaths = new Map([...baseMoves].map(([key, paths]) => [key, new Set(paths)]));
  const movedDirectories = new Map([...baseMoves].map(([key, paths]) => [key, new Set(paths.flatMap(parentsOf))]));
  const withBase: Pair[] = [];
  const partners = new Map(blips.map((blip) => [blip, new Set<Blip>()]));
  for (const blip of blips) {
    const { fork, tip, base } = blip.subject;
    let meetsBase = false;
    for (const path of blip.touched) {
      for (const place of [path, ...parentsOf(path)]) {
        if (movedPaths.get(fork + tip)?.has(place) || movedDirectories.get(fork + tip)?.has(path)) {
          meetsBase = true;
          blip.contested.add(path);
        }
        for (const other of byPath.get(place) ?? []) {
          if (other === blip || other.subject.base !== base) continue;
          blip.contested.add(path);
          other.contested.add(place);
          if (!partners.get(other)?.has(blip)) partners.get(blip)?.add(other);
        }
      }
    }
    if (meetsBase) withBase.push([blip, "base"]);
  }
  return [...withBase, ...[...partners].flatMap(([blip, others]) => [...others].map((other): Pair => [blip, other]))];
}

/** Gives each blip whose uncommitted edits are contested a commit that holds them. */
async function snapshot(scratch: Scratch, blips: readonly Blip[]): Promise<void> {
  const edited = blips.filter(({ uncommitted, contested }) => uncommitted.some((path) => contested.has(path)));
  if (edited.length === 0) return;
  const objects = join((await scratch.run(["rev-parse", "--absolute-git-dir"])).stdout.slice(0, -1), "objects");
  const described = await mapParallel(edited, async (blip) => {
    const { checkout, head: parent } = blip.subject;
    const edits = await establish(() => {
      const contested = blip.uncommitted.filter((path) => blip.contested.has(path));
      // A deletion may be half of a rename, which git finds only if it sees the other half.
      const paths = contested.some((path) => isDeleted(checkout, path)) ? blip.uncommitted : contested;
      return describeEdits(checkout, paths, objects);
    });
    if (!isUnknown(edits)) return [{ blip, parent, edits }];
    blip.blind = edits.unknown;
    return [];
  });
  const commits = await commitEdits(scratch, described.flat());
  for (const [at, { blip }] of described.flat().entries()) blip.commit = commits[at] ?? blip.commit;
}

/** The conflicting files of each merge. Git 2.38 has no `--stdin`, and one failure ends a batch: then one by one. */
async function conflictsOf(scratch: Scratch, merges: string[][], config: string[]): Promise<Fact<string[]>[]> {
  const input = merges.map((merge) => `${merge.join(" ")}\n`).join("");
  const { code, stdout } = await scratch.run([...MERGE, "--stdin"], { input, config, expect: "any" });
  const answers = records(stdout, "\0").length > 0 ? stdout.split("\0\0").slice(0, -1) : [];
  if (code === 0 && answers.length === merges.length) return answers.map((answer) => answer.split("\0").slice(2));
  const alone = async (merge: string[]): Promise<string[]> =>
    records((await scratch.run([...MERGE, ...merge], { config, expect: [0, 1] })).stdout, "\0").slice(1);
  return mapParallel(merges, (merge) => establish(() => alone(merge)));
}

function note([blip, other]: Pair, files: Fact<string[]>): void {
  if (isUnknown(files)) for (const side of other === "base" ? [blip] : [blip, other]) side.blind = files.unknown;
  else if (other === "base") files.length > 0 && blip.conflicts.set("base", files);
  else {
    // The one that forked later carries commits of the base, and a conflict with those is not with its own work.
    const inherited = (one: Blip, two: Blip, file: string): boolean =>
      one.conflicts.get("base")?.includes(file) === true && !two.touched.has(file);
    const own = files.filter((file) => !inherited(blip, other, file) && !inherited(other, blip, file));
    if (own.length === 0) return;
    blip.conflicts.set(other.subject, own);
    other.conflicts.set(blip.subject, own);
  }
}

/** Subjects with no work of their own are left out of the answer. */
export async function scanForConflicts(
  project: Project,
  subjects: readonly Subject[],
): Promise<Map<Subject, Sighting>> {
  return withScratch(project, async (scratch) => {
    const [blips, baseMoves] = await gather(scratch, subjects);
    const pairs = findPairs(blips, baseMoves);
    for (const pair of pairs.splice(MOST_MERGES))
      note(pair, { unknown: `over ${MOST_MERGES} pairs touch the same files` });
    await snapshot(scratch, blips);
    // For rules such as `merge=union`. A scratch repository knows no merge drivers, so none of them runs.
    const config = [`core.attributesFile=${join(project.home, ".gitattributes")}`];
    const merges = pairs.map(([blip, other]) => [other === "base" ? blip.subject.tip : other.commit, blip.commit]);
    const batches = Array.from({ length: Math.ceil(merges.length / BATCH) }, (_, n) =>
      merges.slice(n * BATCH, (n + 1) * BATCH),
    );
    const answers = (await mapParallel(batches, (batch) => conflictsOf(scratch, batch, config))).flat();
    for (const [at, pair] of pairs.entries()) note(pair, answers[at] ?? []);
    return new Map(blips.map((blip) => [blip.subject, blip]));
  });
}

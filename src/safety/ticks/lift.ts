// A run leaves its ticks uncommitted, and git refuses to move a branch over an edited file. So where a task file
// differs from its commit in ticks alone, they are lifted off for the move:
//
// 1. Store both texts, and flush them. From here on a kill loses nothing, since the next command goes on at step 4.
// 2. Write the committed text, unless the user has saved the file meanwhile.
// 3. Move.
// 4. Make the same ticks in whatever the file holds now, and drop the stored texts.
//
// A file with any other edit is left as it is, and blocks the move. All of this happens under the landing lock.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { editCommand } from "../../base/command-line.js";
import { messageOf } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { isUnknown } from "../../base/fact.js";
import { exists, flushToDisk, realPath } from "../../base/files.js";
import { type GitPlace, git } from "../../git/git.js";
import { changedPaths } from "../../git/merge.js";
import { readStatus } from "../../git/status.js";
import type { Project } from "../../repo/project.js";
import { readStored, writeStored } from "../../repo/stored.js";
import { carryMarks, sameButForTraces } from "../../tasks/mark-changes.js";
import { openPlan } from "../../tasks/readers/choose.js";
import type { SourceFile } from "../../tasks/source.js";
import { type Parse, quietParser, replaceText } from "../../tasks/tick.js";
import { textAt } from "./committed.js";
import { LIFTED_FORMAT, type LiftedFile, liftedFile } from "./lifted.js";
import { forgetTicks, type KnownList, knownLists } from "./record.js";

type ListFiles = Map<string, { list: KnownList; source: SourceFile; parse: Parse }>;

/** The lists' files as they are now, by their real paths. A list that cannot be read has none. */
async function filesOf(lists: readonly KnownList[]): Promise<ListFiles> {
  const files: ListFiles = new Map();
  for (const list of new Map(lists.map(({ path, name, format }) => [path, { path, name, format }])).values()) {
    const plan = await openPlan(list.path, list.format).catch(() => undefined);
    if (!plan) continue;
    for (const source of plan.sources) files.set(realPath(source.file), { list, source, parse: quietParser(plan) });
  }
  return files;
}

/** Step 4. */
export async function putTicksBack(project: Project): Promise<void> {
  const stored = readStored(LIFTED_FORMAT, liftedFile(project));
  if (!stored || isUnknown(stored)) return;
  const now = await filesOf(stored.files.map(({ list }) => list));
  for (const { list, file, committed, ticked } of stored.files.filter(({ file }) => exists(file))) {
    try {
      const { source, parse } = now.get(file) ?? {};
      if (!source || !parse) throw new Error("It cannot be read as a task file any more.");
      const [from, to] = [committed, ticked].map((text) => ({ ...source, text })) as [SourceFile, SourceFile];
      const text = source.text === committed ? ticked : carryMarks(parse, from, to, source);
      if (!replaceText(source, text)) throw new Error("It was saved meanwhile.");
      flushToDisk(file);
    } catch (error) {
      // These tasks are open through no wish of the user's, so the next run must tick them, not repeat them.
      forgetTicks(project, list);
      const copy = `${liftedFile(project).replace(/\.json$/, "")}-${Date.now()}.json`;
      writeStored(LIFTED_FORMAT, copy, { files: [{ list, file, committed, ticked }] }, { flush: true });
      const message = `Could not put the uncommitted ticks back into ${file}. ${messageOf(error)} Its text with them is in ${copy}.`;
      warn(project.context, message, `The next run ticks what has landed. Look at the file: ${editCommand(file)}`);
    }
  }
  rmSync(liftedFile(project));
}

/** Whether ticking and unticking alone lead from one text to the other. */
function differsInTicks(parse: Parse, committed: SourceFile, now: SourceFile): boolean {
  try {
    return sameButForTraces(carryMarks(parse, committed, now, committed), now.text, now.file);
  } catch {
    return false;
  }
}

/** The edited files that a move to the commit would write. Git's own refusal names only as many as fit in 4 KB. */
async function editedInTheWay(checkout: GitPlace, to: string): Promise<string[]> {
  const moving = new Set(await changedPaths(checkout, "HEAD", to));
  return (await readStatus(checkout, "ignored")).changes.map(({ path }) => path).filter((path) => moving.has(path));
}

/**
 * Runs `move`, which takes the checkout to the commit `to`, without the uncommitted ticks that are in its way. Returns
 * false, and has changed nothing, if there are none, or if a file in the way holds something else.
 */
export async function withTicksLifted(
  project: Project,
  checkout: GitPlace,
  to: string,
  move: () => Promise<void>,
): Promise<boolean> {
  await putTicksBack(project);
  if (exists(liftedFile(project))) return false;
  const paths = await editedInTheWay(checkout, to);
  if (paths.length === 0) return false;
  const known = await filesOf(knownLists(project));
  const lifted: { source: SourceFile; stored: LiftedFile }[] = [];
  const staged: string[] = [];
  for (const path of paths) {
    const file = join(realPath(checkout.workTree ?? ""), path);
    const { list, source, parse } = known.get(file) ?? {};
    if (!list || !source || !parse) return false;
    const [committed, inIndex] = await Promise.all([textAt(checkout, "HEAD", path), textAt(checkout, ":0", path)]);
    if (committed === undefined || (inIndex !== committed && inIndex !== source.text)) return false;
    if (!differsInTicks(parse, { ...source, text: committed }, source)) return false;
    if (inIndex !== committed) staged.push(path);
    lifted.push({ source, stored: { list, file, committed, ticked: source.text } });
  }
  writeStored(LIFTED_FORMAT, liftedFile(project), { files: lifted.map(({ stored }) => stored) }, { flush: true });
  try {
    if (!lifted.every(({ source, stored }) => replaceText(source, stored.committed))) return false;
    if (staged.length > 0) await git(checkout, ["--literal-pathspecs", "reset", "--quiet", "HEAD", "--", ...staged]);
    await move();
    return true;
  } finally {
    await putTicksBack(project);
  }
}

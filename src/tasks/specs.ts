// What spec-kit and Kiro have in common: a `tasks.md` of numbered boxes, in a folder with the documents that it is from.

import { basename, dirname, join } from "node:path";
import { listDirectory, statOf } from "../base/files.js";
import { type Box, type Dialect, readChecklist } from "./checklist.js";
import { isFolder, readSources } from "./files.js";
import { quoted, type SourceFile, type WarnAt } from "./source.js";

/** The file that is named, or the `tasks.md` of the folder that is. */
export const tasksFileAt = (path: string): string => (isFolder(path) ? join(path, "tasks.md") : path);

export const isNamedTasks = (file: string): boolean => /^tasks\b/i.test(basename(file));

/** Those of the names that exist in a folder. A name that ends in a slash stands for the files of that subfolder. */
function filesAmong(folder: string, names: readonly string[]): string[] {
  const filesIn = (path: string): string[] => (isFolder(path) ? listDirectory(path).sort() : []);
  return names
    .flatMap((name) => (name.endsWith("/") ? filesIn(join(folder, name)).map((file) => name + file) : name))
    .map((name) => join(folder, name))
    .filter((file) => !basename(file).startsWith(".") && statOf(file)?.isFile());
}

/** The `tasks.md` of a folder, if it also has one of these documents. */
export function tasksOfSpec(folder: string, documents: readonly string[]): SourceFile | undefined {
  return filesAmong(folder, documents).length > 0
    ? readSources(folder, filesAmong(folder, ["tasks.md"]))[0]
    : undefined;
}

export const besides = (file: string, names: readonly string[]): string[] => filesAmong(dirname(file), names);

/** Whether the first box of a text has an id, or most of them have. */
export function isNumbered(text: string, hasId: (title: string) => boolean): boolean {
  const boxes = Array.from(text.matchAll(/^ ?(?:[-*+]|\d{1,9}[.)])[ \t]+\[.\uFE0F?\](.{0,40})/gmu), ([, title = ""]) =>
    hasId(title.trim()),
  );
  return boxes[0] === true || boxes.filter(Boolean).length * 2 > boxes.length;
}

/** These plans are full of steps that only check the work so far. One that finds nothing to change must not block the rest. */
const onlyChecks =
  /^(?:\[[^\]]*\]\s*)*\W*(?:(?:final|manual(?:ly)?) )?(?:checkpoint|verif(?:y|ication)|validat(?:e|ion)|confirm|ensure|check|review|audit|run|smoke.test)\b/i;

export const mayChangeNothing = (title: string): boolean => onlyChecks.test(title.slice(0, 200));

/** The plan's tasks. A box without an id is one if it stands among those that have; elsewhere it is a checklist's. */
export function readNumbered(source: SourceFile, warnAt: WarnAt, dialect: Required<Dialect>): Box[] {
  const boxes = readChecklist(source, warnAt, dialect);
  const numbered = new Set(boxes.filter(({ title }) => dialect.hasId(title)).map(({ passage }) => passage));
  if (numbered.size === 0) return boxes;
  const warned = new Set(numbered);
  for (const { passage, completed, offset } of boxes) {
    if (completed || warned.has(passage)) continue;
    warned.add(passage);
    const where = passage.heading ? `under ${quoted(passage.heading.replace(/^#+\s*/, ""))}` : "here";
    warnAt(source, offset, `the boxes ${where} have no ids, and are not run. If they are tasks, number them.`);
  }
  return boxes.filter(({ passage }) => numbered.has(passage));
}

export const isBegun = ({ mark, completed }: Pick<Box, "mark" | "completed">): boolean =>
  !completed && mark.trim() !== "";

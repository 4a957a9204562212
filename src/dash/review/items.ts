// A diff and its comments as one list, through which the cursor moves.

import type { DiffFile, DiffHunk, DiffLine } from "../../commands/review/files.js";
import type { ReviewComment } from "../../commands/review/store.js";

export type Item =
  | { kind: "file"; file: DiffFile }
  | { kind: "hunk"; file: DiffFile; hunk: DiffHunk }
  | { kind: "line"; file: DiffFile; line: DiffLine }
  /** `hasLostLine` if the diff no longer shows its line. */
  | { kind: "comment"; file: DiffFile | undefined; comment: ReviewComment; hasLostLine: boolean };

export function placeOfLine({ oldLine, newLine, text }: DiffLine): Pick<ReviewComment, "side" | "line" | "code"> {
  return { side: newLine === null ? "old" : "new", line: newLine ?? oldLine, code: text };
}

export const placeOfComment = ({ path, line }: ReviewComment): string => (line === null ? path : `${path}:${line}`);

export function diffItems(files: readonly DiffFile[]): Item[] {
  return files.flatMap((file): Item[] => [
    { kind: "file", file },
    ...file.hunks.flatMap((hunk): Item[] => [
      { kind: "hunk", file, hunk },
      ...hunk.lines.map((line): Item => ({ kind: "line", file, line })),
    ]),
  ]);
}

/** The comment's line, which may have moved. If that cannot be told, its file. */
function anchorOf(items: readonly Item[], { path, side, line, code }: ReviewComment): Item | undefined {
  const own = items.filter(({ file }) => file?.path === path);
  const equal = own.flatMap((item) => {
    const place = item.kind === "line" && line !== null ? placeOfLine(item.line) : undefined;
    return place?.side === side && place.code === code.split("\n")[0] ? { item, at: place.line } : [];
  });
  return (equal.length === 1 ? equal[0] : equal.find(({ at }) => at === line))?.item ?? own[0];
}

/** Puts each comment below what it is about. One whose file is not in the diff comes first, so that none is hidden. */
export function withComments(items: readonly Item[], comments: readonly ReviewComment[]): Item[] {
  const below = new Map<Item | undefined, Item[]>();
  for (const comment of comments) {
    const anchor = anchorOf(items, comment);
    const hasLostLine = anchor?.kind !== (comment.line === null ? "file" : "line");
    below.set(anchor, [...(below.get(anchor) ?? []), { kind: "comment", file: anchor?.file, comment, hasLostLine }]);
  }
  return [...(below.get(undefined) ?? []), ...items.flatMap((item) => [item, ...(below.get(item) ?? [])])];
}

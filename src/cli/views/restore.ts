import { someOf } from "../../base/text.js";
import type { Restored } from "../../commands/restore/restore.js";
import type { Line } from "../output.js";
import { styled } from "../output.js";

export function restoredLines({ branch, path, remote, movedBack, files, left }: Restored): Line[] {
  if (movedBack) return [[styled("green", "moved    "), `${branch} back to ${movedBack.to.slice(0, 7)}`]];
  const what = remote ? `${branch} on ${remote}` : [branch, path].filter(Boolean).join(" in ");
  return [
    [styled("green", "restored "), what, files.length > 0 ? `, with ${someOf(files)}` : ""],
    ...left.map((file): Line => [styled("yellow", "not overwritten: "), `a newer file is in the way of ${file}`]),
  ];
}

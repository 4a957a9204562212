// Ways to add an entry to a directory that confined code can write to. None follows a link that is in its place.

import { constants, copyFileSync, symlinkSync, writeFileSync } from "node:fs";
import { errnoOf } from "../../base/errors.js";
import { exists } from "../../base/files.js";

function addIfAbsent(entry: string, add: () => void): void {
  if (exists(entry)) return;
  try {
    add();
  } catch (error) {
    // Another command has just added it.
    if (errnoOf(error) !== "EEXIST") throw error;
  }
}

export function linkIfAbsent(target: string, link: string): void {
  if (exists(target)) addIfAbsent(link, () => symlinkSync(target, link));
}

export function copyIfAbsent(source: string, copy: string): void {
  if (exists(source)) addIfAbsent(copy, () => copyFileSync(source, copy, constants.COPYFILE_EXCL));
}

export function writeIfAbsent(file: string, text: string): void {
  addIfAbsent(file, () => writeFileSync(file, text, { flag: "wx", mode: 0o600 }));
}

// Reads and rewrites the file status that an index holds for each entry, for which git has no command. The format is
// in git's `gitformat-index`.

import { createHash } from "node:crypto";
import type { BigIntStats, Stats } from "node:fs";

/** A file or a symbolic link that the index expects on the disk. */
export interface IndexedFile {
  path: string;
  /** Where its entry begins in the index. */
  at: number;
}

/** The places of an entry's fields. Each time is two words, for its seconds and its nanoseconds. */
const [CTIME, MTIME, INODE, MODE, SIZE, OBJECT] = [0, 8, 20, 24, 36, 40];
const [ASSUME_UNCHANGED, EXTENDED, STAGE] = [0x8000, 0x4000, 0x3000];
const SKIP_WORKTREE = 0x4000;
const BILLION = 1_000_000_000n;

export class IndexStats {
  readonly #bytes: Buffer;
  readonly #view: DataView;
  readonly #algorithm: "sha1" | "sha256";
  readonly #hashLength: number;

  constructor(bytes: Buffer, objectFormat: string | undefined) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#algorithm = objectFormat === "sha256" ? "sha256" : "sha1";
    this.#hashLength = objectFormat === "sha256" ? 32 : 20;
  }

  /** How many entries there are, of every kind. */
  get count(): number {
    return this.#view.getUint32(8);
  }

  /**
   * The entries, without submodules and what a sparse checkout leaves out. Throws for a split index, and for one with
   * conflicts or with files that git assumes to be unchanged.
   */
  files(): IndexedFile[] {
    const [bytes, view] = [this.#bytes, this.#view];
    const version = view.getUint32(4);
    if (version < 2 || version > 4) throw new Error(`the index has version ${version}`);
    const files: IndexedFile[] = [];
    let previous: Buffer = Buffer.alloc(0);
    let at = 12;
    for (let left = this.count; left > 0; left--) {
      const flagsAt = at + OBJECT + this.#hashLength;
      const flags = view.getUint16(flagsAt);
      if (flags & (ASSUME_UNCHANGED | STAGE)) throw new Error("the index has flags that hide files");
      let nameAt = flagsAt + (flags & EXTENDED ? 4 : 2);
      // Version 4 says how many bytes to drop from the name before, and has only what follows the rest.
      let dropped = -1;
      for (let more = version === 4; more; more = view.getUint8(nameAt++) >= 0x80)
        dropped = (dropped + 1) * 0x80 + (view.getUint8(nameAt) & 0x7f);
      const end = bytes.indexOf(0, nameAt);
      if (version === 4)
        previous = Buffer.concat([previous.subarray(0, previous.length - dropped), bytes.subarray(nameAt, end)]);
      const isLeftOut = flags & EXTENDED && view.getUint16(flagsAt + 2) & SKIP_WORKTREE;
      if (!isLeftOut && view.getUint32(at + MODE) >>> 12 !== 0o16)
        files.push({ path: version === 4 ? previous.toString() : bytes.toString("utf8", nameAt, end), at });
      at = version === 4 ? end + 1 : at + ((end - at + 8) & ~7);
    }
    for (const end = bytes.length - this.#hashLength; at + 8 <= end; at += 8 + view.getUint32(at + 4))
      if (bytes.toString("latin1", at, at + 4) === "link") throw new Error("the index is split");
    return files;
  }

  sizeOf({ at }: IndexedFile): number {
    return this.#view.getUint32(at + SIZE);
  }

  /** The inode's change time, in whole seconds. */
  changeSecondOf({ at }: IndexedFile): number {
    return this.#view.getUint32(at + CTIME);
  }

  /** Whether this is the inode that git wrote, with the change time that it had then. Git itself may compare only seconds. */
  describes(file: IndexedFile, { ino, size, ctimeMs }: Stats): boolean {
    const view = this.#view;
    const changedAt = view.getUint32(file.at + CTIME) * 1e3 + view.getUint32(file.at + CTIME + 4) / 1e6;
    const isSameFile = ino % 2 ** 32 === view.getUint32(file.at + INODE) && size % 2 ** 32 === this.sizeOf(file);
    return isSameFile && Math.abs(ctimeMs - changedAt) < 0.001;
  }

  /** Gives an entry its file's new times. Git still compares the inode, the size, the mode and the owner. */
  setTimes({ at }: IndexedFile, { ctimeNs, mtimeNs }: BigIntStats): void {
    this.#setTime(at + CTIME, ctimeNs);
    this.#setTime(at + MTIME, mtimeNs);
  }

  #setTime(at: number, nanoseconds: bigint): void {
    this.#view.setUint32(at, Number(nanoseconds / BILLION));
    this.#view.setUint32(at + 4, Number(nanoseconds % BILLION));
  }

  /** The index as it is now, with a checksum that fits. */
  toBytes(): Buffer {
    const content = this.#bytes.subarray(0, -this.#hashLength);
    createHash(this.#algorithm).update(content).digest().copy(this.#bytes, content.length);
    return this.#bytes;
  }
}

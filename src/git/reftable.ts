// Reads refs and reflogs that git stores as reftables (git's Documentation/technical/reftable). The common directory and
// each worktree's metadata directory have a stack of tables, listed oldest first in `reftable/tables.list`. A table
// never changes: an update adds one, whose records replace those with the same key, and git merges tables later.
import { join } from "node:path";
import type { Context } from "../base/events.js";
import { exists, readBytes, readText } from "../base/files.js";

export const usesReftable = (gitDir: string): boolean => exists(join(gitDir, "reftable"));

export class DamagedReftable extends Error {}

interface Table {
  path: string;
  bytes: Buffer;
  headerSize: number;
  /** The length of an object id, in bytes. */
  idSize: number;
  /** Where the reflog blocks begin. Zero if there are none, or if they come first. */
  logsAt: number;
}

function openTable(path: string, bytes: Buffer): Table {
  const version = bytes[4];
  const headerSize = version === 1 ? 24 : 28;
  // The footer repeats the header, and adds five positions and a checksum.
  const footer = bytes.subarray(-(headerSize + 44));
  const whole = bytes.length >= 2 * headerSize + 44 && bytes.compare(footer, 0, headerSize, 0, headerSize) === 0;
  if (!whole || bytes.toString("latin1", 0, 4) !== "REFT" || (version !== 1 && version !== 2))
    throw new DamagedReftable(`${path} is damaged, or is a reftable of an unknown version`);
  return {
    path,
    bytes: bytes.subarray(0, -footer.length),
    headerSize,
    idSize: version === 2 && bytes.toString("latin1", 24, 28) === "s256" ? 32 : 20,
    logsAt: Number(footer.readBigUInt64BE(headerSize + 24)),
  };
}

/** Oldest first. A directory that another command has removed has none. */
function readStack(gitDir: string, previousList?: string): Table[] {
  const list = readText(join(gitDir, "reftable/tables.list")) ?? "";
  const tables: Table[] = [];
  for (const name of list.split("\n").filter(Boolean)) {
    const path = join(gitDir, "reftable", name);
    const bytes = readBytes(path);
    if (bytes) tables.push(openTable(path, bytes));
    // Git writes the new list before it deletes the tables that it has merged.
    else if (list !== previousList) return readStack(gitDir, list);
    else throw new DamagedReftable(`${path} is missing`);
  }
  return tables;
}

/** Steps through the records of one block, which are sorted by key. */
class BlockReader {
  /** The current record's key, one character to a byte. */
  key = "";
  /** What kind of value follows the key. Zero marks a deletion, and has no value. */
  valueType = 0;
  readonly #block: Buffer;
  readonly #end: number;
  #at: number;

  constructor(block: Buffer, firstRecordAt: number) {
    this.#block = block;
    this.#at = firstRecordAt;
    // A block ends with offsets for a binary search, three bytes each, and then their count.
    this.#end = block.length - 2 - 3 * block.readUInt16BE(block.length - 2);
  }

  /** Reads the next key, which is stored as its difference from the last. The caller must then read the value. */
  next(): boolean {
    if (this.#at >= this.#end) return false;
    const [shared, lengthAndType] = [this.number(), this.number()];
    this.key = this.key.slice(0, shared) + this.text(lengthAndType >> 3, "latin1");
    this.valueType = lengthAndType & 7;
    return true;
  }

  /** Git's variable-length integer: seven bits to a byte, and the top bit says that another follows. */
  number(): number {
    for (let value = 0; ; value = (value + 1) * 128) {
      const byte = this.#block.readUInt8(this.#at++);
      value += byte & 127;
      if (byte < 128) return value;
    }
  }

  text(length: number, encoding: BufferEncoding = "utf8"): string {
    this.#at += length;
    return this.#block.toString(encoding, this.#at - length, this.#at);
  }

  skip(length: number): void {
    this.#at += length;
  }
}

const decodeName = (key: string): string => Buffer.from(key, "latin1").toString();

/** A ref's value is as a loose ref file would hold it, or undefined for a deletion. */
function* refsIn({ bytes, headerSize, idSize }: Table): Generator<[key: string, value: string | undefined]> {
  // The first block's length includes the header of the file.
  for (let start = 0, typeAt = headerSize; bytes.toString("latin1", typeAt, typeAt + 1) === "r"; typeAt = start) {
    const end = start + bytes.readUIntBE(typeAt + 1, 3);
    const reader = new BlockReader(bytes.subarray(start, end), typeAt - start + 4);
    while (reader.next()) {
      reader.number(); // The number of the update that wrote it.
      if (reader.valueType === 0) yield [reader.key, undefined];
      else if (reader.valueType === 3) yield [reader.key, `ref: ${reader.text(reader.number())}`];
      else yield [reader.key, reader.text(idSize, "hex")];
      if (reader.valueType === 2) reader.skip(idSize); // What an annotated tag points at.
    }
    // Zeros pad a block to the table's block size.
    for (start = end; bytes[start] === 0; ) start++;
  }
}

/** The refs whose names begin with one of the `prefixes`. Each value is an object id, or `ref: ` and a name. */
export function readReftableRefs(gitDir: string, prefixes: readonly string[]): Map<string, string> {
  const wanted = prefixes.map((prefix) => Buffer.from(prefix).toString("latin1"));
  const refs = new Map<string, string>();
  for (const table of readStack(gitDir)) {
    for (const [key, value] of refsIn(table)) {
      if (wanted.some((prefix) => key.startsWith(prefix))) {
        if (value === undefined) refs.delete(decodeName(key));
        else refs.set(decodeName(key), value);
      } else if (wanted.every((prefix) => key > prefix)) break;
    }
  }
  return refs;
}

export interface RefMove {
  before: string;
  after: string;
  message: string;
  /** In milliseconds since the epoch, to the second. */
  at: number;
}

/** By ref, then by a key that sorts the newest move first. Undefined marks a deleted entry. */
type Reflogs = Map<string, Map<string, RefMove | undefined>>;

function readMove(reader: BlockReader, idSize: number): RefMove {
  const [before, after] = [reader.text(idSize, "hex"), reader.text(idSize, "hex")];
  reader.skip(reader.number()); // The committer's name
  reader.skip(reader.number()); // and email.
  const at = reader.number() * 1000;
  reader.skip(2); // The time zone.
  return { before, after, at, message: reader.text(reader.number()).replace(/\n$/, "") };
}

async function reflogsIn({ bytes, headerSize, idSize, logsAt }: Table): Promise<Reflogs> {
  const { inflateSync } = await import("node:zlib");
  const reflogs: Reflogs = new Map();
  for (let at = logsAt || headerSize; bytes.toString("latin1", at, at + 1) === "g"; ) {
    // A block's compressed length is stored nowhere, so zlib must say how far it read. Node's types lack that result.
    const { buffer, engine } = inflateSync(bytes.subarray(at + 4), { info: true }) as unknown as {
      buffer: Buffer;
      engine: { bytesWritten: number };
    };
    const reader = new BlockReader(buffer, 0);
    while (reader.next()) {
      // The key is the ref's name, a zero byte, and eight bytes that count down with each update.
      const ref = decodeName(reader.key.slice(0, -9));
      const moves = reflogs.get(ref) ?? new Map<string, RefMove | undefined>();
      reflogs.set(ref, moves.set(reader.key.slice(-8), reader.valueType === 0 ? undefined : readMove(reader, idSize)));
    }
    at += 4 + engine.bytesWritten;
  }
  return reflogs;
}

/** A sweep asks for hundreds of reflogs, which share their tables. So one library call decodes each table once. */
const decodedTables = new WeakMap<Context, Map<string, Promise<Reflogs>>>();

/** Oldest first. */
export async function readReftableLog(gitDir: string, ref: string, context: Context): Promise<RefMove[]> {
  const decoded = decodedTables.get(context) ?? new Map<string, Promise<Reflogs>>();
  decodedTables.set(context, decoded);
  const moves = new Map<string, RefMove | undefined>();
  for (const table of readStack(gitDir)) {
    const reflogs = decoded.get(table.path) ?? reflogsIn(table);
    decoded.set(table.path, reflogs);
    for (const [key, move] of (await reflogs).get(ref) ?? []) moves.set(key, move);
  }
  return [...moves].sort(([a], [b]) => (a < b ? 1 : -1)).flatMap(([, move]) => move ?? []);
}

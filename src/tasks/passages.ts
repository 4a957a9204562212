// The prose around a task, which goes to its agent. Tasks share it, so a run stores each passage once, under a key.

import { shortHash } from "../base/text.js";

/** A heading and the prose under it, without its tasks. The outermost is the top of the file, and has no heading. */
export interface Passage {
  heading: string;
  text: string;
  parent?: Passage | undefined;
}

export interface StoredPassage {
  heading: string;
  text: string;
  /** The key of the passage around it. */
  parent?: string | undefined;
  /** Only the outermost names the file. */
  file?: string | undefined;
}

export const PASSAGE_LIMIT = 3000;
const HEADING_LIMIT = 200;

function cut(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit).replace(/[\uD800-\uDBFF]$/, "")}…` : text;
}

/** Gives passages their keys. A key depends on headings alone, so it holds when the file is edited and read again. */
export class PassageStore {
  readonly passages: Record<string, StoredPassage> = {};
  private readonly keys = new Map<Passage, string>();
  private readonly uses = new Map<string, number>();
  /** For the formats that have no prose: one passage for each section of each file. */
  private readonly bare = new Map<string, Passage>();

  keyOf(file: string, section: string, passage: Passage | undefined): string {
    if (passage) return this.store(passage, file);
    const name = `${file}\n${section}`;
    const bare = this.bare.get(name) ?? { heading: section, text: "" };
    this.bare.set(name, bare);
    return this.store(bare, file);
  }

  private store(passage: Passage, file: string): string {
    const known = this.keys.get(passage);
    if (known) return known;
    const parent = passage.parent && this.store(passage.parent, file);
    const heading = cut(passage.heading, HEADING_LIMIT);
    const name = shortHash(`${parent ?? file}\n${heading}`);
    const use = (this.uses.get(name) ?? 0) + 1;
    const key = `${name}-${use}`;
    this.uses.set(name, use);
    this.keys.set(passage, key);
    this.passages[key] = {
      heading,
      text: cut(passage.text.trim(), PASSAGE_LIMIT),
      ...(parent ? { parent } : { file }),
    };
    return key;
  }
}

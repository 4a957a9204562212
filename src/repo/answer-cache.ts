// Remembers what git answered to the last `list`, so that the next asks only about what has changed.
//
// An answer is stored under a digest of all that it depends on, so none goes out of date: it is just no longer asked
// for, and is dropped at the next write. The file is a copy. If it is absent, damaged or of another release, git is asked
// again, and if it cannot be written, nothing is lost. It takes no lock, since it is replaced in one step and either of
// two that race will do. Its answers are only ever shown: whatever deletes or changes something asks git itself.

import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { establish, type Fact, isUnknown } from "../base/fact.js";
import { listDirectory, readText, statOf } from "../base/files.js";
import { readRefs } from "../git/refs.js";
import type { Project } from "./project.js";
import { type Format, readStored, writeStored } from "./stored.js";

/** One kind of question, and the form of its answers. */
export interface Question<Answer> {
  name: string;
  schema: Format<Answer>["schema"];
}

/** All that one answer depends on, apart from what `commonKey` has. It must be plain data. */
export type Key = readonly unknown[];

type Answers = Record<string, unknown>;

const FORMAT: Format<{ answers: Answers }> = {
  version: 1,
  schema: z.object({ answers: z.record(z.string(), z.unknown()) }),
};

const FILE = "list.json";

/** Beyond this size, the largest answers are left out. */
const MOST_BYTES = 4 * 2 ** 20;

export const digest = (content: string | Uint8Array): string =>
  createHash("sha256").update(content).digest("base64url").slice(0, 32);

/**
 * What any answer may depend on: the programs that gave it, whatever gives a commit other parents than it names, and
 * what a partial clone has fetched, since git finds fewer renames without the files' contents.
 */
async function commonKey(project: Project): Promise<string> {
  const { gitDir, gitVersion, settings } = project;
  const { GIT_NO_REPLACE_OBJECTS, GIT_REPLACE_REF_BASE = "refs/replace" } = process.env;
  const replacements = [...(await readRefs(project, [GIT_REPLACE_REF_BASE.replace(/\/$/, "")]))];
  const replacing = [replacements, GIT_NO_REPLACE_OBJECTS, settings.get("core.usereplacerefs")];
  const cuts = ["shallow", "info/grafts"].map((name) => readText(join(gitDir, name)));
  const fetched = listDirectory(join(gitDir, "objects/pack")).filter((name) => name.endsWith(".promisor"));
  return digest(JSON.stringify([COPPICE_VERSION, gitVersion, replacing, cuts, fetched]));
}

/** The smallest answers, as many as fit in the file. */
function withinLimit(answers: ReadonlyMap<string, unknown>): [string, unknown][] {
  const sized = [...answers].map((entry) => ({ entry, bytes: Buffer.byteLength(JSON.stringify(entry)) }));
  let total = 0;
  return sized
    .sort((a, b) => a.bytes - b.bytes)
    .flatMap(({ entry, bytes }) => {
      total += bytes;
      return total <= MOST_BYTES ? [entry] : [];
    });
}

export class AnswerCache {
  /** The answers that this call has used, which are all that `save` keeps. */
  private readonly used = new Map<string, unknown>();

  private constructor(
    private readonly project: Project,
    private readonly directory: string,
    private readonly common: Fact<string>,
    private readonly stored: Answers,
  ) {}

  static async open(project: Project): Promise<AnswerCache> {
    const directory = join(project.stateDir, "cache");
    const file = await establish(() => readStored(FORMAT, join(directory, FILE)));
    const stored = !file || isUnknown(file) ? {} : file.answers;
    return new AnswerCache(project, directory, await establish(() => commonKey(project)), stored);
  }

  /**
   * An answer for each item, in order. `ask` gets the items that have no stored answer. Its answer is not stored if it
   * is unknown, if the item has no key, or if the key changed meanwhile, as it does when a file is being edited.
   */
  async answerEach<Item, Answer, Result extends Fact<Answer>>(
    { name, schema }: Question<Answer>,
    items: readonly Item[],
    keyOf: (item: Item) => Key | undefined,
    ask: (open: Item[]) => Promise<Result[]>,
  ): Promise<(Answer | Result)[]> {
    const idOf = async (item: Item): Promise<string | undefined> => {
      const key = await establish(() => keyOf(item));
      return !key || isUnknown(key) || isUnknown(this.common)
        ? undefined
        : digest(JSON.stringify([this.common, name, key]));
    };
    const entries = await Promise.all(
      items.map(async (item) => {
        const id = await idOf(item);
        const answer = id && id in this.stored ? schema.safeParse(this.stored[id]).data : undefined;
        return { item, id, answer: answer as Answer | Result | undefined };
      }),
    );
    const open = entries.filter(({ answer }) => answer === undefined);
    const answers = open.length > 0 ? await ask(open.map(({ item }) => item)) : [];
    for (const [at, entry] of open.entries()) {
      entry.answer = answers[at];
      if (!entry.id) continue;
      // What is stored there, if anything, is damaged.
      delete this.stored[entry.id];
      if (isUnknown(entry.answer) || (await idOf(entry.item)) !== entry.id) entry.id = undefined;
    }
    for (const { id, answer } of entries) if (id) this.used.set(id, answer);
    return entries.map(({ answer }) => answer as Answer | Result);
  }

  /** Writes the file if there is something new in it. A failure, as in a read-only repository, is no error. */
  async save(): Promise<void> {
    const { project, directory, stored, used } = this;
    // Files that root made in another user's repository would lock its owner out.
    if (statOf(project.gitDir)?.uid !== process.getuid?.()) return;
    const kept = withinLimit(used);
    if (kept.every(([id]) => id in stored)) return;
    await establish(() => {
      writeStored(FORMAT, join(directory, FILE), { answers: Object.fromEntries(kept) });
      // A write that was killed leaves its draft behind.
      for (const name of listDirectory(directory)) if (name !== FILE) rmSync(join(directory, name), { force: true });
    });
  }
}

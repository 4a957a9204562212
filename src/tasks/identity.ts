import { basename } from "node:path";
import type { Task } from "../base/task.js";
import { slug } from "../base/text.js";
import type { Entry } from "./source.js";

/** What told a task from the others when its file was read. A default id cannot: an edit renumbers those. */
export interface Origin {
  explicitId: boolean;
  /** Its file's name and its heading. */
  place: string;
  /** Its position among the tasks that are equal to it in every way, and how many those are. */
  rank: number;
  copies: number;
  onlyWithContent: boolean;
  onlyWithTitle: boolean;
}

/** Store it whole: without `origin`, a tick has only the id and title to go by. */
export interface ListedTask extends Task {
  origin?: Origin;
}

/** Explicit ids as they are. The others are the title's slug, numbered from the second use on. */
export function idsOf(entries: readonly Entry[]): string[] {
  const wanted = entries.map((entry) => entry.id ?? slug(entry.title));
  const reserved = new Set(wanted);
  const lastNumber = new Map<string, number>(entries.flatMap(({ id }) => (id === undefined ? [] : [[id, 1] as const])));
  return wanted.map((name, index) => {
    if (entries[index]?.id !== undefined) return name;
    let number = (lastNumber.get(name) ?? 0) + 1;
    while (number > 1 && reserved.has(`${name}-${number}`)) number++;
    lastNumber.set(name, number);
    return number === 1 ? name : `${name}-${number}`;
  });
}

type Content = Pick<Task, "title" | "description" | "run" | "group" | "dependsOn">;

/** Blind to what a tick can change: the line break after a file's last value, and an implied group 0. */
function contentOf({ title, description, run, group, dependsOn }: Content): string {
  return JSON.stringify([title, description.trimEnd(), run?.trimEnd(), group ?? 0, dependsOn]);
}

function placeOf(entry: Entry): string {
  return `${basename(entry.source.file)}\n${entry.section.slice(0, 200)}`;
}

/** Finds the entries of a list by each thing that can identify one. */
export class Index {
  private readonly entries = new Map<string, Entry[]>();
  private readonly ranks = new Map<Entry, number>();

  constructor(entries: readonly Entry[]) {
    const ids = idsOf(entries);
    entries.forEach((entry, index) => {
      const content = contentOf(entry);
      this.add(`id ${ids[index]}`, entry);
      this.add(`title ${entry.title}`, entry);
      this.add(`content ${content}`, entry);
      if (entry.id === undefined) this.ranks.set(entry, this.add(`copy ${content}${placeOf(entry)}`, entry) - 1);
    });
  }

  originOf(entry: Entry): Origin {
    const content = contentOf(entry);
    const place = placeOf(entry);
    return {
      explicitId: entry.id !== undefined,
      place,
      rank: this.ranks.get(entry) ?? 0,
      copies: this.all(`copy ${content}${place}`).length,
      onlyWithContent: this.only(`content ${content}`) === entry,
      onlyWithTitle: this.only(`title ${entry.title}`) === entry,
    };
  }

  /** The entry that a task read earlier has become. Undefined if it is gone, or if it could be either of two. */
  find(task: ListedTask): Entry | undefined {
    const { origin } = task;
    const sameId = this.only(`id ${task.id}`);
    if (!origin) return sameId?.title === task.title ? sameId : undefined;
    if (origin.explicitId) return sameId?.id === task.id ? sameId : undefined;
    const content = contentOf(task);
    const copies = this.all(`copy ${content}${origin.place}`);
    if (copies.length === origin.copies) return copies[origin.rank];
    const moved = origin.onlyWithContent ? this.only(`content ${content}`) : undefined;
    return moved ?? (origin.onlyWithTitle ? this.only(`title ${task.title}`) : undefined);
  }

  private add(key: string, entry: Entry): number {
    const list = this.all(key);
    this.entries.set(key, list);
    return list.push(entry);
  }

  private all(key: string): Entry[] {
    return this.entries.get(key) ?? [];
  }

  private only(key: string): Entry | undefined {
    const list = this.all(key);
    return list.length === 1 ? list[0] : undefined;
  }
}

import { basename } from "node:path";
import { addTo } from "../base/maps.js";
import type { Task } from "../base/task.js";
import { slug } from "../base/text.js";
import type { TaskEntry } from "./source.js";

/**
 * What told a task from the others when its file was read, so that it can be found there again after an edit. A default
 * id will not do, since an edit can renumber those.
 */
export interface Origin {
  explicitId: boolean;
  /** Its file's name and its heading. */
  place: string;
  /** Its file, relative to the list, if that is a folder. */
  file?: string | undefined;
  /** Its position among the tasks that are equal to it in every way, and how many those are. */
  rank: number;
  copies: number;
  /** Whether no other task had the same title, description, command, group and dependencies. */
  onlyWithContent: boolean;
  onlyWithTitle: boolean;
  /** The key of the prose around it, among its list's passages. */
  passage?: string | undefined;
}

/**
 * A task as `readTasks` gives it. It must be stored whole: without `origin`, a tick has only the id and title to go by.
 */
export interface ListedTask extends Task {
  origin?: Origin;
}

/** Explicit ids as they are. The others are the title's slug, numbered from the second use on. */
export function idsOf(entries: readonly TaskEntry[]): string[] {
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

/**
 * A task's content as a key. It leaves out the line break after a file's last value, which a tick can add, and counts
 * no group as group 0, which reading can imply.
 */
function contentOf({ title, description, run, group, dependsOn }: Content): string {
  return JSON.stringify([title, description.trimEnd(), run?.trimEnd(), group ?? 0, dependsOn]);
}

/** What a task asks for, the same under any line endings and whichever of the boxes in its description are ticked. */
export function wordingOf({ title, description, run = "" }: Content): string {
  const plain = (text: string): string => text.replace(/\r\n?/g, "\n").trim();
  return JSON.stringify([plain(title), plain(description).replace(/\[[-~xX]\]/g, "[ ]"), plain(run)]);
}

function placeOf(entry: TaskEntry): string {
  return `${basename(entry.source.file)}\n${entry.section.slice(0, 200)}`;
}

/** Finds the entries of a list by each thing that can identify one. */
export class EntryIndex {
  private readonly entries = new Map<string, TaskEntry[]>();
  private readonly ranks = new Map<TaskEntry, number>();

  constructor(entries: readonly TaskEntry[]) {
    const ids = idsOf(entries);
    entries.forEach((entry, index) => {
      const content = contentOf(entry);
      this.add(`id ${ids[index]}`, entry);
      this.add(`title ${entry.title}`, entry);
      this.add(`content ${content}`, entry);
      if (entry.id === undefined) this.ranks.set(entry, this.add(`copy ${content}${placeOf(entry)}`, entry) - 1);
    });
  }

  originOf(entry: TaskEntry): Origin {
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
  find(task: ListedTask): TaskEntry | undefined {
    const { origin } = task;
    const sameId = this.only(`id ${task.id}`);
    if (!origin) return sameId?.title === task.title ? sameId : undefined;
    if (origin.explicitId) {
      const named = this.all(`id ${task.id}`).filter(
        (entry) => entry.id === task.id && (!entry.sectionHasOwnIds || placeOf(entry) === origin.place),
      );
      return named.length === 1 ? named[0] : undefined;
    }
    const content = contentOf(task);
    const copies = this.all(`copy ${content}${origin.place}`);
    if (copies.length === origin.copies) return copies[origin.rank];
    const moved = origin.onlyWithContent ? this.only(`content ${content}`) : undefined;
    return moved ?? (origin.onlyWithTitle ? this.only(`title ${task.title}`) : undefined);
  }

  private add(key: string, entry: TaskEntry): number {
    return addTo(this.entries, key, entry);
  }

  private all(key: string): TaskEntry[] {
    return this.entries.get(key) ?? [];
  }

  private only(key: string): TaskEntry | undefined {
    const list = this.all(key);
    return list.length === 1 ? list[0] : undefined;
  }
}

import { CoppiceError } from "../../base/errors.js";
import { printable } from "../../base/text.js";
import { filesAt, isFolder, plainFormat, readSources } from "../files.js";
import { FORMAT_NAMES, type TaskFormat } from "../formats.js";
import type { SourceFile } from "../source.js";
import type { Reader, Reading } from "./reader.js";

interface Listing {
  /** The files that may be in this format, and whether a folder may. Only those load the reader to ask it. */
  files?: RegExp;
  folders?: true;
  load(): Promise<{ reader: Reader }>;
}

/** The first that recognises a path reads it. Each is loaded on demand, so that Markdown does not pay for YAML. */
const READERS: Record<TaskFormat, Listing> = {
  ralph: { files: /\.json(\.example)?$/i, load: () => import("./ralph.js") },
  "task-master": { files: /\.json$/i, load: () => import("./task-master.js") },
  beads: { files: /\.(jsonl|ndjson)$/i, load: () => import("./beads.js") },
  ralphy: { files: /\.ya?ml$/i, load: () => import("./ralphy.js") },
  backlog: { files: /(^|\/)[a-z]+-\d[^/]*\.md$/i, folders: true, load: () => import("./backlog.js") },
  "spec-kit": { files: /\.(md|markdown)$/i, folders: true, load: () => import("./spec-kit.js") },
  kiro: { files: /\.(md|markdown)$/i, folders: true, load: () => import("./kiro.js") },
  markdown: { folders: true, load: () => import("./markdown.js") },
  yaml: { load: () => import("./yaml.js") },
  json: { load: () => import("./json.js") },
};

async function recognise(path: string, source: SourceFile | undefined): Promise<TaskFormat> {
  for (const [format, { files, folders, load }] of Object.entries(READERS) as [TaskFormat, Listing][]) {
    if ((source ? files?.test(path) : folders) && (await load()).reader.recognises?.(path, source)) return format;
  }
  return source ? plainFormat(path) : "markdown";
}

export interface OpenPlan extends Reading {
  format: TaskFormat;
  sources: SourceFile[];
}

/** Chooses the reader, unless a format is `asked` for, and reads the files. It has not parsed them yet. */
export async function openPlan(path: string, asked: TaskFormat | undefined): Promise<OpenPlan> {
  if (asked !== undefined && !FORMAT_NAMES.includes(asked))
    throw new CoppiceError(
      "usage",
      printable(`There is no format ${asked}.`),
      `Give one of: ${FORMAT_NAMES.join(", ")}`,
    );
  const [source] = isFolder(path) ? [] : readSources(path, [path]);
  const format = asked && (source || READERS[asked].folders) ? asked : await recognise(path, source);
  const reading = (await READERS[format].load()).reader.open(path);
  const sources = source && !reading.files ? [source] : readSources(path, reading.files ?? filesAt(path));
  return { ...reading, format, sources };
}

import { join } from "node:path";
import type { Seal } from "../deps/seal.js";
import { readDocument } from "../state/stored.js";
import { listDirectory, statOf } from "../base/files.js";
import type { Project } from "../repo/project.js";

/** Dependencies kept from a removed worktree for the next one. */
export interface Spare {
  id: string;
  /** The package manager that installed it. */
  label: string;
  bytes: number;
  /** When it was put aside, in milliseconds since 1970. */
  createdAt: number;
}

/** A spare's label, which whoever takes the spare deletes: only one can. */
export const LABEL_FILE = "spare.json";
export const SEAL_FILE = "seal.json";
/** In a worktree's metadata: the seals of its installs. */
export const STAMP_FILE = "coppice-deps.json";

export const sparesDir = (project: Project): string => join(project.stateDir, "spares");

/** All of these files only save time, so one that cannot be read counts as missing. */
export function readNote<T>(path: string): T | undefined {
  try {
    return readDocument<T>(path);
  } catch {
    return undefined;
  }
}

/** Newest first. An id begins with the spare's key. */
export function listSpares(project: Project): Spare[] {
  return listDirectory(sparesDir(project))
    .flatMap((id) => {
      const { label, bytes, createdAt } = readNote<Partial<Spare>>(join(sparesDir(project), id, LABEL_FILE)) ?? {};
      const isWhole = typeof label === "string" && typeof bytes === "number" && typeof createdAt === "number";
      return isWhole ? [{ id, label, bytes, createdAt }] : [];
    })
    .sort((a, b) => b.createdAt - a.createdAt);
}

/** Whether a stored value is a seal, with no path that leaves the checkout. */
export function isSeal(value: Partial<Seal> | undefined): value is Seal {
  const { trees, entries, hollow, outputs, survey, key, path, sealedAt } = value ?? {};
  const lists = [trees, entries, hollow, outputs, ...(survey ? [survey.rewrites, survey.twins?.flat?.()] : [])];
  const isInside = (name: unknown): boolean => typeof name === "string" && !/^\/|(^|\/)\.\.(\/|$)|^\.?$/.test(name);
  const hasFields = typeof key === "string" && typeof path === "string" && typeof sealedAt === "number";
  return hasFields && lists.every((list) => Array.isArray(list) && list.every(isInside));
}

/** `directory` is a worktree's metadata, or coppice's own for the main checkout. */
export function readSeals(directory: string): Seal[] {
  const seals = readNote<{ seals?: Seal[] }>(join(directory, STAMP_FILE))?.seals;
  return Array.isArray(seals) ? seals.filter(isSeal) : [];
}

/** Installs with this key in other checkouts that could be copied, from among those set up last. */
export function findDonors(project: Project, key: string, except: string): Seal[] {
  const metadata = join(project.gitDir, "worktrees");
  const recent = listDirectory(metadata)
    .map((name) => ({ directory: join(metadata, name), at: statOf(join(metadata, name, STAMP_FILE))?.mtimeMs ?? 0 }))
    .sort((a, b) => b.at - a.at)
    .slice(0, 12);
  return [project.stateDir, ...recent.map(({ directory }) => directory)]
    .flatMap(readSeals)
    .filter((seal) => seal.key === key && seal.survey && seal.path !== except);
}

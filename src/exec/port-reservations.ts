// Keeps the ports of a user's repositories apart. A worktree's record says which range it has, and a small file in the
// user's state directory, the reservation, points back at that record.
//
// A reservation counts only while the record agrees with it. So a range is free again however its worktree went, even
// by `rm -rf` and `git worktree prune`. Where the state directory cannot be used, as in an agent's sandbox, there are no
// reservations, and ports are unique only within the repository.

import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { isUnknown } from "../base/fact.js";
import { exists, listDirectory } from "../base/files.js";
import { type Lock, tryLock } from "../base/lock.js";
import { shellWord } from "../base/text.js";
import { isOthersHome, userStateDir } from "../repo/known-repositories.js";
import type { DamagedFile, Format } from "../repo/stored.js";
import { damagedAmong, readStored, writeStored } from "../repo/stored.js";
import { readRecord } from "../repo/worktree-record.js";

/** The metadata directories of a worktree and of its repository. */
export interface Reservation {
  gitDir: string;
  repository: string;
}

const RESERVATION_FORMAT: Format<Reservation> = {
  version: 1,
  schema: z.object({ gitDir: z.string(), repository: z.string() }),
};

const reservationsDir = (): string => join(userStateDir(), "ports");
const reservationFile = (port: number): string => join(reservationsDir(), `${port}.json`);

/**
 * Who has a range. It is `unknown` if the reservation or the record cannot be read, or if the repository is not there: it may
 * only have been moved, or lie on a disk that is not mounted.
 */
export type Holder = "nobody" | "self" | "unknown" | { name: string | undefined };

export function holderOf(port: number, gitDir: string): Holder {
  try {
    const reservation = readStored(RESERVATION_FORMAT, reservationFile(port));
    if (!reservation) return "nobody";
    if (isUnknown(reservation)) return "unknown";
    if (reservation.gitDir === gitDir) return "self";
    const record = readRecord(reservation.gitDir);
    if (isUnknown(record) || !exists(reservation.repository)) return "unknown";
    return record.port === port ? { name: record.name } : "nobody";
  } catch {
    return "unknown";
  }
}

const NO_LOCK: Lock = { release: () => undefined };

/**
 * Keeps other repositories from reserving a range until its record is written. Undefined if one is reserving it now. It
 * never waits, so it may be called under the repository's lock.
 */
export async function lockRange(port: number): Promise<Lock | undefined> {
  if (isOthersHome()) return NO_LOCK;
  return tryLock(join(reservationsDir(), `${port}.lock`)).catch(() => NO_LOCK);
}

export function writeReservation(port: number, reservation: Reservation): void {
  try {
    if (!isOthersHome()) writeStored(RESERVATION_FORMAT, reservationFile(port), reservation);
  } catch {
    // A home that cannot be written must not stop the command.
  }
}

/** Deletes the reservation of a worktree whose record is about to go. This only tidies up. */
export function releasePorts(gitDir: string): void {
  try {
    const record = readRecord(gitDir);
    const port = isUnknown(record) ? undefined : record.port;
    if (port !== undefined && holderOf(port, gitDir) === "self") rmSync(reservationFile(port));
  } catch {
    // A reservation that stays counts for nothing without its record.
  }
}

export function damagedReservations(): DamagedFile[] {
  const files = listDirectory(reservationsDir()).flatMap((name) =>
    /^\d+\.json$/.test(name) ? join(reservationsDir(), name) : [],
  );
  return damagedAmong(RESERVATION_FORMAT, files).map((file) => ({
    ...file,
    remedy: `The next command in the worktree with those ports repairs it. If there is none: rm ${shellWord(file.path)}`,
  }));
}

import { closeSync, fstatSync, openSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { LimitFunction } from "p-limit";
import pLimit from "p-limit";
import { errnoOf, throwIfAborted } from "./errors.js";
import { exists, makePrivateDirectory, statOf } from "./files.js";
import { requireSupportedPlatform, unsupportedPlatform } from "./platform.js";

/** A kernel lock on a file. The kernel frees it when its holder dies, however that happens. */
export interface Lock {
  release(): void;
}

interface Addon {
  tryLock(fd: number, offset: number, length: number, exclusive: boolean): void;
}

let addon: Addon | undefined;

/** Loads the native addon directly. Its package's entry reads sixteen files to find it, which costs every command 15 ms. */
function loadAddon(): Addon {
  requireSupportedPlatform();
  const file = `fs-native-extensions/prebuilds/${process.platform}-${process.arch}/fs-native-extensions.node`;
  try {
    return createRequire(import.meta.url)(file);
  } catch (error) {
    throw errnoOf(error) === "ERR_DLOPEN_FAILED" ? unsupportedPlatform(error) : error;
  }
}

function lockDescriptor(fd: number, shared: boolean): boolean {
  addon ??= loadAddon();
  try {
    addon.tryLock(fd, 0, 0, !shared);
    return true;
  } catch (error) {
    if (errnoOf(error) === "EAGAIN") return false;
    throw error;
  }
}

/** Whether a live process holds the lock. Creates nothing. */
export async function isLocked(path: string): Promise<boolean> {
  if (!exists(path)) return false;
  let fd: number;
  try {
    fd = openSync(path, "r");
  } catch (error) {
    if (errnoOf(error) === "ENOENT") return false;
    throw error;
  }
  try {
    return !lockDescriptor(fd, true);
  } finally {
    closeSync(fd);
  }
}

/** Takes the lock, or returns undefined if someone holds it. The file exists only while it is held, or after its holder was killed. */
export async function tryLock(path: string): Promise<Lock | undefined> {
  addon ??= loadAddon();
  makePrivateDirectory(dirname(path));
  for (;;) {
    const fd = openSync(path, "a", 0o600);
    const locked = lockDescriptor(fd, false);
    if (locked && statOf(path)?.ino === fstatSync(fd).ino) {
      let held = true;
      return {
        release: () => {
          if (!held) return;
          held = false;
          rmSync(path, { force: true });
          closeSync(fd);
        },
      };
    }
    closeSync(fd);
    // Try again if the last holder unlinked this file, or if what blocked us was only the brief probe of an `isLocked`.
    if (!locked && (await isLocked(path))) return undefined;
  }
}

export async function waitForLock(path: string, signal?: AbortSignal): Promise<Lock> {
  for (let pause = 2; ; pause = Math.min(pause * 1.5, 40)) {
    throwIfAborted(signal);
    const lock = await tryLock(path);
    if (lock) return lock;
    await sleep(pause * (0.5 + Math.random()));
  }
}

const queues = new Map<string, LimitFunction>();

/** Runs `work` under the lock, which it must not take again. Callers within one process queue up instead of polling. */
export function withLock<T>(path: string, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  const queue = queues.get(path) ?? pLimit(1);
  queues.set(path, queue);
  return queue(async () => {
    const lock = await waitForLock(path, signal);
    try {
      return await work();
    } finally {
      lock.release();
    }
  });
}

/** If this process has at least `least` callers of `withLock` queued for the lock, waits until those have had it. */
export async function letQueuePass(path: string, least: number): Promise<void> {
  const queue = queues.get(path);
  if (queue && queue.activeCount + queue.pendingCount >= least) await queue(() => {});
}

import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readText } from "../../base/files.js";
import type { ProgramResult } from "../../base/subprocess.js";
import type { GitRunner } from "../git.js";
import { runGit, splitRecords } from "../git.js";
import type { Repository } from "../repository.js";

/**
 * A temporary repository that borrows the objects of a real one, and nothing else. It has no remote to fetch a missing
 * object from, and no merge driver, attribute, graft or replacement that could change a result. Objects that git writes
 * go into it, so the real repository stays untouched.
 */
export interface IsolatedRepository {
  gitDir: string;
  run: GitRunner;
  /** The commits whose parents a shallow clone lacks. */
  shallow: ReadonlySet<string>;
}

/**
 * The date of every commit that is made here. It is fixed, so that the same content always gives the same commit. It is
 * in the future, since git walks the newest commits first.
 */
export const TRIAL_DATE = "4000000000 +0000";

const NO_SETTINGS = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_COUNT: undefined,
  GIT_CONFIG_PARAMETERS: undefined,
  GIT_ATTR_NOSYSTEM: "1",
  GIT_ATTR_SOURCE: undefined,
  GIT_DIFF_OPTS: undefined,
  GIT_AUTHOR_DATE: TRIAL_DATE,
  GIT_COMMITTER_DATE: TRIAL_DATE,
  // Without this, git flushes its output to a pipe after every record, which is slow.
  GIT_FLUSH: "0",
  // Git frees its buffers after each diff. Without these, glibc hands that memory back to the kernel every time, and
  // getting it again takes a quarter of the time of a long batch.
  MALLOC_TRIM_THRESHOLD_: String(64 * 2 ** 20),
  MALLOC_MMAP_THRESHOLD_: String(16 * 2 ** 20),
};

const configFor = (objectFormat: string): string => `[core]
repositoryFormatVersion = 1
bare = true
attributesFile = /dev/null
deltaBaseCacheLimit = 32m
looseCompression = 0
fsync = none
[extensions]
objectFormat = ${objectFormat}
[user]
name = coppice
email = coppice@localhost
`;

export async function withIsolatedRepository<T>(
  repository: Repository,
  work: (isolated: IsolatedRepository) => Promise<T>,
): Promise<T> {
  const { context, settings } = repository;
  const shallow = readText(join(repository.gitDir, "shallow")) ?? "";
  const gitDir = mkdtempSync(join(tmpdir(), "coppice-isolated-"));
  try {
    mkdirSync(join(gitDir, "refs"));
    mkdirSync(join(gitDir, "objects/info"), { recursive: true });
    // The alternates file names a link, because the real path could have characters that need git's quoting.
    symlinkSync(join(repository.gitDir, "objects"), join(gitDir, "borrowed"));
    writeFileSync(join(gitDir, "objects/info/alternates"), "../borrowed\n");
    writeFileSync(join(gitDir, "HEAD"), "ref: refs/heads/none\n");
    writeFileSync(join(gitDir, "config"), configFor(settings.get("extensions.objectformat") ?? "sha1"));
    if (shallow) writeFileSync(join(gitDir, "shallow"), shallow);
    return await work({
      gitDir,
      run: (args, options) =>
        runGit({ gitDir, context }, args, { ...options, env: NO_SETTINGS, signal: context.signal }),
      shallow: new Set(splitRecords(shallow, "\n")),
    });
  } finally {
    // Trial merges can leave thousands of files, which several threads delete sooner than one.
    await rm(gitDir, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Feeds git a line for each item of `input`, and hands over its output a line at a time. */
export function streamLines(
  isolated: IsolatedRepository,
  args: readonly string[],
  input: readonly string[],
  onLine: (line: string) => void,
  expect?: readonly number[],
): Promise<ProgramResult> {
  let rest = "";
  const onStdout = (chunk: string): void => {
    const lines = chunk.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) onLine(line);
  };
  return isolated.run(args, { input: `${input.join("\n")}\n`, onStdout, expect });
}

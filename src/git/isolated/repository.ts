import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ExecResult } from "../../base/subprocess.js";
import { readText } from "../../base/files.js";
import { type GitOptions, records, runGit } from "../git.js";
import type { Repository } from "../repository.js";

/**
 * A temporary repository that borrows the objects of a real one, and nothing else. It has no remote to fetch a missing
 * object from, no merge driver, attribute, graft or replacement to bend an answer, and it keeps what git writes.
 */
export interface Scratch {
  run: (args: readonly string[], options?: GitOptions) => Promise<ExecResult>;
  /** The commits whose parents a shallow clone lacks. */
  shallow: ReadonlySet<string>;
}

const NO_SETTINGS = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_COUNT: undefined,
  GIT_CONFIG_PARAMETERS: undefined,
  GIT_ATTR_NOSYSTEM: "1",
  GIT_ATTR_SOURCE: undefined,
  GIT_DIFF_OPTS: undefined,
  // Into a pipe, git would otherwise write each record by itself.
  GIT_FLUSH: "0",
};

const configFor = (objectFormat: string): string => `[core]
repositoryFormatVersion = 1
bare = true
attributesFile = /dev/null
deltaBaseCacheLimit = 32m
[extensions]
objectFormat = ${objectFormat}
[user]
name = coppice
email = coppice@localhost
`;

export async function withScratch<T>(repository: Repository, work: (scratch: Scratch) => Promise<T>): Promise<T> {
  const { context, settings } = repository;
  const shallow = readText(join(repository.gitDir, "shallow")) ?? "";
  const gitDir = mkdtempSync(join(tmpdir(), "coppice-scratch-"));
  try {
    mkdirSync(join(gitDir, "refs"));
    mkdirSync(join(gitDir, "objects/info"), { recursive: true });
    // Through a link, the path needs no quoting.
    symlinkSync(join(repository.gitDir, "objects"), join(gitDir, "borrowed"));
    writeFileSync(join(gitDir, "objects/info/alternates"), "../borrowed\n");
    writeFileSync(join(gitDir, "HEAD"), "ref: refs/heads/none\n");
    writeFileSync(join(gitDir, "config"), configFor(settings.get("extensions.objectformat") ?? "sha1"));
    if (shallow) writeFileSync(join(gitDir, "shallow"), shallow);
    return await work({
      run: (args, options) =>
        runGit({ gitDir, context }, args, { ...options, env: NO_SETTINGS, signal: context.signal }),
      shallow: new Set(records(shallow, "\n")),
    });
  } finally {
    rmSync(gitDir, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Feeds git a line for each item of `input`, and hands over its output a line at a time. */
export function streamLines(
  scratch: Scratch,
  args: readonly string[],
  input: readonly string[],
  onLine: (line: string) => void,
  expect?: readonly number[],
): Promise<ExecResult> {
  let rest = "";
  const onStdout = (chunk: string): void => {
    const lines = chunk.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) onLine(line);
  };
  return scratch.run(args, { input: `${input.join("\n")}\n`, onStdout, expect });
}

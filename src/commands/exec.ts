import { confineFlags, coppiceCommand } from "../base/command-line.js";
import { CoppiceError, errnoOf } from "../base/errors.js";
import { shellWord } from "../base/text.js";
import { runAttached } from "../exec/terminal.js";
import { withProject } from "../repo/project.js";
import { reportRecorder } from "../sessions/report.js";
import type { Located, LocateOptions } from "./locate.js";
import { requirePresent } from "./locate.js";
import { execTargetOf } from "./target.js";

export interface ExecInOptions extends LocateOptions {
  /** The program and its arguments. No shell reads them. */
  command: readonly string[];
  /** Let it write only to the worktree. Default: if the config says so, or the worktree was started confined. */
  confine?: boolean | undefined;
  /** Called once it runs, with a way to signal it. An abort sends SIGTERM. */
  onSpawn?: ((running: Located & { kill(signal: NodeJS.Signals): void }) => void) | undefined;
}

/** @internal */
export const cannotStart = (error: unknown): boolean => ["EACCES", "missing-program"].includes(errnoOf(error) ?? "");

/** @internal `execCommand` gives the user's own `exec`, with another command in it. */
export function missingProgram(
  [file = "", ...args]: readonly string[],
  path: string,
  execCommand: (...command: string[]) => string,
): CoppiceError {
  const hint = /\s/.test(file)
    ? `For a shell line: ${execCommand("sh", "-c", [file, ...args.map(shellWord)].join(" "))}`
    : `Check its name, and that it is executable. To see where it is looked for: ${execCommand("printenv", "PATH")}`;
  return new CoppiceError("missing-program", `${file} is not a program that can run in ${path}.`, hint);
}

/** Runs a command in a worktree, on this process's own streams, and returns its exit code. */
export function execIn(options: ExecInOptions): Promise<number> {
  return withProject(options, async (project) => {
    const [file] = options.command;
    const worktree = await requirePresent(project, options.worktree);
    const execCommand = (...command: string[]): string =>
      coppiceCommand(["exec", options.worktree ?? worktree.path], confineFlags(options.confine), command);
    if (!file)
      throw new CoppiceError("usage", "exec needs a command.", `Put one after --, such as: ${execCommand("ls")}`);
    const { path, branch = null } = worktree;
    const target = await execTargetOf(project, worktree, options.confine);
    try {
      return await runAttached(project, target, options.command, {
        signal: options.signal,
        onReport: reportRecorder(path, project.context),
        onSpawn: (kill) => options.onSpawn?.({ path, branch, kill }),
      });
    } catch (error) {
      throw cannotStart(error) ? missingProgram(options.command, path, execCommand) : error;
    }
  });
}

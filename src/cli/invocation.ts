import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";
import { CoppiceError } from "../base/errors.js";
import type { CommonOptions, CoppiceEvent } from "../base/events.js";
import { NameError } from "../base/name-error.js";
import { shellWord } from "../base/text.js";
import { withCorrectedName } from "./corrected-name.js";
import {
  eraseBeforePrinting,
  isTerminal,
  type Line,
  pasteable,
  pasteableMessage,
  printJson,
  printToStderr,
  printToStdout,
  render,
  setHintDirectory,
  styled,
} from "./output.js";
import { type Correction, correctedHint, readTypedWords, type TypedWord } from "./typed-words.js";

const BAR_WIDTH = 24;

function drawBar({ label, done, total }: Extract<CoppiceEvent, { type: "count" }>): void {
  if (!isTerminal(process.stderr)) return;
  const filled = Math.round((BAR_WIDTH * done) / total);
  const bar = [
    `${label} `,
    styled("green", "█".repeat(filled)),
    styled("dim", "░".repeat(BAR_WIDTH - filled)),
    ` ${done}/${total}`,
  ];
  process.stderr.write(`\r\x1b[K${render(bar, process.stderr)}`);
  eraseBeforePrinting(() => {
    process.stderr.write("\r\x1b[K");
    eraseBeforePrinting(undefined);
  });
}

/** One invocation of the command: its global flags, its interruption, and how it reports. */
export class Invocation {
  readonly #program: Command;
  readonly #args: readonly string[];
  #cwd: string | undefined;
  json = false;
  verbose = false;
  /** Whether the project has an `[env]`, once a library call has read its config. */
  hasEnv: boolean | undefined;
  readonly #abort = new AbortController();

  constructor(program: Command, args: readonly string[]) {
    this.#program = program;
    this.#args = args;
  }

  /** Undefined unless `-C` is given. */
  get cwd(): string | undefined {
    return this.#cwd;
  }

  /** Takes one `-C`. As in git, a relative one starts from the one before it. */
  addDirectory(directory: string): void {
    // An absolute path must work when the current directory has been deleted, which makes resolving "." throw.
    this.#cwd = resolve(this.#cwd ?? (directory.startsWith("/") ? "/" : "."), directory);
    setHintDirectory(this.#cwd);
  }

  get words(): TypedWord[] {
    return readTypedWords(this.#program, this.#args);
  }

  /** A hint that ends with this same command, corrected. */
  correctedHint(lead: string, correct: Correction): string {
    return correctedHint(this.words, lead, correct);
  }

  /** A hint that ends with this same command, without some flags and their values. */
  hintWithout(flags: string | readonly string[], lead = "Leave that out"): string {
    const dropped = [flags].flat();
    return this.correctedHint(lead, ({ option }) => (option?.long && dropped.includes(option.long) ? [] : undefined));
  }

  /** Whether a person can answer a question. */
  get interactive(): boolean {
    return !this.json && process.stdin.isTTY === true && isTerminal(process.stderr);
  }

  /** The options that every library call takes. */
  get options(): CommonOptions {
    return {
      cwd: this.cwd,
      signal: this.#abort.signal,
      interactive: this.interactive,
      onEvent: (event) => this.show(event),
      onConfig: ({ env }) => {
        this.hasEnv = Object.keys(env).length > 0;
      },
    };
  }

  /** The first signal lets the command stop cleanly, and a second ends it at once. */
  catchSignals(): void {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      process.on(signal, () => (this.#abort.signal.aborted ? process.exit(130) : this.#abort.abort()));
    }
  }

  warn(message: string, hint?: string): void {
    printToStderr(
      [styled("yellow", "warning: "), pasteableMessage(message)],
      ...(hint ? [`  ${pasteable(hint)}`] : []),
    );
  }

  show(event: CoppiceEvent): void {
    if (event.type === "progress") printToStderr(styled("dim", pasteableMessage(event.message)));
    else if (event.type === "recovery") printToStderr([styled("cyan", "recovered: "), pasteableMessage(event.message)]);
    else if (event.type === "warning") this.warn(event.message, event.hint);
    else if (event.type === "count") drawBar(event);
    else if (event.type === "subprocess" && this.verbose) {
      printToStderr(
        styled("dim", `$ ${event.command.map(shellWord).join(" ")} [${event.ms.toFixed(0)} ms, exit ${event.code}]`),
      );
    }
  }

  /** Prints a result: as JSON if that was asked for, else as the lines that `view` makes of it. */
  result<T extends object>(value: T, view: (value: T) => readonly Line[]): void {
    // The command may have removed the worktree that -C named. The main checkout then takes its place in hints.
    if (this.#cwd && "root" in value && typeof value.root === "string" && !existsSync(this.#cwd))
      setHintDirectory(value.root);
    if (this.json) printJson(value);
    else printToStdout(view(value));
  }

  /** Reports a failure in place of a result. */
  fail(thrown: CoppiceError): void {
    const error = thrown instanceof NameError ? withCorrectedName(thrown, this.words) : thrown;
    const { code, message, hint } = error;
    if (this.json) printJson({ error: { code, message, hint } });
    this.printError(error);
  }

  /** Reports the `error` of a result that has been printed: the part that the command left undone. */
  printUndone({ code, message, hint }: Pick<CoppiceError, "code" | "message" | "hint">): void {
    this.printError(new CoppiceError(code, message, hint));
  }

  /** Reports a failure on stderr alone, and sets the exit code. */
  printError({ code, message, hint, exitCode, cause }: CoppiceError): void {
    printToStderr([styled("red", "error: "), message], `  ${pasteable(hint)}`);
    if (this.verbose && code === "internal" && cause instanceof Error) printToStderr(styled("dim", cause.stack ?? ""));
    process.exitCode = exitCode;
  }
}

import type { CommonOptions, CoppiceError, CoppiceEvent } from "../index.js";
import { commandLine, drawnInPlace, isTerminal, type Line, render, say, sayJson, styled, tell } from "./output.js";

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
  drawnInPlace(() => {
    process.stderr.write("\r\x1b[K");
    drawnInPlace(undefined);
  });
}

/** One invocation of the command: its global flags, its interruption, and how it reports. */
export class Session {
  /** Undefined until `-C` is given. */
  cwd: string | undefined;
  json = false;
  verbose = false;
  readonly #abort = new AbortController();

  /** A person can answer a question. */
  get interactive(): boolean {
    return !this.json && process.stdin.isTTY === true && isTerminal(process.stderr);
  }

  /** For a library call. */
  get options(): CommonOptions {
    return {
      cwd: this.cwd,
      signal: this.#abort.signal,
      interactive: this.interactive,
      onEvent: (event) => this.show(event),
    };
  }

  /** The first signal lets the command stop cleanly, and a second ends it at once. */
  catchSignals(): void {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      process.on(signal, () => (this.#abort.signal.aborted ? process.exit(130) : this.#abort.abort()));
    }
  }

  show(event: CoppiceEvent): void {
    if (event.type === "progress") tell(styled("dim", event.message));
    else if (event.type === "recovery") tell([styled("cyan", "recovered: "), event.message]);
    else if (event.type === "warning")
      tell([styled("yellow", "warning: "), event.message], ...(event.hint ? [`  ${event.hint}`] : []));
    else if (event.type === "count") drawBar(event);
    else if (event.type === "subprocess" && this.verbose) {
      tell(styled("dim", `$ ${commandLine(event.command)} [${event.ms.toFixed(0)} ms, exit ${event.code}]`));
    }
  }

  /** Prints a result: as JSON if that was asked for, else as `view` has it. */
  result<T extends object>(value: T, view: (value: T) => readonly Line[]): void {
    if (this.json) sayJson(value);
    else say(view(value));
  }

  /** Reports a failure in place of a result. */
  fail(error: CoppiceError): void {
    const { code, message, hint } = error;
    if (this.json) sayJson({ error: { code, message, hint } });
    this.complain(error);
  }

  /** Reports a failure on stderr alone, and sets the exit code. */
  complain({ code, message, hint, exitCode, cause }: CoppiceError): void {
    tell([styled("red", "error: "), message], `  ${hint}`);
    if (this.verbose && code === "internal" && cause instanceof Error) tell(styled("dim", cause.stack ?? ""));
    process.exitCode = exitCode;
  }
}

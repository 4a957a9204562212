import type { TaskEvent } from "./task.js";

/** What the library reports while it works. Text can hold users' words: pass it through `printable` to show it. */
export type CoppiceEvent =
  | { type: "progress"; message: string }
  | { type: "warning"; message: string; hint?: string }
  | { type: "recovery"; message: string }
  | { type: "count"; label: string; done: number; total: number }
  | { type: "subprocess"; command: string[]; cwd: string; ms: number; code: number }
  | TaskEvent;

/** How a caller follows and stops a library call. */
export interface Context {
  signal?: AbortSignal | undefined;
  onEvent?: ((event: CoppiceEvent) => void) | undefined;
  /** A person is at a terminal, so a push or a signature may ask them for a secret. */
  interactive?: boolean | undefined;
}

/** What every library call takes. */
export interface CommonOptions extends Context {
  /** Any directory of the repository. Default: the current one. */
  cwd?: string | undefined;
  /** @internal Is given the config once the call has read it. */
  onConfig?: ((config: { env: object }) => void) | undefined;
}

export function progress(context: Context, message: string): void {
  context.onEvent?.({ type: "progress", message });
}

export function warn(context: Context, message: string, hint?: string): void {
  context.onEvent?.({ type: "warning", message, hint });
}

import type { CoppiceEvent } from "../base/events.js";
import type { Invocation } from "./invocation.js";
import { isTerminal, printToStderr } from "./output.js";
import { eventLine } from "./views/tasks.js";

/** Shows a run's events while `work` lasts: as a live table if it `mayBeLive` and there is a terminal, else as lines. */
export async function withRunProgress<T>(
  invocation: Invocation,
  mayBeLive: boolean,
  work: (onEvent: (event: CoppiceEvent) => void) => Promise<T>,
): Promise<T> {
  const live = isTerminal(process.stderr) && !invocation.verbose && mayBeLive;
  const table = live ? new (await import("./views/live-table.js")).LiveTable() : undefined;
  const onEvent = (event: CoppiceEvent): void => {
    if (table?.take(event)) return;
    if (event.type === "task") printToStderr(eventLine(event.task));
    else if (event.type !== "overlap") invocation.show(event);
    else invocation.warn(`${event.ids.join(" and ")} are both editing ${event.path}.`);
  };
  try {
    return await work(onEvent);
  } finally {
    table?.close();
  }
}

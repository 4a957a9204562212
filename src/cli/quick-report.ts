import type { CoppiceEvent } from "../base/events.js";
import { printable } from "../base/text.js";
import { REPORTED_STATES, report } from "../commands/sessions/report.js";

/**
 * Hooks call `coppice report` at every step of an agent, so its plain forms skip the parser. Any other form, and any
 * call that fails, gives false and is left to the whole program: a report can be repeated.
 */
export async function quickReport(args: readonly string[]): Promise<boolean> {
  const [first, message, ...rest] = args.slice(1).filter((word) => word !== "--approval");
  const state = REPORTED_STATES.find((name) => name === first);
  if (!state || rest.length > 0 || message?.startsWith("-")) return false;
  const approval = args.includes("--approval");
  const onEvent = (event: CoppiceEvent): void => {
    if (event.type === "warning") process.stderr.write(`warning: ${printable(event.message)}\n`);
  };
  return report({ state, message, approval, onEvent }).then(
    () => true,
    () => false,
  );
}

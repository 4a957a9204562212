import { CoppiceError } from "../base/errors.js";
import { printable } from "../base/text.js";

/** A cause may quote a server's whole error page. */
const LONGEST_CAUSE = 300;

/** The error for a call that a forge's command could not make. `action` completes the sentence "Could not …". */
export function forgeFailure(action: string, cause: string, hint: string): CoppiceError {
  return new CoppiceError("forge-failed", `Could not ${action}: ${printable(cause).slice(0, LONGEST_CAUSE)}`, hint);
}

import { editCommand } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";

/** The error for a file of settings that cannot be used, whether it is coppice's or another tool's. */
export function brokenFile(path: string, cause: string, line?: number): CoppiceError {
  const place = line === undefined ? path : `${path}:${line}`;
  return new CoppiceError("bad-config", `${place}: ${cause}`, `Correct it: ${editCommand(path, line)}`);
}

import { isUnknown } from "../../base/fact.js";
import type { Format } from "../../repo/stored.js";
import { readStored } from "../../repo/stored.js";

/**
 * Reads one of the files that describe installs and spares. Undefined unless it is there and valid: it may be damaged,
 * unreadable or from a newer release. That is safe because these files only ever give permission, to reuse an install
 * or to delete it. Without that permission, the dependencies are left alone and the package manager runs.
 */
export function readIfUsable<T>(format: Format<T>, path: string): T | undefined {
  try {
    const value = readStored(format, path);
    return isUnknown(value) ? undefined : value;
  } catch {
    return undefined;
  }
}

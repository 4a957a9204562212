import { readText } from "../../base/files.js";

/** The parts of a package.json that bear on an install. */
export interface Manifest {
  packageManager?: unknown;
  scripts?: Record<string, unknown>;
  [field: string]: unknown;
}

/** A broken manifest reads as empty: the package manager is the one to say what is wrong with it. */
function parseManifest(text: string | undefined): Manifest {
  try {
    return JSON.parse(text ?? "") ?? {};
  } catch {
    return {};
  }
}

export function readManifest(path: string): Manifest {
  return parseManifest(readText(path));
}

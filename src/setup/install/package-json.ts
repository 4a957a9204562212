import { readText } from "../../base/files.js";

/** The parts of a package.json that bear on an install. */
export interface PackageJson {
  packageManager?: unknown;
  scripts?: Record<string, unknown>;
  [field: string]: unknown;
}

/** A broken package.json reads as empty: the package manager is the one to say what is wrong with it. */
function parsePackageJson(text: string | undefined): PackageJson {
  try {
    return JSON.parse(text ?? "") ?? {};
  } catch {
    return {};
  }
}

export function readPackageJson(path: string): PackageJson {
  return parsePackageJson(readText(path));
}

import { join } from "node:path";
import { exists, listDirectory, readText } from "../../base/files.js";
import type { Layout } from "../../deps/seal.js";

// Cargo names all that it keeps for one compilation, a unit, after one hash, and builds again a unit that is missing.
// So a `target` need not be untouched as a whole: the units that are stay, and the others go.

function unitOf(path: string): string | undefined {
  return /\/(?:\.fingerprint|build|deps)\/[^/]*-([0-9a-f]{16})(?:[./]|$)/.exec(path)?.[1];
}

/** The entries without those of any unit that one of the paths belongs to. */
export function withoutUnits(entries: readonly string[], paths: readonly string[]): string[] {
  const dropped = new Set(paths.map((path) => unitOf(path) ?? path));
  return entries.filter((entry) => !dropped.has(unitOf(entry) ?? entry));
}

/** The units of registry and git dependencies. The project's own are built from each checkout's own sources. */
export function cargoLayout(checkout: string): Layout {
  const packages = (readText(join(checkout, "Cargo.lock")) ?? "").split("[[package]]");
  const own = packages.filter((text) => !/^source = /m.test(text)).map((text) => /^name = "(.*)"/m.exec(text)?.[1]);
  const below = (directory: string): string[] =>
    listDirectory(join(checkout, directory)).map((name) => `${directory}/${name}`);
  const units = ["target", ...below("target")]
    .flatMap((directory) => [".fingerprint", "build", "deps"].flatMap((part) => below(`${directory}/debug/${part}`)))
    .filter(unitOf);
  const ownUnits = units.filter((path) => own.includes(/\/\.fingerprint\/(.*)-\w+$/.exec(path)?.[1] ?? ""));
  const entries = withoutUnits(units, ownUnits);
  if (entries.length === 0) return { trees: [], entries, hollow: [] };
  const tags = ["target/CACHEDIR.TAG"].filter((tag) => exists(join(checkout, tag)));
  return { trees: ["target"], entries: [...entries, ...tags], hollow: [] };
}

import { join } from "node:path";
import { exists, listDirectory, readText } from "../../base/files.js";
import type { Layout } from "./layout.js";

// A unit is one compilation. Cargo puts the unit's hash in the name of each of its files, and rebuilds a unit that is
// missing. So a `target` can be reused in part: the unchanged units stay, and the others are dropped.

function unitOf(path: string): string | undefined {
  return /\/(?:\.fingerprint|build|deps)\/[^/]*-([0-9a-f]{16})(?:[./]|$)/.exec(path)?.[1];
}

/** Leaves out of `entries` every unit that has one of `paths` in it. */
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
  if (entries.length === 0) return { directories: [], entries, emptyDirs: [] };
  const tags = ["target/CACHEDIR.TAG"].filter((tag) => exists(join(checkout, tag)));
  return { directories: ["target"], entries: [...entries, ...tags], emptyDirs: [] };
}

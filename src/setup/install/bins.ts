import { join } from "node:path";
import { readText, statOf } from "../../base/files.js";
import type { PackageJson } from "./package-json.js";
import type { PackageJsons } from "./package-scripts.js";

/** The commands that a package declares: each one's name, and its file relative to the package. */
export function binsOf({ name, bin }: PackageJson): [string, string][] {
  const declared = Object.entries(typeof bin === "string" ? { [String(name)]: bin } : Object(bin));
  return declared.map(([command, file]) => [command.replace(/^.*\//, ""), String(file)]);
}

/** The files behind the commands of the project's own packages. The root's are linked only if a package needs it. */
export function ownBinFiles(packageJsons: PackageJsons): string[] {
  const rootName = String(packageJsons.get(".")?.name);
  const isRootNeeded = [...packageJsons.values()].some(({ dependencies, devDependencies }) =>
    Object.hasOwn(Object.assign({}, dependencies, devDependencies), rootName),
  );
  return [...packageJsons]
    .filter(([directory]) => directory !== "." || isRootNeeded)
    .flatMap(([directory, packageJson]) => binsOf(packageJson).map(([, file]) => join(directory, file)));
}

/** What decides how a package manager links each of these files: whether it is there, its mode, and its `#!` line. */
export function describeBins(checkout: string, files: readonly string[]): string[] {
  return files.map((file) => {
    const path = join(checkout, file);
    const stat = statOf(path);
    const interpreter = stat?.isFile() ? /^#!.*/.exec(readText(path) ?? "")?.[0] : undefined;
    return JSON.stringify([file, stat?.mode, interpreter]);
  });
}

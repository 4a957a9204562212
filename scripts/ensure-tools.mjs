// Installs the development dependencies on a fresh clone.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/esbuild")) {
  // A global install from a git URL passes its own --global and --prefix down to this npm.
  const local = ["--global=false", "--location=project", "--prefix", process.cwd()];
  execFileSync("npm", ["ci", "--include=dev", "--ignore-scripts", ...local], { stdio: ["ignore", 2, 2] });
}

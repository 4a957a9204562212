// Builds the package for `npm pack` and for an install from a git URL.
import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

await import("./ensure-tools.mjs");
await import("./build.mjs");
execFileSync(join("node_modules", ".bin", "tsc"), { stdio: ["ignore", 2, 2] });

// While it prepares a git dependency for a global install, npm links the global package to its temporary clone. It
// would unpack through that link and then delete the clone, so give it a real directory to unpack into.
const prefix = process.env.npm_config_global_prefix ?? process.env.npm_config_prefix;
if (process.env._PACOTE_NO_PREPARE_ && prefix) {
  const link = join(prefix, "lib", "node_modules", "coppice");
  if (existsSync(link) && lstatSync(link).isSymbolicLink() && realpathSync(link) === realpathSync(".")) {
    unlinkSync(link);
    mkdirSync(link);
  }
}

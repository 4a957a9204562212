import { join } from "node:path";
import { exists } from "../base/files.js";
import type { Repository } from "./repository.js";

/** False only when the hook certainly is not there, which saves a subprocess. */
export function mayHaveHook(repository: Repository, name: string): boolean {
  const configured = [...repository.settings.keys()].some((key) => key === "core.hookspath" || key.startsWith("hook."));
  return configured || exists(join(repository.gitDir, "hooks", name));
}

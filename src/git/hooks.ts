import { join } from "node:path";
import { exists } from "../base/files.js";
import type { Repository } from "./repository.js";

/** False only when the hook certainly does not exist, so that the caller need not start git to run it. */
export function mayHaveHook(repository: Repository, name: string): boolean {
  const configured = [...repository.settings.keys()].some((key) => key === "core.hookspath" || key.startsWith("hook."));
  return configured || exists(join(repository.gitDir, "hooks", name));
}

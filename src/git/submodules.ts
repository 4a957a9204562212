import type { GitPlace } from "./git.js";
import { listIndex, plainIndexDirectories, SUBMODULE_MODE } from "./index-file.js";
import type { Repository } from "./repository.js";

/** The paths that a checkout's index records as other repositories. A plain index has none, and needs no process. */
export async function submodulesOf({ settings }: Repository, checkout: GitPlace): Promise<string[]> {
  if (plainIndexDirectories(checkout.gitDir, settings.get("extensions.objectformat"), false)) return [];
  return (await listIndex(checkout)).filter(({ mode }) => mode === SUBMODULE_MODE).map(({ path }) => path);
}

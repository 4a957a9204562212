import { coppiceCommand, nameOfWorktree } from "../../base/command-line.js";
import { listWorktrees } from "../../git/worktrees.js";
import { requireWorktree } from "../../repo/find-worktree.js";
import { withProjectDespiteConfig } from "../../repo/project.js";
import { hostPlace } from "../../sessions/place.js";
import { stopService, stopServices, withServicesLock } from "../../sessions/services/stop.js";
import { recordedNames } from "../../sessions/services/store.js";
import type { Located, LocateOptions } from "../locate.js";
import { requireServiceNames } from "./names.js";

export interface DownOptions extends LocateOptions {
  /** Default: all that were started, even if the config no longer names them. */
  services?: readonly string[] | undefined;
}

export interface DownResult extends Located {
  /** The services that were running. */
  stopped: string[];
}

/** Ends a worktree's services and all that they started, and deletes their output. Its agent goes on. */
export function down(options: DownOptions = {}): Promise<DownResult> {
  return withProjectDespiteConfig(options, async (project, hasConfig) => {
    // A checkout that was deleted by hand can still have services.
    const worktree = await requireWorktree(project, await listWorktrees(project), options.worktree);
    const place = hostPlace(project, worktree);
    const recorded = recordedNames(worktree.gitDir);
    // Without the config, a name that has no record may well be that of a service which is stopped already.
    const names = [...new Set(options.services)].filter((name) => hasConfig || recorded.includes(name));
    requireServiceNames(project, names, recorded, (corrected) =>
      coppiceCommand(["down", nameOfWorktree(worktree)], { "--service": corrected.join(",") }),
    );
    const stopped = await withServicesLock(place, async () => {
      if (!options.services) return stopServices(place);
      const ran = await Promise.all(names.map((name) => stopService(place, name)));
      return names.filter((_, at) => ran[at]);
    });
    return { path: worktree.path, branch: worktree.branch ?? null, stopped };
  });
}

// macOS keeps a scheduled job out of some of the user's folders, though the terminal that installs it may read them.

import { homedir } from "node:os";
import { join } from "node:path";
import { type Context, warn } from "../../base/events.js";
import { realPathIfReadable } from "../../base/files.js";
import { isWithin } from "../../base/paths.js";
import { someOf } from "../../base/text.js";
import { knownRepositories } from "../../repo/known-repositories.js";
import type { SchedulerName } from "./scheduler.js";

const GUARDED_IN_HOME = ["Desktop", "Documents", "Downloads", "Library/Mobile Documents", "Library/CloudStorage"];

const SETTINGS = "x-apple.systempreferences:com.apple.preference.security?Privacy_AllFiles";

/** Names the repositories that the sweep can reach only with a grant. No program may ask whether it has been given. */
export function warnOfGuardedRepositories(scheduler: SchedulerName, context: Context): void {
  if (scheduler !== "launchd" && process.platform !== "darwin") return;
  const home = realPathIfReadable(homedir());
  const guarded = ["/Volumes", ...GUARDED_IN_HOME.map((name) => join(home, name))];
  const roots = knownRepositories(context).filter((root) => guarded.some((folder) => isWithin(root, folder)));
  if (roots.length === 0) return;
  const program = scheduler === "cron" ? "/usr/sbin/cron" : process.execPath;
  warn(
    context,
    `macOS lets the scheduled sweep read ${someOf(roots)} only if ${program} has Full Disk Access.`,
    `Move the repository, or grant that: open '${SETTINGS}'`,
  );
}

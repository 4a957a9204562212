import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isFinderFile } from "../../base/finder-files.js";
import { SECOND } from "../../base/units.js";
import type { GitPlace } from "../../git/git.js";
import { git, splitRecords } from "../../git/git.js";

/** Reports the files that differ from `from`, about once a second, until `signal` aborts. It takes no lock. */
export async function watchEdits(
  place: GitPlace,
  from: string,
  signal: AbortSignal,
  report: (paths: string[]) => void,
): Promise<void> {
  let pause = SECOND;
  let last = "";
  const isWork = (path: string): boolean => !isFinderFile(join(place.workTree ?? "", path));
  while (await sleep(pause, true, { signal }).catch(() => false)) {
    const began = performance.now();
    const look = (args: string[]): Promise<string> =>
      git(place, args, { readOnly: true, expect: "any" }).catch(() => "");
    const edited = await look(["ls-files", "-z", "--modified", "--others", "--exclude-standard"]);
    const found = edited + (await look(["diff-index", "--cached", "-z", "--name-only", from, "--"]));
    if (found !== last && !signal.aborted)
      report([...new Set(splitRecords(found, "\0"))].filter(isWork).slice(0, 1000));
    last = found;
    // Listing the edits is slow in a large repository, so it may take only a fiftieth of the time.
    pause = Math.max(SECOND, 50 * (performance.now() - began));
  }
}

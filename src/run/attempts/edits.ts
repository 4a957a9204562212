import { setTimeout as sleep } from "node:timers/promises";
import type { GitPlace } from "../../git/git.js";
import { git, records } from "../../git/git.js";
import { SECOND } from "../../base/units.js";

/** Reports the files that differ from `from`, about once a second, until `signal` aborts. It takes no lock. */
export async function watchEdits(
  place: GitPlace,
  from: string,
  signal: AbortSignal,
  report: (paths: string[]) => void,
): Promise<void> {
  let pause = SECOND;
  let last = "";
  while (await sleep(pause, true, { signal }).catch(() => false)) {
    const began = performance.now();
    const look = (args: string[]): Promise<string> =>
      git(place, args, { looking: true, expect: "any" }).catch(() => "");
    const edited = await look(["ls-files", "-z", "--modified", "--others", "--exclude-standard"]);
    const found = edited + (await look(["diff-index", "--cached", "-z", "--name-only", from, "--"]));
    if (found !== last && !signal.aborted) report([...new Set(records(found, "\0"))].slice(0, 1000));
    last = found;
    // In a large repository, looking must stay a small share of the time.
    pause = Math.max(SECOND, 50 * (performance.now() - began));
  }
}

// A branch can hold commits that are not its own work: the old ones of an amended or squashed parent, or its own that
// were squashed. A plain merge would find conflicts in those, so these make commits that merge without them.

import { isUnknown } from "../base/fact.js";
import { mergeEach, type TrialOptions } from "../git/isolated/merge.js";
import { trialCommit } from "../git/isolated/objects.js";
import type { IsolatedRepository } from "../git/isolated/repository.js";

/** A commit with the files of `onto`. Merging a branch with it brings in only the work since the fork points. */
export async function sinceForkPoints(
  isolated: IsolatedRepository,
  onto: string,
  forkPoints: readonly string[],
): Promise<string> {
  return forkPoints.length === 0 ? onto : trialCommit(isolated, `${onto}^{tree}`, [onto, ...forkPoints]);
}

/** The work since the fork points as one commit on `onto`, with the files that a sync would leave. */
export async function replay(
  isolated: IsolatedRepository,
  { commit, onto, forkPoints }: { commit: string; onto: string; forkPoints: readonly string[] },
  options: TrialOptions,
): Promise<string> {
  const [merge] = await mergeEach(isolated, [[await sinceForkPoints(isolated, onto, forkPoints), commit]], options);
  return !merge || isUnknown(merge) ? commit : trialCommit(isolated, merge.tree, [onto]);
}

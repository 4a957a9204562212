// What an agent is told of a conflict's other side, and what its answer must pass. They hold for `--resolve` too.

import type { Task } from "../../base/task.js";
import { type GitPlace, git, splitRecords } from "../../git/git.js";
import { PLAIN_LOG } from "../../git/log.js";
import { addedMarkers } from "../attempts/markers.js";

/** A commit's message as a task, which is how a prompt describes each side. */
export function taskOfCommit(id: string, message: string): Task {
  const [title = "", ...body] = message.split("\n");
  return { id, title, description: body.join("\n").trim(), dependsOn: [], allowEmpty: false, completed: true };
}

/** The newest commits of `onto` that changed the files and that `work` lacks. */
export async function commitsOnOtherSide(
  place: GitPlace,
  work: string,
  onto: string,
  files: readonly string[],
): Promise<Task[]> {
  const log = ["--literal-pathspecs", "log", "-z", "-10", ...PLAIN_LOG, "--format=%H%n%B"];
  const records = await git(place, [...log, `${work}..${onto}`, "--", ...files.slice(0, 200)]);
  return splitRecords(records, "\0").map((record) => {
    const [commit = "", ...message] = record.split("\n");
    return taskOfCommit(commit, message.join("\n"));
  });
}

/**
 * Why a repair cannot be taken, although its agent ended well. `before` is the work and what it was made on. `repair`
 * began at the merge `from` and ended at `commit`. `whose` names the work, as in "the task's".
 */
export async function flawInRepair(
  place: GitPlace,
  before: { onto: string; commit: string },
  { onto, from, commit }: { onto: string; from: string; commit: string },
  whose: string,
): Promise<string | undefined> {
  // Lines that only look like markers may be part of the work itself.
  const [markersNow, markersBefore] = await Promise.all([
    addedMarkers(place, onto, commit),
    addedMarkers(place, before.onto, before.commit),
  ]);
  if (markersNow > markersBefore) return "The agent left conflict markers.";
  if (commit === from) return "The agent changed nothing.";
  const kept = await git(place, ["diff-tree", "--name-only", onto, commit]);
  return kept === "" ? `The agent dropped ${whose} changes.` : undefined;
}

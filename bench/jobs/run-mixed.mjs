import { run } from "../lib/run.mjs";
import { coppiceRun, taskSide } from "../lib/tasks.mjs";

const SECONDS = [9, 2, 4, 6, 1, 8, 3, 5, 2, 7, 4, 3];

export default {
  title: "`run` of 12 tasks of 1 to 9 s on three slots",
  peer: "the same sleeps under `xargs -P 3`",
  target: { within: 1.1 },
  runs: 1,
  prepare: (workspace) => ({
    ours: taskSide(
      workspace,
      SECONDS.map((seconds, n) => `sleep ${seconds}; touch done-${n}`),
      coppiceRun("-j", "3"),
    ),
    theirs: () => run(workspace.directory, ["xargs", "-n", "1", "-P", "3", "sleep"], { input: SECONDS.join("\n") }),
  }),
};

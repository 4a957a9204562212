import { shell } from "../lib/run.mjs";
import { coppiceRun, taskSide } from "../lib/tasks.mjs";

const TASKS = Array.from({ length: 20 }, (_, n) => `touch done-${n}`);

export default {
  title: "`run` of 20 tasks with a 3 s verify",
  peer: "one verify after another",
  target: { faster: 3 },
  runs: 1,
  prepare: (workspace) => ({
    ours: taskSide(workspace, TASKS, coppiceRun("--verify", "sleep 3")),
    theirs: () => shell(workspace.directory, "for task; do sleep 3; done", ...TASKS),
  }),
};

import { join } from "node:path";
import { coppiceRun, standInAgent, taskSide } from "../lib/tasks.mjs";

const TASKS = Array(30).fill(null);

export default {
  title: "`run --confine` of 30 tasks on 3 slots, with an agent that returns at once",
  peer: "the same without",
  target: { within: 1.1 },
  runs: 5,
  prepare(workspace) {
    const env = { ...standInAgent(workspace, { commits: false }), XDG_CACHE_HOME: join(workspace.directory, "cache") };
    return {
      ours: taskSide(workspace, TASKS, coppiceRun("--agent", "claude", "--confine"), { env }),
      theirs: taskSide(workspace, TASKS, coppiceRun("--agent", "claude"), { env }),
    };
  },
};

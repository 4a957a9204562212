import { join } from "node:path";
import { run } from "../lib/run.mjs";
import { coppiceRun, standInAgent, taskSide } from "../lib/tasks.mjs";

const TASKS = Array(30).fill(null);

export default {
  title: "`run` of 30 tasks on 30 slots, with an agent that returns at once",
  peer: "ralphy-cli 4.7.2",
  target: { faster: 2 },
  runs: 5,
  async prepare(workspace) {
    const prefix = join(workspace.directory, "peer");
    await run(workspace.directory, ["npm", "install", "--global", "--prefix", prefix, "ralphy-cli@4.7.2"]);
    const ralphy = [join(prefix, "bin/ralphy"), "--parallel", "--max-parallel", "30", "--yaml", "tasks.yaml"];
    return {
      ours: taskSide(workspace, TASKS, coppiceRun("--agent", "claude", "-j", "30"), {
        env: standInAgent(workspace, { commits: false }),
      }),
      theirs: taskSide(workspace, TASKS, ralphy, { env: standInAgent(workspace, { commits: true }) }),
    };
  },
};

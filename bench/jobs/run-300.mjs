import { coppiceRun, standInAgent, taskSide } from "../lib/tasks.mjs";

export default {
  title: "`run` of 300 such tasks",
  peer: "the 30",
  target: { within: 12, megabytes: 200 },
  runs: 3,
  prepare(workspace) {
    const env = standInAgent(workspace, { commits: false });
    const side = (count) =>
      taskSide(workspace, Array(count).fill(null), coppiceRun("--agent", "claude", "-j", "30"), { env });
    return { ours: side(300), theirs: side(30) };
  },
};

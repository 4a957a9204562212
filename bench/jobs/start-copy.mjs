import { startWithoutSpare } from "../lib/first-start.mjs";

export default {
  title: "`start` with npm, by a copy from the main checkout",
  peer: "`git worktree add` and an install from a warm cache",
  target: { within: 1, disk: 1.25 },
  runs: 3,
  prepare: (workspace) => startWithoutSpare(workspace, "npm", "clone"),
};

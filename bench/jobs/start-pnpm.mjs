import { startWithoutSpare } from "../lib/first-start.mjs";

export default {
  title: "`start` with pnpm and no spare",
  peer: "`git worktree add` and an install from a warm cache",
  target: { within: 1.5, disk: 1.25 },
  runs: 3,
  prepare: (workspace) => startWithoutSpare(workspace, "pnpm"),
};

import { sweepSides } from "../lib/built.mjs";

export default {
  title: "The same `sweep`",
  peer: "a serial `git worktree remove` loop",
  target: { faster: 1.5 },
  runs: 3,
  prepare: (workspace) => sweepSides(workspace, 'for path; do git worktree remove "$path"; done'),
};

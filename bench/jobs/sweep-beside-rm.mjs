import { availableParallelism } from "node:os";
import { sweepSides } from "../lib/built.mjs";

export default {
  title: "`sweep` of 33 built worktrees, until the space is free",
  peer: "`rm -rf`, one process for each core",
  target: { within: 1.3 },
  runs: 3,
  prepare: (workspace) =>
    sweepSides(workspace, `printf '%s\\0' "$@" | xargs -0 -n 1 -P ${availableParallelism()} rm -rf`),
};

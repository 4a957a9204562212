import { coppice, run } from "../lib/run.mjs";

export default {
  title: "`--version`",
  peer: "`node -e 0`",
  target: { within: 2 },
  runs: 31,
  prepare: ({ directory }) => ({
    ours: () => coppice(directory, "--version"),
    theirs: () => run(directory, [process.execPath, "-e", "0"]),
  }),
};

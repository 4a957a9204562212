import { BIN, run } from "../lib/run.mjs";

/** The guard on a command that it allows, beside Node given the same input. */
export function guardJob(command) {
  return {
    title: `The guard, on \`${command}\``,
    peer: "`node -e 0`",
    target: { within: 1.5 },
    runs: 31,
    prepare({ directory }) {
      const input = JSON.stringify({ tool_name: "Bash", cwd: directory, tool_input: { command } });
      return {
        ours: () => run(directory, [process.execPath, BIN, "hook", "pre-tool-use"], { input }),
        theirs: () => run(directory, [process.execPath, "-e", "0"], { input }),
      };
    },
  };
}

export default guardJob("git status && npm test");

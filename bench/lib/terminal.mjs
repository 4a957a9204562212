import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { BIN, run } from "./run.mjs";

let opened = 0;

/** coppice in a terminal of 200×60. tmux's control mode passes on each write as it comes, so nothing polls. */
export function inTerminal(directory, cwd, ...args) {
  const tmux = ["tmux", "-u", "-S", join(directory, `terminal-${opened++}`), "-f", "/dev/null"];
  const command = ["sh", "-c", '"$@"; sleep 600', "sh", process.execPath, BIN, ...args];
  const session = ["-C", "new-session", "-x", "200", "-y", "60", ...command];
  const client = spawn(tmux[0], [...tmux.slice(1), ...session], { cwd, stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(client, "close");
  const lines = createInterface({ input: client.stdout });
  return {
    /** Waits for text that is written from now on. */
    shows: (text) =>
      new Promise((resolve, reject) => {
        let written = "";
        const timer = setTimeout(() => reject(new Error(`"${text}" never showed: ${written.slice(-500)}`)), 60_000);
        lines.on("line", function onLine(line) {
          written += /^%output \S+ (.*)/s.exec(line)?.[1] ?? "";
          if (!written.includes(text)) return;
          lines.off("line", onLine);
          resolve(clearTimeout(timer));
        });
      }),
    async pid() {
      const shell = await run(cwd, [...tmux, "display-message", "-p", "#{pane_pid}"]);
      return Number(await run(cwd, ["pgrep", "-P", shell]));
    },
    async close() {
      await run(cwd, [...tmux, "kill-server"]);
      await closed;
    },
  };
}

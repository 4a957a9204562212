import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { eventually, write } from "../support/sandbox.js";
import { openTerminal } from "../support/terminal.js";

/** The dashboard in a real terminal of 80×24, once it shows `first`. Its `n` starts the talker. */
export async function openDash(box, first, { env = {}, cwd = box.root } = {}) {
  const terminal = await openTerminal(box, { columns: 80, env });
  const resize = (x, y) => terminal.tmux("resize-window", "-x", String(x), "-y", String(y));
  const pidFile = join(box.dir, "dash-pid");
  resize(80, 24);
  terminal.enter(`cd ${cwd}; sh -c 'echo $$ >${pidFile}; exec env -u TMUX coppice dash --agent-command talker'`);
  await terminal.sees(first);
  const screen = () => terminal.tmux("capture-pane", "-p").trimEnd();
  const until = (test) =>
    eventually(() => test(screen())).catch(() => {
      throw new Error(`${test} never held for:\n${screen()}`);
    });
  return {
    ...terminal,
    screen,
    resize,
    until,
    shows: (pattern) => until((text) => pattern.test(text)),
    signal: (name) => execFileSync("kill", [`-${name}`, box.noted("dash-pid").trim()]),
    paste(text) {
      terminal.tmux("load-buffer", write(join(box.dir, "pasted"), text));
      terminal.tmux("paste-buffer", "-p");
    },
    /** Presses keys, and waits for what they bring up. */
    async step(keys, text) {
      terminal.press(...[keys].flat());
      await terminal.sees(text);
    },
  };
}

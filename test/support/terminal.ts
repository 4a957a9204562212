import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { eventually, tempDir, write } from "./sandbox.js";

const PROMPT = "ready>";

/** How each shell starts with one startup file, and what that file needs beside coppice's own line. */
const SHELLS = {
  bash: (home) => [
    "bash",
    "--rcfile",
    write(join(home, "rc"), `PS1='${PROMPT} '\neval "$(coppice shell-init bash)"\n`),
  ],
  zsh: (home) => {
    write(join(home, ".zshrc"), `PS1='${PROMPT} '\neval "$(coppice shell-init zsh)"\n`);
    return ["env", `ZDOTDIR=${home}`, "zsh", "--no-globalrcs"];
  },
  fish: () => [
    "fish",
    "--no-config",
    "--init-command",
    `function fish_prompt; echo '${PROMPT} '; end; set fish_autosuggestion_enabled 0; coppice shell-init fish | source`,
  ],
};

/** A shell with coppice set up, in a real terminal: a tmux server that belongs to this test. */
export async function openTerminal(box, { shell = "bash", cwd = box.root, columns = 120, env = {} } = {}) {
  const home = tempDir();
  const server = ["-u", "-S", join(home, "tmux"), "-f", "/dev/null"];
  const options = { cwd, encoding: "utf8", env: { ...box.env, LC_ALL: "C.UTF-8", SHELL: "/bin/sh", ...env } } as const;
  const tmux = (...args) => execFileSync("tmux", [...server, ...args], options);
  tmux("new-session", "-d", "-x", String(columns), "-y", "60", ...SHELLS[shell](home));
  onTestFinished(() => void spawnSync("tmux", [...server, "kill-server"]));

  const terminal = {
    tmux,
    screen: () => tmux("capture-pane", "-p", "-J").trimEnd(),
    press: (...keys) => void tmux("send-keys", ...keys),
    type: (text) => void tmux("send-keys", "-l", "--", text),
    async sees(text) {
      await eventually(() => terminal.screen().includes(text)).catch(() => {
        throw new Error(`"${text}" never showed on:\n${terminal.screen()}`);
      });
    },
    /** Clears the screen and enters a command line, without waiting for it. */
    enter(line) {
      terminal.type(`clear; ${line}; printf 'exit=%s.\\n' ${shell === "fish" ? "$status" : "$?"}`);
      terminal.press("Enter");
    },
    /** Waits for the line that was entered, and gives its exit code and the screen. */
    async ended() {
      const done = () => /exit=(\d+)\.\s+ready>$/.exec(terminal.screen());
      await eventually(done).catch(() => {
        throw new Error(`It never ended:\n${terminal.screen()}`);
      });
      const result = { code: Number(done()[1]), screen: terminal.screen() };
      terminal.press("C-l");
      await eventually(() => terminal.screen().trim() === PROMPT);
      return result;
    },
    run(line) {
      terminal.enter(line);
      return terminal.ended();
    },
  };
  await terminal.sees(PROMPT);
  return terminal;
}

// Tells from its command line what program a process is.

import { basename } from "node:path";
import type { ProcessInfo } from "./processes.js";

const INTERPRETER = /^(node|bun|sh|bash|dash|zsh|python[\d.]*)$/i;

/** The command line with the program's bare name first. A script stands in for its interpreter, as `codex` for Node. */
export function programLine({ command }: Pick<ProcessInfo, "command">): string {
  const scriptAt = command.findIndex((word, at) => at > 0 && !word.startsWith("--"));
  const isScript = INTERPRETER.test(basename(command[0] ?? "")) && /^[^-]/.test(command[scriptAt] ?? "");
  const [program = "", ...args] = command.slice(isScript ? scriptAt : 0);
  // A title, such as `ssh: /path [mux]`, has spaces and is no path.
  const name = /^\S+:( |$)/.test(program) ? program : basename(program).replace(/\.[cm]?js$/, "");
  return [name, ...args].join(" ");
}

/** Each must match the daemon alone, and not the client of the same name, which may be at work in a worktree. */
const SHARED_DAEMONS: readonly RegExp[] = [
  /^codex( (-c|--config|--enable|--disable) \S+| -\S+)* app-server( |$)/,
  /^git[ -](fsmonitor--daemon run|credential-cache--daemon)( |$)/,
  /^(gpg-agent|dirmngr|keyboxd|scdaemon|ssh-agent|dbus-daemon|dbus-launch)( |$)/,
  /^ssh: .* \[mux\]/,
  /^watchman .*--(foreground|sockname|unix-listener-path)\b/,
  /(^| )(org\.gradle\.launcher\.daemon\.bootstrap\.GradleDaemon|org\.jetbrains\.kotlin\.daemon\.KotlinCompileDaemon)( |$)/,
  /^turbo( --skip-infer)? daemon$/,
  /^sccache$/,
  /^adb .*fork-server server/,
  /^biome __run_server/,
  /^(eslint_d|prettierd)( - |$)/,
  /^SCREEN( |$)/,
  /^zellij --server /,
];

/** Nx's daemon and the workers that it keeps are scripts with names too plain to know them by. */
const NX_DAEMON =
  /\/nx\/(dist\/)?src\/(daemon\/server\/start|project-graph\/plugins\/isolation\/plugin-worker)(\.js)?$/;

/**
 * Whether it is a daemon that serves all of the user's directories, and only stays in the one where it was first needed.
 * Such a process is no sign of work there, and ending it would disturb work elsewhere.
 */
export function isSharedDaemon({ command, leadsSession }: Pick<ProcessInfo, "command" | "leadsSession">): boolean {
  const line = programLine({ command });
  // A tmux server keeps the command line of the client that started it.
  if (/^tmux:?( |$)/.test(line)) return leadsSession;
  const isNx = INTERPRETER.test(basename(command[0] ?? "")) && command.some((word) => NX_DAEMON.test(word));
  return isNx || SHARED_DAEMONS.some((pattern) => pattern.test(line));
}

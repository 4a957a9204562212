// What the host of an agent and the host of a service both do inside their pane.

import type { Context } from "../base/events.js";
import type { Environment } from "../base/subprocess.js";
import { startInTerminal } from "../exec/terminal.js";
import { type Handover, takeHandover } from "./handover.js";
import type { Pane } from "./tmux.js";
import { paneFacts, surroundingSocket, tmux } from "./tmux.js";

/** These describe the terminal, which is now the pane's and not that of the command. */
const TERMINAL_VARIABLES = ["TERM", "TERM_PROGRAM", "TERM_PROGRAM_VERSION", "TMUX", "TMUX_PANE", "COLUMNS", "LINES"];

function adoptEnvironment(usersEnv: Record<string, string>): void {
  for (const name of new Set([...Object.keys(process.env), ...Object.keys(usersEnv)])) {
    if (TERMINAL_VARIABLES.includes(name)) continue;
    if (name in usersEnv) process.env[name] = usersEnv[name];
    else delete process.env[name];
  }
}

export async function ownPane(context: Context): Promise<Pane> {
  const [socket, id] = [surroundingSocket() ?? "", process.env.TMUX_PANE ?? ""];
  // The user's own settings could keep a dead pane open, or let the program rename its window.
  const options = ["remain-on-exit", "allow-rename"].map((name) => ["set-option", "-p", "-t", id, name, "off"]);
  await tmux(socket, options, context);
  const [window = ""] = await paneFacts(socket, id, ["window_id"], context);
  return { socket, id, window };
}

/** Takes the handover, and with it the environment and the directory that the command chose. */
export async function enterPane(id: string): Promise<Handover> {
  const launch = await takeHandover(id, {});
  adoptEnvironment(launch.usersEnv);
  // A pane that the user splits off opens where the host is.
  process.chdir(launch.cwd);
  // The terminal sends its keys' signals to the program too, which decides what they mean.
  for (const signal of ["SIGINT", "SIGQUIT", "SIGTSTP"]) process.on(signal, () => {});
  return launch;
}

/** Calls `listener` with SIGHUP when the pane is closed, and with SIGTERM when the host is told to end. */
export function onClosing(listener: (signal: NodeJS.Signals) => void): void {
  for (const signal of ["SIGHUP", "SIGTERM"]) process.on(signal, listener);
}

/** The program's changes to the host's environment. */
export function changesOf({ changedEnv }: Pick<Handover, "changedEnv">): Environment {
  return Object.fromEntries(Object.entries(changedEnv).map(([name, value]) => [name, value ?? undefined]));
}

/** Starts the agent or the service on the pane's terminal. */
export function startProgram(
  { argv, cwd, changedEnv }: Handover,
  context: Context,
): { pid: number | undefined; exited: Promise<number> } {
  const env = changesOf({ changedEnv });
  return startInTerminal(argv, { cwd, context, env });
}

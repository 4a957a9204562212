// Every call of tmux. tmux expands `#{…}` in most names and runs a lone command through a shell, so users' text reaches
// it only as the value of an option, or on stdin.

import { basename } from "node:path";
import { CoppiceError, throwIfAborted } from "../base/errors.js";
import type { Context } from "../base/events.js";
import { findProgram } from "../base/files.js";
import { MARKS } from "../base/processes.js";
import { retry } from "../base/retry.js";
import type { Environment } from "../base/subprocess.js";
import { launch, runProgram } from "../base/subprocess.js";
import { newId, printable, slug } from "../base/text.js";
import { SECOND } from "../base/units.js";

/** A pane's id means nothing once its server has gone: the next server counts from `%0` again. */
export interface Pane {
  socket: string;
  id: string;
  window: string;
}

/** Picks the server by its socket. Undefined is coppice's own, which the call starts if need be. */
type Socket = string | undefined;

const OWN_SERVER = "coppice";

/** coppice's own server reads no config, because a user's plugins may restore or close sessions behind its back. */
const OWN_OPTIONS = {
  mouse: "on",
  "escape-time": "10",
  "focus-events": "on",
  "history-limit": "10000",
  "status-left": "",
  "status-right": " Ctrl-b d leaves it running ",
};

export function requireTmux(): void {
  if (findProgram("tmux")) return;
  const install = process.platform === "darwin" ? "brew install tmux" : "sudo apt-get install tmux";
  throw new CoppiceError("missing-program", "Sessions need tmux, which is not installed.", `Install it: ${install}`);
}

function argumentsFor(socket: Socket, commands: readonly string[][]): string[] {
  // tmux reads a `;` at the end of any argument as the end of a command.
  const words = commands.flatMap((command) => [";", ...command.map((word) => word.replace(/;$/, "\\;"))]).slice(1);
  return ["-u", ...(socket === undefined ? ["-L", OWN_SERVER, "-f", "/dev/null"] : ["-S", socket]), ...words];
}

/** Runs commands in one call, which stops at the first that fails, and returns what they print. */
export async function tmux(
  socket: Socket,
  commands: readonly string[][],
  context: Context,
  input?: string,
): Promise<string> {
  requireTmux();
  // A server that this call starts serves every agent, so it must not count as a process of the one that is calling.
  const env: Environment = { [MARKS]: undefined, COPPICE_SESSION: undefined, COPPICE_PROMPT: undefined };
  const options = { cwd: "/", context, env, input, silenceMs: 20 * SECOND };
  const { code, stdout, stderr, silent } = await runProgram("tmux", argumentsFor(socket, commands), options);
  if (code === 0 && !silent) return stdout;
  const cause = silent ? "it does not answer" : stderr.trim() || `exit code ${code}`;
  throw new CoppiceError("tmux-failed", `tmux failed: ${cause}`, "coppice needs tmux 3.0 or later. Check: tmux -V");
}

/** The socket of the tmux that this process runs inside. */
export const surroundingSocket = (): string | undefined => process.env.TMUX?.replace(/,\d+,-?\d+$/, "") || undefined;

/** Reads the values of tmux's format variables, such as `pane_tty`, for a pane. */
export async function paneFacts(socket: string, id: string, names: string[], context: Context): Promise<string[]> {
  const commands = names.map((name) => ["display-message", "-p", "-t", id, `#{${name}}`]);
  return (await tmux(socket, commands, context)).split("\n");
}

/**
 * Runs a program in a new pane: in a window of the user's tmux if this process is inside one, and otherwise in a
 * session of its own on coppice's server. The program finds `buffer` on that server.
 */
export async function openPane(
  name: string,
  argv: readonly string[],
  buffer: { name: string; text: string },
  context: Context,
): Promise<Pane> {
  const load = ["load-buffer", "-b", buffer.name, "-"];
  const printed = ["-d", "-P", "-F", "#{pane_id} #{window_id} #{socket_path}"];
  const onOwnServer = (): Promise<string> => {
    const options = Object.entries(OWN_OPTIONS).map((option) => ["set-option", "-g", ...option]);
    const session = ["new-session", ...printed, "-x", "120", "-y", "40", "-s", `${slug(name)}-${newId().slice(-4)}`];
    const open = (): Promise<string> =>
      tmux(undefined, [["start-server"], ...options, load, [...session, ...argv]], context, buffer.text);
    // A server whose last session has just ended drops the clients that reach it as it exits.
    return retry(open, (error) => error instanceof CoppiceError && error.code === "tmux-failed");
  };
  const socket = surroundingSocket();
  // `TMUX` can be left over from a server that has gone.
  const isInside = socket && basename(socket) !== OWN_SERVER && (await answers(socket, context));
  const newWindow = ["new-window", ...printed, ...argv];
  const output = await (isInside ? tmux(socket, [load, newWindow], context, buffer.text) : onOwnServer());
  const [, id = "", window = "", path = ""] = /^(\S+) (\S+) (.*)\n$/s.exec(output) ?? [];
  return { socket: path, id, window };
}

function answers(socket: string, context: Context): Promise<boolean> {
  return tmux(socket, [["has-session"]], context).then(
    () => true,
    () => false,
  );
}

export async function nameWindow({ socket, window }: Pane, name: string, context: Context): Promise<void> {
  const commands = [
    ["set-option", "-w", "-t", window, "@coppice-name", printable(name)],
    ["rename-window", "-t", window, "#{@coppice-name}"],
  ];
  await tmux(socket, commands, context);
}

/** From now on, appends to a file all that is written to the pane. */
export async function pipePane({ socket, id }: Pane, file: string, context: Context): Promise<void> {
  const commands = [
    ["set-option", "-p", "-t", id, "@coppice-output", file],
    ["pipe-pane", "-t", id, "cd / && exec cat >>#{q:@coppice-output}"],
  ];
  await tmux(socket, commands, context);
}

/** What the pane shows, as plain text, after up to `history` lines that have scrolled away. */
export async function capturePane(
  { socket, id }: Pane,
  context: Context,
  history = 0,
): Promise<{ screen: string; title: string }> {
  const commands = [
    ["display-message", "-p", "-t", id, "#{pane_title}"],
    ["capture-pane", "-p", "-J", "-t", id, "-S", String(-history)],
  ];
  const [title = "", ...lines] = (await tmux(socket, commands, context)).split("\n");
  const screen = lines.map((line) => printable(line).trimEnd()).join("\n");
  return { screen: screen.trimEnd(), title };
}

/**
 * Writes text to the pane's program. Unlike keys, a paste is never read as key names, nor taken by tmux's copy mode.
 * With `marked`, a program that asks for it is told where the paste begins and ends.
 */
export async function paste({ socket, id }: Pane, text: string, marked: boolean, context: Context): Promise<void> {
  const buffer = ["-b", `coppice-${newId()}`];
  const commands = [
    ["load-buffer", ...buffer, "-"],
    ["paste-buffer", "-d", ...buffer, "-t", id, ...(marked ? ["-p"] : [])],
  ];
  await tmux(socket, commands, context, text);
}

/** Shows the pane to the user. From outside its server, this takes the terminal until the user detaches. */
export async function showPane({ socket, id }: Pane, context: Context): Promise<void> {
  const select = [
    ["select-window", "-t", id],
    ["select-pane", "-t", id],
  ];
  if (surroundingSocket() === socket) {
    await tmux(socket, select, context);
    // This fails only if nobody is looking at the server, and then there is nobody to switch.
    await tmux(socket, [["switch-client", "-t", id]], context).catch(() => {});
    return;
  }
  const args = argumentsFor(socket, [...select, ["attach-session", "-t", id]]);
  const { child, exited } = launch(
    "tmux",
    args,
    { cwd: "/", context, env: { TMUX: undefined }, terminal: true },
    "inherit",
  );
  // Ending the client gives the terminal back, and leaves the agent running.
  const detach = (): boolean => child.kill();
  context.signal?.addEventListener("abort", detach);
  const code = await exited.finally(() => context.signal?.removeEventListener("abort", detach));
  throwIfAborted(context.signal);
  if (code !== 0) throw new CoppiceError("tmux-failed", `tmux exited with ${code}.`, "See what runs: coppice list");
}

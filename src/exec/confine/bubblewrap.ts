// The command line of bubblewrap, and the check that it works on this machine.

import { CoppiceError, orUndefined } from "../../base/errors.js";
import type { Context } from "../../base/events.js";
import { findProgram, readText } from "../../base/files.js";
import { runProgram } from "../../base/subprocess.js";
import { printable } from "../../base/text.js";

/** The system is read-only, other processes are out of sight, and root has no power to undo either. */
const ISOLATION = [
  ...["--unshare-user", "--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL"],
  ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
];

/** Lets a shell look the program up, so that a missing one gives 127 and not the 1 of a failed bubblewrap. */
const LOOK_UP = ["/bin/sh", "-c", 'exec "$@"', "coppice"];

/** The programs outside are named by their paths, since confined code can write to directories on its own `PATH`. */
const bwrap = (): string => findProgram("bwrap") ?? "bwrap";

/** For a command that has no terminal. What it leaves running lives on, still confined. */
export function bubblewrapLine(options: readonly string[], argv: readonly string[]): string[] {
  return [bwrap(), ...ISOLATION, ...options, "--", ...LOOK_UP, ...argv];
}

const TERMINAL_SIGNALS = ["INT", "QUIT", "TERM", "HUP"];

/**
 * For a command on a terminal. `filter` is a file with the result of `typingFilter`. bubblewrap would die of a Ctrl-C
 * that is meant for the command, so it ignores such signals and the command takes them up again. Nothing outlives the
 * command, since it could go on reading the terminal.
 */
export function terminalLine(options: readonly string[], argv: readonly string[], filter: string): string[] {
  const outside = ["/bin/sh", "-c", `trap '' ${TERMINAL_SIGNALS.join(" ")}; exec "$@" 9<"$0"`, filter];
  const inside = ["/usr/bin/env", `--default-signal=${TERMINAL_SIGNALS.join(",")}`, ...LOOK_UP];
  return [
    ...outside,
    bwrap(),
    ...ISOLATION,
    "--die-with-parent",
    "--seccomp",
    "9",
    ...options,
    "--",
    ...inside,
    ...argv,
  ];
}

/** The confined command's process, given bubblewrap's. Between them is the first process of the new namespace. */
export function commandBelow(bubblewrap: number): number | undefined {
  const firstChild = (pid: number): number =>
    Number.parseInt(orUndefined(() => readText(`/proc/${pid}/task/${pid}/children`)) ?? "", 10);
  return firstChild(firstChild(bubblewrap)) || undefined;
}

const failure = (cause: string, hint: string): CoppiceError =>
  new CoppiceError("confine-failed", `Cannot confine code here: ${cause}`, hint);

/** The kernel's setting that keeps this user from making a user namespace, with the command that changes it. */
function namespaceRemedy(): string {
  const is = (name: string, value: string): boolean =>
    orUndefined(() => readText(`/proc/sys/${name.replace(".", "/")}`))?.trim() === value;
  if (is("user.max_user_namespaces", "0")) return "Allow them: sudo sysctl user.max_user_namespaces=15000";
  if (is("kernel.unprivileged_userns_clone", "0")) return "Allow them: sudo sysctl kernel.unprivileged_userns_clone=1";
  if (is("kernel.apparmor_restrict_unprivileged_userns", "1"))
    return "Give bwrap an AppArmor profile that allows userns, or: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0";
  return "Allow user namespaces: in a container, in its seccomp and AppArmor profiles; elsewhere: sudo sysctl user.max_user_namespaces=15000";
}

async function tryBubblewrap(context: Context): Promise<void> {
  if (process.platform !== "linux")
    throw failure("that takes Linux.", "Use a Linux virtual machine, or go without --confine and confine.enabled.");
  if (!findProgram("bwrap"))
    throw failure("bubblewrap is not installed.", "Install it, on Debian or Ubuntu with: sudo apt install bubblewrap");
  const args = [...ISOLATION, "--", "/usr/bin/env", "--default-signal=INT", "/bin/sh", "-c", ":"];
  const { code, stderr } = await runProgram(bwrap(), args, { cwd: "/", context });
  if (code === 0) return;
  const said = printable(stderr.trim().split("\n")[0] || `bwrap exited with ${code}`);
  // Its word for the limit on namespaces, ENOSPC, would be taken for a full disk.
  if (/namespace|[ug]id map|setgroups/.test(said))
    throw failure(`the kernel forbids user namespaces (${said.replace(" (ENOSPC)", "")}).`, namespaceRemedy());
  if (said.includes("default-signal")) throw failure(`${said}.`, "Install GNU coreutils 8.31 or later.");
  throw failure(`${said}.`, `See what stops it: bwrap ${ISOLATION.join(" ")} true`);
}

let worked = false;

/** Throws, with the cause and the remedy, unless code can be confined here. */
export async function requireBubblewrap(context: Context): Promise<void> {
  if (!worked) await tryBubblewrap(context);
  worked = true;
}

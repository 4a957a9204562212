// The command line. One call goes through these steps:
// 1. Each file in commands/ defines its command, and the global flags are added to all of them.
// 2. Commander parses the words, and runs the command's action. An action calls the library and prints its result.
//    It imports its library code when it runs, so that no command pays for loading the others.
// 3. Whatever is thrown is printed here as an error with a hint, so that every command fails in the same shape.

import { Command, CommanderError } from "commander";
import { toCoppiceError } from "../base/errors.js";
import { addAttach } from "./commands/attach.js";
import { addCancel } from "./commands/cancel.js";
import { addCompare } from "./commands/compare.js";
import { addDash } from "./commands/dash.js";
import { addDiff } from "./commands/diff.js";
import { addDoctor } from "./commands/doctor.js";
import { addDown } from "./commands/down.js";
import { addDrop } from "./commands/drop.js";
import { addEnv } from "./commands/env.js";
import { addExec } from "./commands/exec.js";
import { addFinish } from "./commands/finish.js";
import { addHook } from "./commands/hook.js";
import { addInit } from "./commands/init.js";
import { addList } from "./commands/list.js";
import { addLog } from "./commands/log.js";
import { addLogs } from "./commands/logs.js";
import { addMcp } from "./commands/mcp.js";
import { addOpen } from "./commands/open.js";
import { addPeek } from "./commands/peek.js";
import { addRemove } from "./commands/remove.js";
import { addReport } from "./commands/report.js";
import { addRestore } from "./commands/restore.js";
import { addRetry } from "./commands/retry.js";
import { addRun } from "./commands/run.js";
import { addSchedule } from "./commands/schedule.js";
import { addSend } from "./commands/send.js";
import { addShellInit } from "./commands/shell-init.js";
import { addStart } from "./commands/start.js";
import { addStatus } from "./commands/status.js";
import { addStop } from "./commands/stop.js";
import { addSweep } from "./commands/sweep.js";
import { addSwitch } from "./commands/switch.js";
import { addSync } from "./commands/sync.js";
import { addUp } from "./commands/up.js";
import { addWait } from "./commands/wait.js";
import { addWarm } from "./commands/warm.js";
import { addWorker } from "./commands/worker.js";
import { Invocation } from "./invocation.js";
import { watchRepeatedFlags } from "./repeated-flags.js";
import { leaveSudo } from "./sudo.js";
import { refuseUnknownCommand, usageError } from "./usage-error.js";

/** Every command, under its heading in the help. The first five are all that a newcomer needs. */
const COMMAND_GROUPS = {
  "Begin with these:": [addStart, addList, addFinish, addRun, addSweep],
  "Work in a worktree:": [addSwitch, addOpen, addExec, addEnv, addUp, addDown, addDiff, addSync],
  "Work with an agent:": [addDash, addAttach, addSend, addWait, addPeek, addCompare, addStop, addReport],
  "Follow and steer a run:": [addStatus, addLogs, addRetry, addCancel, addWorker],
  "Clean up, and undo:": [addRemove, addLog, addRestore, addDrop, addDoctor],
  "Set up:": [addInit, addShellInit, addWarm, addSchedule],
  "Inside an agent:": [addMcp, addHook],
};

/** Gives a command and its subcommands the flags that work everywhere, before the command's name or after it. */
function addGlobalFlags(command: Command, invocation: Invocation): void {
  command
    .optionsGroup("Global options:")
    .option("-C <dir>", "run as if started in <dir>")
    .option("--json", "print the result, or the error, as one JSON document")
    .option("-v, --verbose", "trace every subprocess, with its duration")
    .on("option:C", (directory: string) => invocation.addDirectory(directory))
    .on("option:json", () => {
      invocation.json = true;
    })
    .on("option:verbose", () => {
      invocation.verbose = true;
    });
  watchRepeatedFlags(command, (message) => invocation.warn(message));
  for (const subcommand of command.commands) addGlobalFlags(subcommand, invocation);
}

function defineCommands(program: Command, invocation: Invocation): void {
  program
    .description("Start, run, land and sweep git worktrees, without losing work.")
    .version(COPPICE_VERSION)
    .enablePositionalOptions()
    .showSuggestionAfterError(false)
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  for (const [heading, commands] of Object.entries(COMMAND_GROUPS)) {
    program.commandsGroup(heading);
    for (const add of commands) add(program, invocation);
  }
  program.commandsGroup("Help:").helpCommand("help [command]", "show the usage of a command");
  // With `help` or `--help`, the parser answers an unknown command with the whole help, which would bury the error.
  program.on("beforeAllHelp", () => refuseUnknownCommand(invocation.words));
  addGlobalFlags(program, invocation);
}

/** The parser's `help` reads only one name. `schedule` has a `help` of its own, which reads the second. */
function withNestedHelp(args: readonly string[]): readonly string[] {
  return args[0] === "help" && args[1] === "schedule" ? ["schedule", "help", ...args.slice(2)] : args;
}

export async function main(args: readonly string[]): Promise<void> {
  const program = new Command("coppice");
  const invocation = new Invocation(program, args);
  defineCommands(program, invocation);
  // A reader that has gone, such as `head`, must not stop a change half-way.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  invocation.catchSignals();
  program.hook("preAction", () => {
    if (leaveSudo(invocation.cwd ?? "."))
      invocation.warn("Running as the user who called sudo, so that no file is left belonging to root.");
  });
  try {
    await program.parseAsync(withNestedHelp(args), { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) return invocation.fail(toCoppiceError(error));
    // Parsing may have stopped before it reached the flag.
    invocation.json ||= args.includes("--json");
    if (error.exitCode !== 0) invocation.fail(usageError(error, invocation.words));
  }
}

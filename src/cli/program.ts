import { resolve } from "node:path";
import { Command, CommanderError } from "commander";
import { CoppiceError, toCoppiceError } from "../index.js";
import { addAgentCommands } from "./commands/agents.js";
import { addDailyCommands } from "./commands/daily.js";
import { addDoctor } from "./commands/doctor.js";
import { addRun } from "./commands/run.js";
import { addRemove, addSweep } from "./commands/sweep.js";
import { addDrop, addLog, addRestore } from "./commands/undo.js";
import { addWarm } from "./commands/warm.js";
import { addCancel, addLogs, addStatus } from "./commands/watch.js";
import { addWorker } from "./commands/worker.js";
import { Session } from "./invocation.js";

/** Gives a command and its subcommands the flags that work everywhere, before the command's name or after it. */
function addGlobalFlags(command: Command, session: Session): void {
  command
    .optionsGroup("Global options:")
    .option("-C <dir>", "run as if started in <dir>")
    .option("--json", "print the result, or the error, as one JSON document")
    .option("-v, --verbose", "trace every subprocess, with its duration")
    .on("option:C", (directory: string) => {
      session.cwd = resolve(session.cwd ?? (directory.startsWith("/") ? "/" : "."), directory);
    })
    .on("option:json", () => {
      session.json = true;
    })
    .on("option:verbose", () => {
      session.verbose = true;
    });
  for (const subcommand of command.commands) addGlobalFlags(subcommand, session);
}

function buildProgram(session: Session): Command {
  const program = new Command("coppice")
    .description("Start, run, land and sweep git worktrees, without losing work.")
    .version(COPPICE_VERSION)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  program.commandsGroup("Work in a worktree:");
  addDailyCommands(program, session);
  addWarm(program, session);
  program.commandsGroup("Run a task list:");
  for (const add of [addRun, addStatus, addLogs, addCancel, addWorker]) add(program, session);
  program.commandsGroup("Clean up, and undo:");
  for (const add of [addSweep, addRemove, addLog, addRestore, addDrop, addDoctor]) add(program, session);
  program.commandsGroup("Inside an agent, and on a timer:");
  addAgentCommands(program, session);
  program.commandsGroup("Help:").helpCommand("help [command]", "show the usage of a command");
  addGlobalFlags(program, session);
  return program;
}

function usageError(error: CommanderError, program: Command, args: readonly string[]): CoppiceError {
  const name = args.find((arg) => program.commands.some((command) => command.name() === arg));
  const message = error.code === "commander.help" ? "Name a command." : error.message.replace(/^error: /, "");
  return new CoppiceError(
    "usage",
    message.replaceAll("\n", " "),
    `See the usage: coppice ${name ? `${name} ` : ""}--help`,
  );
}

export async function main(args: readonly string[]): Promise<void> {
  const session = new Session();
  const program = buildProgram(session);
  // A reader that has gone, such as `head`, must not stop a change half-way.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  session.catchSignals();
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) return session.fail(toCoppiceError(error));
    // Parsing may have stopped before it reached the flag.
    session.json ||= args.includes("--json");
    if (error.exitCode !== 0) session.fail(usageError(error, program, args));
  }
}

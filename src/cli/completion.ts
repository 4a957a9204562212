// Completion is read off the commands' own definitions, so a new command or flag needs nothing here.

import { resolve } from "node:path";
import type { Argument, Command, Option } from "commander";
import { agentNames } from "../base/agent-names.js";
import { editorNames } from "../commands/editors.js";
import { knownNames } from "../commands/names.js";
import { subcommandNamed } from "./typed-words.js";

export type Candidate = [value: string, description?: string];

/** The commands whose worktree may also be a branch that has none. */
const TAKE_BRANCHES = ["diff", "finish", "sync"];

interface Position {
  command: Command;
  operands: number;
  /** The flag whose value comes next. */
  flag: Option | undefined;
  cwd: string;
  /** `--service` has been given, after which the operand of `logs` is a worktree. */
  namesService: boolean;
}

/** Undefined after `--`, where the words are another program's. */
function positionAfter(program: Command, words: readonly string[]): Position | undefined {
  const at: Position = { command: program, operands: 0, flag: undefined, cwd: ".", namesService: false };
  // Bash splits `--base=main` into three words.
  for (const word of words.filter((word) => word !== "=")) {
    const { command, flag } = at;
    const subcommand = subcommandNamed(command, word);
    at.flag = undefined;
    at.namesService ||= flag?.long === "--service";
    if (flag) at.cwd = flag.short === "-C" ? resolve(at.cwd, word) : at.cwd;
    else if (word === "--") return undefined;
    else if (word.startsWith("-"))
      at.flag = command.options.find(({ short, long, required }) => required && [short, long].includes(word));
    else if (subcommand && at.operands === 0) at.command = subcommand;
    else at.operands++;
  }
  return at;
}

async function valuesOf(
  expected: Option | Argument | undefined,
  { command, cwd, namesService }: Position,
): Promise<readonly string[]> {
  const name = expected?.name() ?? "";
  if (expected?.argChoices) return expected.argChoices;
  if (name === "agent") return agentNames;
  if (command.name() === "compare" && name === "name")
    return (await import("../commands/review/compare.js")).attemptNames({ cwd });
  if (name === "service") return (await import("../commands/services/names.js")).serviceNames({ cwd });
  if (name === "task" && namesService) return knownNames("worktree", { cwd });
  if (name === "task" && command.name() !== "run") return (await import("../commands/task-ids.js")).taskIds({ cwd });
  if (name === "with") return editorNames;
  if (name === "worktree")
    return knownNames(TAKE_BRANCHES.includes(command.name()) ? "worktree-or-branch" : "worktree", { cwd });
  return ["branch", "base", "onto"].includes(name) ? knownNames("branch", { cwd }) : [];
}

/** What could stand in place of the last word. With no candidate, the shell offers files. */
export async function complete(program: Command, words: readonly string[]): Promise<Candidate[]> {
  const at = positionAfter(program, words.slice(0, -1));
  if (!at) return [];
  const { command, operands, flag } = at;
  const help = command.createHelp();
  if (!flag && words.at(-1)?.startsWith("-"))
    return help.visibleOptions(command).map(({ long, short, description }) => [long ?? short ?? "", description]);
  if (!flag && command.commands.length > 0)
    return help.visibleCommands(command).map((other) => [other.name(), help.subcommandDescription(other)]);
  const last = command.registeredArguments.at(-1);
  const expected = flag ?? command.registeredArguments[operands] ?? (last?.variadic ? last : undefined);
  return (await valuesOf(expected, at).catch(() => [])).map((value) => [value]);
}

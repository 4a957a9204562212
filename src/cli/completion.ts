// Completion is read off the commands' own definitions, so a new command or flag needs nothing here.
import { resolve } from "node:path";
import type { Argument, Command, Option } from "commander";
import { editorNames, knownNames } from "../index.js";

export type Candidate = [value: string, description?: string];

interface Position {
  command: Command;
  operands: number;
  /** The flag whose value comes next. */
  flag: Option | undefined;
  cwd: string;
}

/** Undefined after `--`, where the words are another program's. */
function positionAfter(program: Command, words: readonly string[]): Position | undefined {
  const at: Position = { command: program, operands: 0, flag: undefined, cwd: "." };
  // Bash splits `--base=main` into three words.
  for (const word of words.filter((word) => word !== "=")) {
    const { command, flag } = at;
    const subcommand = command.commands.find((other) => [other.name(), ...other.aliases()].includes(word));
    at.flag = undefined;
    if (flag) at.cwd = flag.short === "-C" ? resolve(at.cwd, word) : at.cwd;
    else if (word === "--") return undefined;
    else if (word.startsWith("-"))
      at.flag = command.options.find(({ short, long, required }) => required && [short, long].includes(word));
    else if (subcommand && at.operands === 0) at.command = subcommand;
    else at.operands++;
  }
  return at;
}

async function valuesOf(slot: Option | Argument | undefined, cwd: string): Promise<readonly string[]> {
  const name = slot?.name() ?? "";
  if (slot?.argChoices) return slot.argChoices;
  if (name === "with") return editorNames;
  if (name === "worktree") return knownNames("worktree", { cwd });
  return name === "branch" || name === "base" ? knownNames("branch", { cwd }) : [];
}

/** What could stand in place of the last word. With no candidate, the shell offers files. */
export async function complete(program: Command, words: readonly string[]): Promise<Candidate[]> {
  const at = positionAfter(program, words.slice(0, -1));
  if (!at) return [];
  const { command, operands, flag, cwd } = at;
  const help = command.createHelp();
  if (!flag && words.at(-1)?.startsWith("-"))
    return help.visibleOptions(command).map(({ long, short, description }) => [long ?? short ?? "", description]);
  if (!flag && command.commands.length > 0)
    return help.visibleCommands(command).map((other) => [other.name(), help.subcommandDescription(other)]);
  const last = command.registeredArguments.at(-1);
  const slot = flag ?? command.registeredArguments[operands] ?? (last?.variadic ? last : undefined);
  return (await valuesOf(slot, cwd).catch(() => [])).map((value) => [value]);
}

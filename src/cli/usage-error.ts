// Turns the parser's complaints into coppice's errors. Its own suggestions are off, since it offers `warm` for `rm`.
import type { Command, CommanderError } from "commander";
import { CoppiceError } from "../base/errors.js";
import { nearest } from "../base/suggest.js";
import { correctedHint, subcommandNamed, type TypedWord, usageHint } from "./typed-words.js";

/** What other tools call each command. `install` is a subcommand of `schedule`. */
const SYNONYMS: [meant: string, typed: string[]][] = [
  ["remove", ["rm", "del", "delete", "uninstall"]],
  ["start", ["add", "new", "create"]],
  ["install", ["add", "new", "create"]],
  ["switch", ["cd", "go", "checkout"]],
  ["finish --merge", ["merge", "land"]],
  ["finish --pr", ["pr"]],
  ["finish --discard", ["discard"]],
  ["sweep", ["prune", "clean", "cleanup", "gc"]],
  ["restore", ["undo"]],
  ["run --resume", ["resume"]],
];

interface Guess {
  word: TypedWord;
  replacement: string[];
}

function guessCommand(words: readonly TypedWord[]): Guess | undefined {
  const word = words.find(({ role }) => role === "operand");
  if (!word) return undefined;
  const { command, text } = word;
  const synonym = SYNONYMS.filter(([, typed]) => typed.includes(text.toLowerCase()))
    .map(([meant]) => meant.split(" "))
    .find(([name = ""]) => subcommandNamed(command, name));
  if (synonym) return { word, replacement: synonym };
  const names = command
    .createHelp()
    .visibleCommands(command)
    .map((other) => other.name());
  const name = nearest(text, names);
  return name ? { word, replacement: [name] } : undefined;
}

/** `--fetch` is close to `--no-fetch` and means the opposite, so a flag is only compared with those of its own kind. */
function nearestFlag(command: Command, typed: string): string | undefined {
  const prefixOf = (flag: string): string => (/^-+no-/.test(flag) ? "--no-" : "--");
  const bare = (flag: string): string => flag.replace(/^-+(no-)?/, "");
  const flags = command
    .createHelp()
    .visibleOptions(command)
    .flatMap(({ long }) => long ?? []);
  const name = nearest(bare(typed), flags.filter((flag) => prefixOf(flag) === prefixOf(typed)).map(bare));
  return name && prefixOf(typed) + name;
}

function guessFlag(words: readonly TypedWord[], message: string): Guess | undefined {
  const word = words.find(({ role, text }) => role === "flag" && message === `unknown option '${text}'`);
  if (!word) return undefined;
  const [typed = "", ...value] = word.text.split("=");
  const flag = nearestFlag(word.command, typed);
  return flag && flag !== typed ? { word, replacement: [[flag, ...value].join("=")] } : undefined;
}

/** Throws the parser's own error for a word that stands where a command must. */
export function refuseUnknownCommand(words: readonly TypedWord[]): void {
  const word = words.find(({ role }) => role === "operand");
  if (word && word.command.commands.length > 0 && word.command.registeredArguments.length === 0)
    word.command.error(`unknown command '${word.text}'`, { code: "commander.unknownCommand" });
}

/** `worker` needs `--queue`, and its URL is easily typed without the flag. */
function missingQueueFlagHint(words: readonly TypedWord[]): string | undefined {
  const url = words.find(({ role, text }) => role === "operand" && /^rediss?:/.test(text));
  return (
    url && correctedHint(words, "Put it before the URL", (word) => (word === url ? ["--queue", url.text] : undefined))
  );
}

/** A message that begins with a dash, as a list does, is read as a flag. No flag's name holds a space. */
function dashedTextHint(words: readonly TypedWord[]): string | undefined {
  const text = words.find(({ role, text, option }) => role === "flag" && !option && /^[^=]*\s/.test(text));
  if (!text || words.some(({ role }) => role === "passed-on")) return undefined;
  const reordered = [...words.filter((word) => word !== text), text];
  return correctedHint(reordered, "If it is text", (word) => (word === text ? ["--", text.text] : undefined));
}

export function usageError(error: CommanderError, words: readonly TypedWord[]): CoppiceError {
  let message = error.code === "commander.help" ? "Name a command." : error.message.replace(/^error: /, "");
  if (error.code === "commander.missingMandatoryOptionValue")
    return new CoppiceError("usage", message, missingQueueFlagHint(words) ?? usageHint(words));
  const guess = message.startsWith("unknown command") ? guessCommand(words) : guessFlag(words, message);
  message = message.replaceAll("\n", " ");
  if (!guess) return new CoppiceError("usage", message, dashedTextHint(words) ?? usageHint(words));
  const hint = correctedHint(words, "If so", (word) => (word === guess.word ? guess.replacement : undefined));
  return new CoppiceError("usage", `${message} (Did you mean ${guess.replacement.join(" ")}?)`, hint);
}

// The command line as the user typed it. Commander keeps only the values, and a hint has to repeat the words.
import type { Command, Option } from "commander";
import { coppiceCommand } from "../base/command-line.js";

export interface TypedWord {
  text: string;
  /** A `value` belongs to the flag before it. `passed-on` is `--`, and the words for another program. */
  role: "command" | "operand" | "flag" | "value" | "passed-on";
  /** The command that reads the word. */
  command: Command;
  /** Of a flag and its value. Undefined if the command has no such flag. */
  option?: Option | undefined;
}

export const subcommandNamed = (command: Command, name: string): Command | undefined =>
  command.commands.find((other) => [other.name(), ...other.aliases()].includes(name));

/** Also finds the flag of `--base=main` and `-j4`. */
function optionOf(command: Command, text: string): Option | undefined {
  const name = text.startsWith("--") ? text.split("=")[0] : text.slice(0, 2);
  return command.options.find(({ short, long }) => name === short || name === long);
}

function isValueOf({ role, text: flag, option }: TypedWord, text: string): boolean {
  if (role !== "flag" || !option || (flag !== option.short && flag !== option.long)) return false;
  return option.required || (option.optional && !text.startsWith("-"));
}

export function readTypedWords(program: Command, args: readonly string[]): TypedWord[] {
  const words: TypedWord[] = [];
  let command = program;
  for (const text of args) {
    const last = words.at(-1);
    const subcommand = words.some(({ role }) => role === "operand") ? undefined : subcommandNamed(command, text);
    if (last && isValueOf(last, text)) words.push({ ...last, text, role: "value" });
    else if (text === "--" || last?.role === "passed-on") words.push({ text, role: "passed-on", command });
    else if (/^-./.test(text)) words.push({ text, role: "flag", command, option: optionOf(command, text) });
    else
      words.push({
        text,
        role: subcommand || (text === "help" && command.commands[0]) ? "command" : "operand",
        command,
      });
    if (subcommand && words.at(-1)?.role === "command") command = subcommand;
  }
  return words;
}

export function usageHint(words: readonly TypedWord[]): string {
  const names = words.filter(({ role, text }) => role === "command" && text !== "help").map(({ text }) => text);
  return `See the usage: ${coppiceCommand([...names, "--help"])}`;
}

/** What takes a word's place: other words, or none. Undefined keeps it. */
export type Correction = (word: TypedWord) => readonly string[] | undefined;

/** A hint that ends with the user's own command, corrected. `lead` says what the correction does. */
export function correctedHint(words: readonly TypedWord[], lead: string, correct: Correction): string {
  // Hints end up in logs, so a URL with a password is not repeated.
  if (words.some(({ text }) => /:\/\/[^/]*:.*@/.test(text))) return usageHint(words);
  // `-C` goes first, where hint-directory.ts looks for it.
  const isDirectory = ({ option }: TypedWord): boolean => option?.short === "-C";
  const directory = words
    .filter(isDirectory)
    .flatMap(({ text, role }) => (role === "flag" && text !== "-C" ? ["-C", text.slice(2)] : text));
  const others = words.filter((word) => !isDirectory(word)).flatMap((word) => correct(word) ?? word.text);
  return `${lead}: ${coppiceCommand([...directory, ...others])}`;
}

/** How a program reads its options. */
export interface OptionSyntax {
  /** The short options that take a value. */
  short?: string;
  /** The long options that take a value. */
  long?: readonly string[];
  /** The first operand ends the options, as for a program that runs another. */
  stopAtOperand?: boolean;
}

export interface Arguments {
  /** With their dashes, and clusters taken apart. */
  options: { name: string; value?: string | undefined }[];
  operands: string[];
  /** The values of an option, by any of its names. Long ones match when abbreviated, as git and GNU tools allow. */
  values(...names: string[]): string[];
  has(...names: string[]): boolean;
}

const matchesOption = (given: string, name: string): boolean =>
  given === name || (given.startsWith("--") && name.startsWith(given));

/** Reads another program's arguments. Unlike `parseArgs`, it knows abbreviations, and need not know every option. */
export function readArguments(
  args: readonly string[],
  { short = "", long = [], stopAtOperand }: OptionSyntax = {},
): Arguments {
  const options: Arguments["options"] = [];
  let operands: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? "";
    const ends = arg === "--" || arg === "--end-of-options";
    if (ends || (stopAtOperand && !arg.startsWith("-"))) {
      operands = operands.concat(args.slice(ends ? at + 1 : at));
      break;
    }
    if (!arg.startsWith("-")) operands.push(arg);
    else if (arg.startsWith("--")) {
      const [, name = arg, attached] = /^(--[^=]+)=(.*)$/s.exec(arg) ?? [];
      options.push({
        name,
        value: attached ?? (long.some((known) => matchesOption(name, known)) ? args[++at] : undefined),
      });
    } else {
      for (const [index, letter] of arg.slice(1).split("").entries()) {
        const value = short.includes(letter) ? arg.slice(index + 2) || (args[++at] ?? "") : undefined;
        options.push({ name: `-${letter}`, value });
        if (value !== undefined) break;
      }
    }
  }
  const values = (...names: string[]): string[] =>
    options.filter(({ name }) => names.some((known) => matchesOption(name, known))).map(({ value }) => value ?? "");
  return { options, operands, values, has: (...names) => values(...names).length > 0 };
}

// Loaded only on a terminal. Questions go to stderr, since stdout is for the result.
import * as clack from "@clack/prompts";
import { CoppiceError } from "../base/errors.js";
import { printable } from "../base/text.js";
import type { Invocation } from "./invocation.js";

export interface Choice<T extends string> {
  value: T;
  label: string;
  hint?: string | undefined;
  disabled?: boolean;
  /** A search finds it by this too, since its label may be cut short. */
  keyword?: string;
}

function unlessCancelled<T>(answer: T): Exclude<T, symbol> {
  if (!clack.isCancel(answer)) return answer as Exclude<T, symbol>;
  throw new CoppiceError("interrupted", "Cancelled.", "Nothing was changed.");
}

const promptOptions = (invocation: Invocation, message: string): { message: string } & clack.CommonOptions => ({
  message: printable(message),
  output: process.stderr,
  signal: invocation.options.signal,
});

const toClackOptions = (choices: readonly Choice<string>[]): clack.Option<string>[] =>
  choices.map(({ label, hint, ...rest }) => ({ ...rest, label: printable(label), hint: hint && printable(hint) }));

export async function choose<T extends string>(
  invocation: Invocation,
  message: string,
  choices: Choice<T>[],
): Promise<T> {
  return unlessCancelled(
    await clack.select({ ...promptOptions(invocation, message), options: toClackOptions(choices) }),
  ) as T;
}

/** A list that narrows as the user types. */
export async function search(invocation: Invocation, message: string, choices: Choice<string>[]): Promise<string> {
  const keywords = new Map(choices.map(({ value, keyword = "" }) => [value, keyword]));
  const answer = await clack.autocomplete({
    ...promptOptions(invocation, message),
    options: toClackOptions(choices),
    filter: (typed, { value, label }) => `${label} ${keywords.get(value)}`.toLowerCase().includes(typed.toLowerCase()),
    validate: (value) => (value ? undefined : "Nothing matches."),
  });
  return unlessCancelled(answer);
}

export async function askYesOrNo(invocation: Invocation, message: string): Promise<boolean> {
  return unlessCancelled(await clack.confirm({ ...promptOptions(invocation, message), initialValue: false }));
}

export async function askForText(invocation: Invocation, message: string): Promise<string> {
  return unlessCancelled(await clack.text(promptOptions(invocation, message))) ?? "";
}

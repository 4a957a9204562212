// Loaded only on a terminal. Questions go to stderr, since stdout is for the result.
import * as clack from "@clack/prompts";
import { CoppiceError, printable } from "../index.js";
import type { Session } from "./invocation.js";

export interface Choice<T extends string> {
  value: T;
  label: string;
  hint?: string | undefined;
  disabled?: boolean;
  /** A search finds it by this too, since its label may be cut short. */
  keyword?: string;
}

function answered<T>(answer: T): Exclude<T, symbol> {
  if (!clack.isCancel(answer)) return answer as Exclude<T, symbol>;
  throw new CoppiceError("interrupted", "Cancelled.", "Nothing was changed.");
}

const asking = (session: Session, message: string): { message: string } & clack.CommonOptions => ({
  message: printable(message),
  output: process.stderr,
  signal: session.options.signal,
});

const shown = (choices: readonly Choice<string>[]): clack.Option<string>[] =>
  choices.map(({ label, hint, ...rest }) => ({ ...rest, label: printable(label), hint: hint && printable(hint) }));

export async function choose<T extends string>(session: Session, message: string, choices: Choice<T>[]): Promise<T> {
  return answered(await clack.select({ ...asking(session, message), options: shown(choices) })) as T;
}

/** A list that narrows as the user types. */
export async function search(session: Session, message: string, choices: Choice<string>[]): Promise<string> {
  const keywords = new Map(choices.map(({ value, keyword = "" }) => [value, keyword]));
  const answer = await clack.autocomplete({
    ...asking(session, message),
    options: shown(choices),
    filter: (typed, { value, label }) => `${label} ${keywords.get(value)}`.toLowerCase().includes(typed.toLowerCase()),
    validate: (value) => (value ? undefined : "Nothing matches."),
  });
  return answered(answer);
}

export async function agrees(session: Session, message: string): Promise<boolean> {
  return answered(await clack.confirm({ ...asking(session, message), initialValue: false }));
}

export async function typed(session: Session, message: string): Promise<string> {
  return answered(await clack.text(asking(session, message))) ?? "";
}

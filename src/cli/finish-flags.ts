// Most flags of `finish` belong to one outcome: the one whose heading they have in the help.
import { CoppiceError } from "../base/errors.js";
import type { FinishOptions } from "../commands/finish/finish.js";
import type { FinishOutcome } from "../commands/finish/options.js";
import type { Invocation } from "./invocation.js";
import type { TypedWord } from "./typed-words.js";

export type FinishFlags = Partial<FinishOptions & Record<FinishOutcome | "yes", boolean>>;

export const OUTCOME_HEADINGS: Record<FinishOutcome, string> = {
  merge: "Merge:",
  pr: "Pull request:",
  keep: "Keep:",
  discard: "Discard:",
};

const OUTCOMES = Object.keys(OUTCOME_HEADINGS) as FinishOutcome[];

/** The outcome that a flag, or a flag's value, belongs to. */
export const outcomeFromFlags = ({ option }: TypedWord): FinishOutcome | undefined =>
  OUTCOMES.find((outcome) => OUTCOME_HEADINGS[outcome] === option?.helpGroupHeading);

/** The outcome that the flags name, if any. Throws if they name two, or hold a flag of another. */
export function chosenOutcome(flags: FinishFlags, invocation: Invocation): FinishOutcome | undefined {
  const [outcome, second] = OUTCOMES.filter((name) => flags[name]);
  if (!outcome) return undefined;
  if (second) {
    // Dropping only one of the two would choose for the user, with a hint that lands or discards work.
    const hint = invocation.correctedHint("To see the choices", (word) => (outcomeFromFlags(word) ? [] : undefined));
    throw new CoppiceError("usage", `Choose one outcome, not both --${outcome} and --${second}.`, hint);
  }
  const namesTheCommit = ({ option }: TypedWord): boolean =>
    outcome === "pr" && flags.commit === true && option?.long === "--message";
  const isStray = (word: TypedWord): boolean =>
    (outcomeFromFlags(word) ?? outcome) !== outcome && !namesTheCommit(word);
  const stray = invocation.words.find(isStray);
  if (!stray) return outcome;
  throw new CoppiceError(
    "usage",
    `${stray.option?.long} goes with --${outcomeFromFlags(stray)}, not with --${outcome}.`,
    invocation.correctedHint("Leave that out", (word) => (isStray(word) ? [] : undefined)),
  );
}

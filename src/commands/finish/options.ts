import type { Flags } from "../../base/command-line.js";
import { coppiceCommand } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import type { CommonOptions } from "../../base/events.js";
import { warn } from "../../base/events.js";
import { type ResolveOptions, resolveFlags, warnOfUnusedResolveOptions } from "../resolve/options.js";

export interface FinishStateOptions extends CommonOptions {
  /** A path, a directory name, or a branch with or without a worktree. Default: the worktree around `cwd`. */
  worktree?: string | undefined;
  /** Default: the base that the branch was started from. */
  base?: string | undefined;
  /** Default: true. */
  fetch?: boolean | undefined;
}

export interface MergeOptions extends ResolveOptions {
  /** Of the squash, and of what `commit` commits. Default: made from the branch's commits. */
  message?: string | undefined;
  /** A command that must pass on the merged result. Default: the config's `verify`; empty runs none. */
  verify?: string | undefined;
  /** Push the base afterwards, never with force. */
  push?: boolean | undefined;
  /** Without `resolve`, this is asked whether an agent should get a conflict in these files. */
  offerResolve?: ((files: string[]) => Promise<boolean>) | undefined;
}

export interface PullRequestOptions {
  draft?: boolean | undefined;
  /** Default: the first commit's subject. */
  title?: string | undefined;
  /** Default: what the commits say, then the repository's template. */
  body?: string | undefined;
  /** Rebase onto the base first. The push then replaces the remote branch, unless that has commits never seen here. */
  rebase?: boolean | undefined;
}

export interface DiscardOptions {
  /** The branch's name, as the user typed it. */
  confirm?: string | undefined;
  /** The same again, to delete the remote branch too. */
  confirmRemote?: string | undefined;
}

export type FinishOutcome = "merge" | "pr" | "keep" | "discard";

/** All that a user can choose on the command line. */
export interface FinishChoices extends FinishStateOptions, MergeOptions, PullRequestOptions, DiscardOptions {
  outcome?: FinishOutcome | undefined;
  /** After a merge or a pull request of one of several attempts, stop and discard the others. */
  discardOthers?: boolean | undefined;
  /** Before a merge or a pull request, commit what is uncommitted. */
  commit?: boolean | undefined;
}

/** The options that mean something only with one outcome, as flags. */
function flagsByOutcome(choices: FinishChoices): Record<FinishOutcome, Flags> {
  const { message, verify, push, draft, title, body, rebase, confirm, confirmRemote } = choices;
  return {
    merge: {
      "--message": message,
      "--verify": verify,
      "--push": push,
      "--no-push": push === false,
      ...resolveFlags(choices),
    },
    pr: {
      ...(choices.commit && { "--message": message }),
      "--draft": draft,
      "--title": title,
      "--body": body,
      "--rebase": rebase,
    },
    keep: {},
    discard: { "--confirm": confirm, "--confirm-remote": confirmRemote },
  };
}

const takesWork = ({ outcome }: FinishChoices): boolean => outcome === "merge" || outcome === "pr";

export const discardsOthers = (choices: FinishChoices): boolean => choices.discardOthers === true && takesWork(choices);

export const commitsFirst = (choices: FinishChoices): boolean => choices.commit === true && takesWork(choices);

/** The command that finishes the worktree `name` with these choices, for a hint. */
export function finishCommand(name: string, choices: FinishChoices): string {
  const { outcome, base, fetch } = choices;
  const own = outcome && { [`--${outcome}`]: true, ...flagsByOutcome(choices)[outcome] };
  return coppiceCommand(["finish", name], {
    ...own,
    "--commit": commitsFirst(choices),
    "--discard-others": discardsOthers(choices),
    "--base": base,
    "--no-fetch": fetch === false,
  });
}

export function requireMessage(message: string, name: string, choices: FinishChoices): void {
  if (message.trim()) return;
  const hint = `Give one, or take the default: ${finishCommand(name, { ...choices, message: undefined })}`;
  throw new CoppiceError("usage", "The commit message is empty.", hint);
}

/** Warns of the options that belong to another outcome than the chosen one. */
export function warnOfUnusedFinishOptions(choices: FinishChoices & { outcome: FinishOutcome }): void {
  const byOutcome = flagsByOutcome(choices);
  for (const [outcome, flags] of Object.entries(byOutcome)) {
    const given = Object.keys(flags).filter((flag) => flags[flag] !== undefined && flags[flag] !== false);
    for (const flag of given.filter((flag) => !(flag in byOutcome[choices.outcome])))
      warn(choices, `${flag} has no effect: it goes with --${outcome}, not with --${choices.outcome}.`);
  }
  for (const [flag, given] of Object.entries({ "--commit": choices.commit, "--discard-others": choices.discardOthers }))
    if (given && !takesWork(choices))
      warn(choices, `${flag} has no effect: it goes with --merge or --pr, not with --${choices.outcome}.`);
  if (choices.outcome === "merge" && !choices.offerResolve) warnOfUnusedResolveOptions(choices);
  if (choices.outcome === "keep" && choices.base !== undefined)
    warn(choices, "--base has no effect with --keep: the worktree stays until it lands on its own base.");
}

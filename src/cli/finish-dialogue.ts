import { plural, someOf } from "../base/text.js";
import { commitMessage, obstacleAfterCommit } from "../commands/finish/commit.js";
import type { FinishOptions } from "../commands/finish/finish.js";
import type { FinishOutcome } from "../commands/finish/options.js";
import { editMessage, showDiff } from "../commands/finish/review.js";
import type { FinishState } from "../commands/finish/state.js";
import { diff } from "../commands/review/diff.js";
import { diffPatch } from "../commands/review/patch.js";
import type { Invocation } from "./invocation.js";
import { printToStderr, styled } from "./output.js";
import { page } from "./pager.js";
import { askForText, askYesOrNo, type Choice, choose } from "./prompts.js";
import { hasNothingToMerge, whatGoes } from "./views/finish.js";
import { patchForTerminal, statLines } from "./views/review.js";

type Answers = Partial<FinishOptions>;

function askOutcome(invocation: Invocation, state: FinishState): Promise<FinishOutcome> {
  const { base, name, path } = state;
  const landed = hasNothingToMerge(state);
  const obstacle = obstacleAfterCommit(state);
  const blocked = obstacle && { disabled: true, hint: obstacle.message };
  const merge: Choice<FinishOutcome> = landed
    ? { value: "merge", label: "Remove it", hint: `${base} has all of its work` }
    : { value: "merge", label: `Merge into ${base}`, hint: `squash, then remove the ${path ? "worktree" : "branch"}` };
  const unpublishable = state.remote ? landed && "nothing to propose" : "there is no remote";
  return choose(invocation, `How should ${name} end?`, [
    { ...merge, ...blocked },
    {
      value: "pr",
      label: "Open a pull request",
      hint: unpublishable || `the ${path ? "worktree" : "branch"} stays`,
      disabled: Boolean(unpublishable),
      ...blocked,
    },
    { value: "keep", label: "Keep it", hint: "sweep leaves it until it lands" },
    { value: "discard", label: "Discard it", hint: "coppice restore undoes that" },
  ]);
}

/** Git's own diff knows only the commits. With uncommitted work, this shows what `coppice diff` does. */
async function showWork(invocation: Invocation, state: FinishState, stat: boolean): Promise<void> {
  const options = { ...invocation.options, worktree: state.path, stat };
  if (state.uncommitted.length === 0) await showDiff(state, options);
  else if (stat) printToStderr(...statLines(await diff(options), process.stderr.columns || Infinity));
  else await page(patchForTerminal((await diffPatch(options)).patch), state.path, invocation.options);
}

async function review(invocation: Invocation, state: FinishState, question: string, first: string): Promise<string> {
  for (let message = first; ; ) {
    printToStderr("", ...message.split("\n").map((line) => styled("cyan", `  ${line}`)));
    const step = await choose(invocation, question, [
      { value: "yes", label: "Yes" },
      { value: "edit", label: "Edit the message" },
      { value: "diff", label: "Read the whole diff" },
    ]);
    if (step === "yes") return message;
    if (step === "diff") await showWork(invocation, state, false);
    else message = (await editMessage(message, invocation.options)) || message;
  }
}

async function askMerge(invocation: Invocation, state: FinishState, given: Answers): Promise<Answers> {
  if (hasNothingToMerge(state)) return {};
  await showWork(invocation, state, true);
  const message =
    given.message ??
    (await review(invocation, state, `Squash onto ${state.landsOn} with this message?`, state.message));
  const question = `Push ${state.landsOn} to ${state.landingRemote} afterwards?`;
  return { message, push: given.push ?? (state.landingRemote !== null && (await askYesOrNo(invocation, question))) };
}

async function askPullRequest(invocation: Invocation, state: FinishState, given: Answers): Promise<Answers> {
  const { base, behind, landed, path, uncommitted } = state;
  const answers: Answers = {};
  if (uncommitted.length > 0 && given.message === undefined)
    answers.message = await review(invocation, state, "Commit with this message?", commitMessage(state, given));
  if (behind > 0 && path && (!landed || uncommitted.length > 0) && given.rebase === undefined)
    answers.rebase = await askYesOrNo(invocation, `${base} has moved on by ${plural(behind, "commit")}. Rebase first?`);
  return answers;
}

async function askDiscard(invocation: Invocation, state: FinishState, given: Answers): Promise<Answers> {
  if (given.confirm !== undefined) return {};
  const { name, remoteBranch } = state;
  const confirm = (await askForText(invocation, `${whatGoes(state)} Type ${name} to discard it:`)).trim();
  if (confirm !== name || !remoteBranch || given.confirmRemote !== undefined) return { confirm };
  const again = await askForText(invocation, `Type ${name} again to delete ${remoteBranch} too, or leave it empty:`);
  return { confirm, confirmRemote: again.trim() || undefined };
}

/** The one question that can come later, since only the merge shows whether there is a conflict. */
export function resolveOffer(invocation: Invocation, { name, base }: FinishState): FinishOptions["offerResolve"] {
  return (files) => askYesOrNo(invocation, `${name} conflicts with ${base} in ${someOf(files)}. Give it to an agent?`);
}

/** Asks whatever the flags have left open. Every question comes before the first change. */
export async function askFinish(
  invocation: Invocation,
  state: FinishState,
  given: Answers,
): Promise<Answers & { outcome: FinishOutcome }> {
  const outcome = given.outcome ?? (await askOutcome(invocation, state));
  if (outcome === "discard") return { outcome, ...(await askDiscard(invocation, state, given)) };
  if (outcome === "keep" || obstacleAfterCommit(state)) return { outcome };
  const { uncommitted } = state;
  const commit =
    given.commit ?? (uncommitted.length > 0 && (await askYesOrNo(invocation, `Commit ${someOf(uncommitted)} first?`)));
  // `finish` itself refuses the uncommitted work then, and says how to go on.
  if (uncommitted.length > 0 && !commit) return { outcome };
  const ask = outcome === "merge" ? askMerge : askPullRequest;
  return { outcome, commit, ...(await ask(invocation, state, { ...given, outcome })) };
}

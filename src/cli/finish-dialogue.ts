import {
  editMessage,
  type FinishOptions,
  type FinishOutcome,
  type FinishState,
  finishObstacle,
  plural,
  showDiff,
} from "../index.js";
import { styled, tell } from "./output.js";
import { agrees, type Choice, choose, typed } from "./prompts.js";
import type { Session } from "./invocation.js";

type Answers = Partial<FinishOptions>;

function askOutcome(session: Session, state: FinishState): Promise<FinishOutcome> {
  const { base, name, landed } = state;
  const blocked = finishObstacle(state) && { disabled: true, hint: "needs a clean worktree on a branch of its own" };
  const merge: Choice<FinishOutcome> = landed
    ? { value: "merge", label: "Remove it", hint: `${base} has all of its work` }
    : { value: "merge", label: `Merge into ${base}`, hint: "squash, then remove the worktree" };
  const unpublishable = state.remote ? landed && "nothing to propose" : "there is no remote";
  return choose(session, `How should ${name} end?`, [
    { ...merge, ...blocked },
    {
      value: "pr",
      label: "Open a pull request",
      hint: unpublishable || "the worktree stays",
      disabled: Boolean(unpublishable),
      ...blocked,
    },
    { value: "keep", label: "Keep it", hint: "sweep leaves it until it lands" },
    { value: "discard", label: "Discard it", hint: "coppice restore undoes that" },
  ]);
}

async function review(session: Session, state: FinishState): Promise<string> {
  for (let { message } = state; ; ) {
    tell("", ...message.split("\n").map((line) => styled("cyan", `  ${line}`)));
    const step = await choose(session, `Squash onto ${state.base} with this message?`, [
      { value: "merge", label: "Yes" },
      { value: "edit", label: "Edit the message" },
      { value: "diff", label: "Read the whole diff" },
    ]);
    if (step === "merge") return message;
    if (step === "diff") await showDiff(state, session.options);
    else message = (await editMessage(message, session.options)) || message;
  }
}

async function askMerge(session: Session, state: FinishState, given: Answers): Promise<Answers> {
  if (state.landed) return {};
  await showDiff(state, { ...session.options, stat: true });
  const message = given.message ?? (await review(session, state));
  const question = `Push ${state.base} to ${state.remote} afterwards?`;
  return { message, push: given.push ?? (state.remote !== null && (await agrees(session, question))) };
}

async function askRebase(session: Session, { base, behind, landed }: FinishState, given: Answers): Promise<Answers> {
  if (behind === 0 || landed || given.rebase !== undefined) return {};
  return { rebase: await agrees(session, `${base} has moved on by ${plural(behind, "commit")}. Rebase first?`) };
}

async function askDiscard(session: Session, state: FinishState, given: Answers): Promise<Answers> {
  if (given.confirm !== undefined) return {};
  const { name, commits, uncommitted, remoteBranch } = state;
  const goes = `${plural(commits.length, "commit")} and ${plural(uncommitted.length, "uncommitted path")} will go.`;
  const confirm = (await typed(session, `${goes} Type ${name} to discard it:`)).trim();
  if (confirm !== name || !remoteBranch || given.confirmRemote !== undefined) return { confirm };
  const again = await typed(session, `Type ${name} again to delete ${remoteBranch} too, or leave it empty:`);
  return { confirm, confirmRemote: again.trim() || undefined };
}

/** Asks whatever the flags have left open. Every question comes before the first change. */
export async function askFinish(
  session: Session,
  state: FinishState,
  given: Answers,
): Promise<Answers & { outcome: FinishOutcome }> {
  const outcome = given.outcome ?? (await askOutcome(session, state));
  if (outcome === "discard") return { outcome, ...(await askDiscard(session, state, given)) };
  if (outcome === "keep" || finishObstacle(state)) return { outcome };
  return { outcome, ...(await (outcome === "merge" ? askMerge : askRebase)(session, state, given)) };
}

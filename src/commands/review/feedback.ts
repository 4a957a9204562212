// `send --from-pr`: asks the forge what stands between a worktree's pull request and its merge, and tells the agent.

import { coppiceCommand } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { requireForge } from "../../forge/find.js";
import { busyBranch } from "../../git/paused.js";
import { branchRef, readRefs } from "../../git/refs.js";
import { defaultBaseName } from "../../repo/bases.js";
import { forgePlace } from "../../repo/forge.js";
import { withProject } from "../../repo/project.js";
import { agentsIn } from "../../sessions/status.js";
import { bottomsOf } from "../../stacks/bottoms.js";
import { type LocateOptions, requirePresent } from "../locate.js";
import { type SendResult, send } from "../sessions/send.js";
import { type WorktreeAgent, withAgent } from "../sessions/worktree.js";
import { type FeedbackMessage, feedbackMessage } from "./feedback-message.js";

export interface FeedbackResult extends WorktreeAgent, FeedbackMessage {
  pullRequest: { number: number; url: string };
}

export interface SendFeedbackOptions extends LocateOptions {
  /** Words of your own, which go before the feedback. */
  text?: string | undefined;
  /** As for `send`. */
  force?: boolean | undefined;
}

export type SendFeedbackResult = FeedbackResult & SendResult;

/** The message that `sendFeedback` would give the worktree's agent. It sends nothing. */
export function readFeedback(options: LocateOptions = {}): Promise<FeedbackResult> {
  return withProject(options, async (project) => {
    const worktree = await requirePresent(project, options.worktree);
    const branch = worktree.branch ?? busyBranch(worktree.gitDir);
    if (!branch) {
      const message = `${worktree.path} is on no branch, so it has no pull request.`;
      throw new CoppiceError("usage", message, "See which have one: coppice list --fetch");
    }
    const refs = await readRefs(project);
    const bottoms = await bottomsOf(project, refs, [branch], await defaultBaseName(project, refs));
    const forge = await requireForge(await forgePlace(project, { remote: bottoms.get(branch)?.remoteName, branch }));
    const request = await forge.findPullRequest(branch);
    if (!request) {
      const hint = `Open one: ${coppiceCommand(["finish", branch, "--pr"])}`;
      throw new CoppiceError("forge-failed", `${branch} has no open ${forge.noun} on ${forge.name}.`, hint);
    }
    const { number, url, head } = request;
    const otherCommit = head === refs.get(branchRef(branch)) ? undefined : head;
    const feedback = feedbackMessage(await forge.feedback(number), { name: `${forge.noun} #${number}`, otherCommit });
    const [agents] = await agentsIn(project, [worktree]);
    return { ...withAgent(worktree, agents?.[0]), pullRequest: { number, url }, ...feedback };
  });
}

/**
 * Gives the worktree's agent its pull request's failed checks and collaborators' open review comments, as one message.
 * If there are none, nothing is sent and `message` is null.
 */
export async function sendFeedback(options: SendFeedbackOptions = {}): Promise<SendFeedbackResult> {
  const feedback = await readFeedback(options);
  if (feedback.message === null) {
    if (options.text) warn(options, "Your text was not sent, since there is no feedback to go with it.");
    return { ...feedback, resumed: false };
  }
  const message = options.text ? `${options.text}\n\n${feedback.message}` : feedback.message;
  const sent = await send({ ...options, worktree: feedback.path, text: message, command: false });
  return { ...feedback, ...sent, message };
}

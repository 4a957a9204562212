import { nameOfWorktree } from "../../base/command-line.js";
import { plural } from "../../base/text.js";
import type { FeedbackResult } from "../../commands/review/feedback.js";
import { feedbackInWords } from "../../commands/review/feedback-message.js";
import { type Line, styled } from "../output.js";

export function leftOutLines({ leftOut: { byOthers, tooMany }, pullRequest }: FeedbackResult): Line[] {
  const parts = [
    ...(byOthers > 0 ? [`${plural(byOthers, "comment")} by people who are not collaborators`] : []),
    ...(tooMany > 0 ? [`${tooMany} more for lack of room`] : []),
  ];
  return parts.length > 0 ? [styled("yellow", `Left out ${parts.join(", and ")}: ${pullRequest.url}`)] : [];
}

/** What was sent, or that there was nothing to send. */
export function feedbackLines(result: FeedbackResult): Line[] {
  const request = `#${result.pullRequest.number}`;
  const outcome =
    result.message === null
      ? `Nothing to send: ${request} has no failed check, and no open review comment by a collaborator.`
      : `Sent ${feedbackInWords(result)} of ${request} to ${nameOfWorktree(result)}.`;
  return [outcome, ...leftOutLines(result)];
}

import { styled } from "../../cli/output.js";
import type { Board } from "../board.js";
import type { Row } from "../rows.js";

/** The message that is sent is the one that was read for the question, whatever has been written on the forge since. */
export function askToSendFeedback(board: Board, { name }: Row, worktree: string): void {
  const read = async (): Promise<() => void> => {
    const [{ readFeedback }, { feedbackLines, leftOutLines }, { send }] = await Promise.all([
      import("../../commands/review/feedback.js"),
      import("../../cli/views/feedback.js"),
      import("../../commands/sessions/send.js"),
    ]);
    const feedback = await readFeedback({ ...board.options, worktree });
    const { message, pullRequest } = feedback;
    if (message === null) return () => board.tell(...feedbackLines(feedback));
    const quotation = message.split("\n").filter((line) => line.startsWith("> "));
    const lines = [...leftOutLines(feedback), ...quotation.map((line) => styled("dim", line))];
    const deliver = (): void =>
      board.act(`Sending to ${name}`, async (options) => {
        await send({ ...options, worktree, text: message });
        return feedbackLines(feedback);
      });
    return () => board.confirm(`Send the feedback on #${pullRequest.number} to ${name}?`, lines, deliver);
  };
  void board.load(`Feedback for ${name}`, read, (show) => show());
}

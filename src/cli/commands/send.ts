import type { Command } from "commander";
import { nameOfWorktree } from "../../base/command-line.js";
import { interrupted } from "../../base/errors.js";
import { WORKTREE_HELP } from "../arguments.js";
import type { Invocation } from "../invocation.js";
import { printToStderr, styled } from "../output.js";

interface Flags {
  command?: boolean;
  force?: boolean;
  fromPr?: boolean;
}

/** Stdin as text. It stops once it has more than `limit` bytes, which the library then refuses. */
async function readMessage(limit: number, signal: AbortSignal | undefined): Promise<string> {
  if (process.stdin.isTTY) printToStderr(styled("dim", "Type the message, then press Ctrl-D on a line of its own."));
  signal?.addEventListener("abort", () => process.stdin.destroy(interrupted()));
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > limit) break;
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

export function addSend(program: Command, invocation: Invocation): void {
  program
    .command("send")
    .summary("give a worktree's agent a message")
    .description(
      "Give a worktree's agent one message. If none is running, resume its conversation with it. While a dialog is open, nothing is typed.",
    )
    .argument("<worktree>", WORKTREE_HELP)
    .argument("[text]", "the message (default: stdin); with --from-pr, words to go before it")
    .option(
      "--from-pr",
      "send its pull request's failed checks and collaborators' open review comments, as quoted text",
    )
    .option("--command", "let the agent take it for one of its own commands, such as /compact")
    .option("--force", "type it although the agent shows a screen that coppice does not know")
    .action(async (worktree: string, given: string | undefined, { fromPr, ...flags }: Flags) => {
      if (fromPr) {
        if (flags.command) invocation.warn("--command has no effect with --from-pr.");
        const { sendFeedback } = await import("../../commands/review/feedback.js");
        const { feedbackLines } = await import("../views/feedback.js");
        const result = await sendFeedback({ ...invocation.options, worktree, text: given, force: flags.force });
        return invocation.result(result, feedbackLines);
      }
      const { LONGEST_MESSAGE_BYTES, send } = await import("../../commands/sessions/send.js");
      const { options } = invocation;
      const text = given ?? (await readMessage(LONGEST_MESSAGE_BYTES, options.signal));
      invocation.result(await send({ ...flags, ...options, worktree, text }), (result) => [
        `${result.resumed ? "Resumed the conversation in" : "Sent to"} ${nameOfWorktree(result)}.`,
      ]);
    });
}

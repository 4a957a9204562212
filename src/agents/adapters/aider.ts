import { type Adapter, failureFromStatus, type OutputUpdate } from "../adapter.js";
import { limitInError } from "../limits.js";

/** Reads one of aider's token counts, which are rounded: `950`, `2.3k`. */
function tokens(figure = ""): number {
  return Math.round(Number.parseFloat(figure) * (figure.endsWith("k") ? 1000 : 1));
}

/**
 * aider exits with 0 whatever happened, so its text must be read. A line of token counts follows each answer and counts
 * as activity, which clears any error that the answer merely quoted.
 */
function readText(line: string): OutputUpdate | undefined {
  if (line.startsWith("The API provider is not able to authenticate you."))
    return { failure: failureFromStatus(401, line) };
  if (line.startsWith("The API provider has rate limited you.")) return { failure: failureFromStatus(429, line) };
  if (line.startsWith("The API provider's servers are down or overloaded."))
    return { failure: failureFromStatus(503, line) };
  if (line.startsWith("litellm.NotFoundError: ")) return { failure: failureFromStatus(404, line) };
  if (/^litellm\.\w+Error: /.test(line) && limitInError(line)) return { failure: { kind: "failed", message: line } };
  if (line.startsWith("Applied edit to ")) return { activity: line };
  const [, sent, received] = /^Tokens: (\d[\d.]*k?) sent,.* (\d[\d.]*k?) received\./.exec(line) ?? [];
  const cost = /^(?:Tokens: .*)?Cost: \$(\d+\.\d+)/.exec(line)?.[1];
  const costUsd = cost === undefined ? undefined : Number(cost);
  if (sent)
    return { activity: "answered", addedUsage: { inputTokens: tokens(sent), outputTokens: tokens(received), costUsd } };
  return cost === undefined ? undefined : { addedUsage: { costUsd } };
}

export const aider: Adapter = {
  program: "aider",
  homes: [{ variable: "HOME", usually: "", own: ".aider" }],
  reportsCost: true,
  install: "uv tool install aider-chat",
  login: "Set the key of your model's provider, such as ANTHROPIC_API_KEY or OPENAI_API_KEY.",
  // --yes-always agrees to edits, but never to a shell command.
  headless: () => [
    ...["--yes-always", "--no-auto-commits", "--no-dirty-commits", "--no-gitignore"],
    ...["--no-pretty", "--no-stream", "--no-check-update"],
  ],
  promptFile: "--message-file",
  workingFiles: /^\.aider\.(tags\.cache|chat\.history|input\.history)/,
  readText,
  // aider cannot stay open after a prompt: it answers, and exits.
  interactive: (prompt) => [`--message=${prompt}`],
  bypass: ["--yes-always"],
};

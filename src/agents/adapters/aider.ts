import { type Adapter, faultOf, type Reading } from "../adapter.js";

/** It rounds its counts: `950`, `2.3k`. */
function tokens(figure = ""): number {
  return Math.round(Number.parseFloat(figure) * (figure.endsWith("k") ? 1000 : 1));
}

/** It exits with 0 whatever happened. A bill follows each answer, and so clears any error that the answer quoted. */
function readText(line: string): Reading | undefined {
  if (line.startsWith("The API provider is not able to authenticate you.")) return { fault: faultOf(401, line) };
  if (line.startsWith("The API provider has rate limited you.")) return { fault: faultOf(429, line) };
  if (line.startsWith("The API provider's servers are down or overloaded.")) return { fault: faultOf(503, line) };
  if (line.startsWith("Applied edit to ")) return { activity: line };
  const [, sent, received] = /^Tokens: (\d[\d.]*k?) sent,.* (\d[\d.]*k?) received\./.exec(line) ?? [];
  const cost = /^(?:Tokens: .*)?Cost: \$(\d+\.\d+)/.exec(line)?.[1];
  const costUsd = cost === undefined ? undefined : Number(cost);
  if (sent)
    return { activity: "answered", spent: { inputTokens: tokens(sent), outputTokens: tokens(received), costUsd } };
  return cost === undefined ? undefined : { spent: { costUsd } };
}

export const aider: Adapter = {
  program: "aider",
  install: "uv tool install aider-chat",
  login: "Set the key of your model's provider, such as ANTHROPIC_API_KEY or OPENAI_API_KEY.",
  // --yes-always agrees to edits, but never to a shell command.
  headless: () => [
    ...["--yes-always", "--no-auto-commits", "--no-dirty-commits", "--no-gitignore"],
    ...["--no-pretty", "--no-stream", "--no-check-update"],
  ],
  promptFile: "--message-file",
  litter: /^\.aider\.(tags\.cache|chat\.history|input\.history)/,
  readText,
  // It cannot stay open after a prompt: it answers, and exits.
  interactive: (prompt) => [`--message=${prompt}`],
  bypass: ["--yes-always"],
};

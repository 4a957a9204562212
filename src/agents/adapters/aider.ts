import type { Adapter } from "../adapter.js";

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
  interactive: (prompt) => [`--message=${prompt}`],
  bypass: ["--yes-always"],
};

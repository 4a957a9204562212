interface Described {
  author: string;
  subject: string;
  body: string;
}

const AI_ATTRIBUTION =
  /^(co-authored-by:.*(@anthropic\.com|@openai\.com|@cursor\.com|@aider\.chat|@opencode\.ai|copilot|gemini|qwen|\[bot\]).*|\W*generated (with|by) \W?(claude|codex|cursor|gemini|opencode|copilot|qwen|droid|aider).*)$/gim;

/** One title and one body for a branch's commits, which come oldest first. */
export function summarise(commits: readonly Described[], fallback: string): { title: string; body: string } {
  const [first, second] = commits;
  const body = second ? commits.map(({ subject }) => `- ${subject}`).join("\n") : (first?.body ?? "");
  return { title: first?.subject || fallback, body };
}

export const withoutAiAttribution = (text: string): string => text.replace(AI_ATTRIBUTION, "").trim();

/** The squash is committed as the user, so other authors keep their credit in trailers. */
export function squashMessage(commits: readonly Described[], fallback: string, ownEmail: string | undefined): string {
  const { title, body } = summarise(commits, fallback);
  const others = [...new Set(commits.map(({ author }) => author))].filter(
    (author) => ownEmail && !author.toLowerCase().endsWith(`<${ownEmail.toLowerCase()}>`),
  );
  return [title, body, others.map((author) => `Co-authored-by: ${author}`).join("\n")].filter(Boolean).join("\n\n");
}

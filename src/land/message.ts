interface Described {
  author: string;
  subject: string;
  body: string;
}

const CO_AUTHOR = /^\s*co-authored-by:\s*(.*\S)\s*$/i;

/** The agents' own addresses. A whole domain would not do, because people work there too. */
const AI_ADDRESS =
  /<((no-?reply|claude|codex|cursoragent|agent|aider|opencode|amp)@(anthropic\.com|openai\.com|cursor\.com|aider\.chat|opencode\.ai|ampcode\.com)|(\d+\+)?(copilot|gemini-cli|gemini-code-assist|qwen-coder?)@[^>]*)>/i;

/** Names that no person has. A bare Claude or Gemini may be one, and is told by its address. */
const AI_NAME =
  /\[bot\]|^((github )?copilot|claude (code|opus|sonnet|haiku)|gemini[- ](cli|code assist|\d)|qwen|aider)\b|^gemini <(gemini|no-?reply)[^>]*@google\.com>/i;

const AI_NOTICE =
  /^\W*(generated (with|by)|made[- ]with:?) \W?(claude|codex|cursor|gemini|opencode|copilot|qwen|droid|aider)|^claude-session:/i;

/** `author` is `Name <email>`. */
const isAi = (author: string): boolean => AI_ADDRESS.test(author) || AI_NAME.test(author);

const coAuthorIn = (line: string): string | undefined => CO_AUTHOR.exec(line)?.[1];

const linesOf = (text: string): string[] => text.split(/\r?\n/);

/** The first of the items that have the same key. */
const distinctBy = <T>(items: readonly T[], key: (item: T) => string): T[] =>
  items.filter((item, at) => items.findIndex((other) => key(other) === key(item)) === at);

/**
 * One title and one body for a branch's commits, which come oldest first. A subject counts once, so that a commit which
 * `finish --commit` gave the branch's own message adds nothing to it.
 */
export function summarise(commits: readonly Described[], fallback: string): { title: string; body: string } {
  const subjects = [...new Set(commits.map(({ subject }) => subject))];
  const body = subjects.length > 1 ? subjects.map((subject) => `- ${subject}`).join("\n") : (commits[0]?.body ?? "");
  return { title: subjects[0] || fallback, body };
}

export function withoutAiAttribution(text: string): string {
  const lines = linesOf(text);
  const kept = lines.filter((line) => !AI_NOTICE.test(line) && !isAi(coAuthorIn(line) ?? ""));
  return (kept.length === lines.length ? text : kept.join("\n").replace(/\n{3,}/g, "\n\n")).trim();
}

const addressOf = (author: string): string => (/<(.*)>$/.exec(author)?.[1] || author).toLowerCase();

/** Git reads trailers only from a message's last paragraph, so new ones must join those that are there. */
const endsInTrailers = (body: string): boolean =>
  linesOf(body.split(/\n\s*\n/).at(-1) ?? "").every((line) => /^[\w-]+: /.test(line));

/** Ends the text with these trailers. */
export function withTrailers(text: string, trailers: readonly string[]): string {
  if (trailers.length === 0) return text;
  const body = text.trim();
  // A message's first paragraph is its subject, even if that reads like a trailer, as `fix: typo` does.
  const joins = /\n\s*\n/.test(body) && endsInTrailers(body);
  return [body, trailers.join("\n")].filter(Boolean).join(joins ? "\n" : "\n\n");
}

/** The squash is committed as the user, so other people keep their credit in trailers. Agents get none. */
export function squashMessage(commits: readonly Described[], fallback: string, ownEmail: string | undefined): string {
  const summary = summarise(commits, fallback);
  const body = withoutAiAttribution(summary.body);
  const coAuthorsIn = (text: string): string[] => linesOf(text).flatMap((line) => coAuthorIn(line) ?? []);
  const credited = [ownEmail?.toLowerCase(), ...coAuthorsIn(body).map(addressOf)];
  const people = commits.flatMap((commit) => [...(ownEmail ? [commit.author] : []), ...coAuthorsIn(commit.body)]);
  const trailers = distinctBy([...new Set(people)], addressOf)
    .filter((person) => !isAi(person) && !credited.includes(addressOf(person)))
    .map((person) => `Co-authored-by: ${person}`);
  return withTrailers([summary.title, body].filter(Boolean).join("\n\n"), trailers);
}

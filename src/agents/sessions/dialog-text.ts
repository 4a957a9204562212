const FIRST_CHOICE = /^\s*([›>●] +)?1\. /;

/** The paragraphs of a dialog that stand above its numbered choices, each as one line. */
export function paragraphsAboveChoices(lines: readonly string[]): string[] {
  const choices = lines.findLastIndex((line) => FIRST_CHOICE.test(line));
  return lines
    .slice(0, choices < 0 ? undefined : choices)
    .join("\n")
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.replace(/\s+/g, " ").trim())
    .filter(Boolean);
}

/** A dialog's text from its question on, or all of it if it asks none. */
export function fromQuestion(paragraphs: readonly string[]): string {
  const question = paragraphs.findIndex((paragraph) => /\w\?( |$)/.test(paragraph));
  return paragraphs.slice(Math.max(0, question)).join(" ");
}

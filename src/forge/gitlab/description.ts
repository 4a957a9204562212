// GitLab runs a line such as `/merge` or `/close` in a description or a comment as a quick action, in the user's name.
// Those texts come from commit messages and task files, which an agent may have written, so each such line is escaped.

import type { NewPullRequest } from "../forge.js";
import { entriesMatching, readFirstTemplate, soleOrDefault } from "../template-files.js";

/** What a template may do: sort the request and call people to it. A branch can edit its template, so no more. */
const SORTING_ACTIONS = new Set([
  ...["assign", "assign_reviewer", "reviewer", "request_review", "cc", "subscribe"],
  ...["label", "labels", "milestone", "draft"],
]);

/** Markdown shows `\/merge` as `/merge`. GitLab drops carriage returns before it looks for an action. */
export function withoutQuickActions(text: string, allowed?: ReadonlySet<string>): string {
  return text
    .replaceAll("\r", "")
    .replace(/^\/([\p{L}_]+)(?=\s|$)/gmu, (command, name: string) => (allowed?.has(name) ? command : `\\${command}`));
}

/** The text of `Default.md` in `.gitlab/merge_request_templates`, or of the only template there. */
export function templateFile(checkout: string): string | undefined {
  const folders = entriesMatching(`${checkout}/.gitlab`, /^merge_request_templates$/);
  return readFirstTemplate(checkout, folders.flatMap(soleOrDefault));
}

/** GitLab fills in a template's variables only on its web page. Those for commits go, as the summary stands above. */
function filledIn(template: string, { branch, base }: NewPullRequest): string {
  return template
    .replace(/%\{(all_commits|co_authored_by|first_(multiline_)?commit(_description)?)\}/g, "")
    .replace(/%\{(source|target)_branch\}/g, (_, side: string) => (side === "source" ? branch : base));
}

/** A request's body as GitLab is to get it. It may hold one of `templates`, below its summary and above its trailers. */
export function descriptionOf(request: NewPullRequest, templates: Iterable<string>): string {
  const { body } = request;
  // Only whole lines count, so that no action can be split between two of the parts below.
  const startOf = (lines: string): number => `\n${body}\n`.lastIndexOf(`\n${lines}\n`);
  // Adding trailers trims the body, and with it the template.
  const template = [...templates]
    .flatMap((text) => [text, text.trimEnd(), text.trim()])
    .find((text) => startOf(text) >= 0);
  if (!template) return withoutQuickActions(body);
  const start = startOf(template);
  return [
    withoutQuickActions(body.slice(0, start)),
    withoutQuickActions(filledIn(template, request), SORTING_ACTIONS),
    withoutQuickActions(body.slice(start + template.length)),
  ].join("");
}

// Every prompt opens with coppice's own words: agents take a leading `/` or `!` as a command.
import { stripVTControlCharacters } from "node:util";
import type { Task } from "../base/task.js";

interface Brief {
  task: Task;
  /** The project's standing rules. */
  rules: readonly string[];
}

const OUTPUT_LIMIT = 16_000;
/** For each other task of a conflict. The agent's own task is never cut. */
const INTENT_LIMIT = 4000;

const ground = `You are working unattended in a git worktree of your own, and nobody can answer questions.
Edit files in this directory only, and leave your changes in place: coppice commits and merges them.
Do not commit, push, stash or switch branches, and do not tick the task off in a task list.`;

function section(heading: string, body: string): string[] {
  return body.trim() === "" ? [] : [`## ${heading}\n\n${body}`];
}

function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

/** The end of some output, in a fence that it cannot close. */
function quoted(output: string): string {
  const end = stripVTControlCharacters(output.slice(-OUTPUT_LIMIT)).replaceAll("\0", "").trimEnd();
  const fence = "`".repeat(Math.max(2, ...(end.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}\n${end}\n${fence}`;
}

function compose(opening: string, { task, rules }: Brief, ...rest: string[]): string {
  const sections = [
    opening,
    `# Task: ${task.title}`,
    ...(task.description.trim() === "" ? [] : [task.description]),
    ...rest,
    ...section("Project rules", bullets(rules)),
    ...section("How to work", ground),
  ];
  return `${sections.join("\n\n")}\n`;
}

export function taskPrompt({ lastFailure, ...brief }: Brief & { lastFailure?: string | undefined }): string {
  const retry = lastFailure?.trim()
    ? `Its changes are gone, so start afresh. It ended with:\n\n${quoted(lastFailure)}`
    : "";
  return compose("Carry out this task.", brief, ...section("The last attempt failed", retry));
}

function intent({ title, description }: Task): string {
  const shown = description.length > INTENT_LIMIT ? `${description.slice(0, INTENT_LIMIT)}…` : description;
  return `### ${title}\n\n${shown}`.trimEnd();
}

export function resolvePrompt({
  files,
  others,
  ...brief
}: Brief & { files: readonly string[]; others: readonly Task[] }): string {
  const job = `${bullets(files)}

Edit each one so that it does what both sides meant, and remove every conflict marker.
Where one side deleted a file or it has no markers, decide whether it stays. Change nothing else.`;
  return compose(
    "The task below is done, but its changes conflict with work that landed meanwhile. Resolve the conflicts.",
    brief,
    ...section("What the other side was doing", others.map(intent).join("\n\n")),
    ...section("Files in conflict", job),
  );
}

export function fixPrompt({ command, output, ...brief }: Brief & { command: string; output: string }): string {
  const job = `${quoted(command)}

Its output ended with:

${quoted(output)}

Fix the cause, and keep both this task's work and the rest. Do not weaken or skip the check.`;
  return compose(
    "The task below is done, but the project's check fails once it is merged with the other work. Make it pass.",
    brief,
    ...section("The check that fails", job),
  );
}

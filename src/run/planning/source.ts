import { relative, resolve } from "node:path";
import { listIssues, type Place } from "../../forge/github.js";
import { git } from "../../git/git.js";
import { listWorktrees, worktreeAround } from "../../git/worktrees.js";
import type { Base } from "../../repo/bases.js";
import type { Project } from "../../repo/project.js";
import { CoppiceError } from "../../base/errors.js";
import type { Task } from "../../base/task.js";
import { printable, shellWord } from "../../base/text.js";
import { realPath } from "../../base/files.js";
import { type ListedTask, readTasks } from "../../tasks/read.js";
import type { RunOptions } from "../options.js";
import type { TaskSource } from "../state.js";

/** A description can be a megabyte, which is no commit message. */
const BODY_LIMIT = 4000;

export function sourceOf(project: Project, { github, label, tasks, format }: RunOptions): TaskSource {
  if (!github && label === undefined) return { kind: "file", path: resolve(project.cwd, tasks ?? "PRD.md"), format };
  if (github && tasks === undefined) return { kind: "github", repo: github === true ? undefined : github };
  const message = github
    ? "Give a task file or --github, not both."
    : "--label chooses among issues, so it needs --github.";
  throw new CoppiceError("usage", message, "coppice run --github --label <label>");
}

export async function pathInCheckout(project: Project, source: TaskSource): Promise<string | undefined> {
  if (source.kind !== "file") return undefined;
  const path = realPath(source.path);
  const checkout = worktreeAround(path, await listWorktrees(project));
  return checkout && relative(checkout.path, path);
}

/** The command that runs `source` with those of the flags that decide which tasks run, by whom, and where they land. */
export function commandFor(source: TaskSource, options: RunOptions): string {
  const flags = {
    "--label": options.label,
    "--base": options.base,
    "--skip-merge": options.skipMerge,
    "--pr": options.pr,
    "--draft": options.draft,
    "--agent": options.agent,
    "--agent-command": options.agentCommand,
    "--model": options.model,
    "--verify": options.verify,
  };
  const given = Object.entries(flags).flatMap(([flag, value]) =>
    value === true ? [flag] : value ? [flag, value] : [],
  );
  const list = source.kind === "file" ? [source.path] : ["--github", ...(source.repo ? [source.repo] : [])];
  const extra = options.agentArgs ? ["--", ...options.agentArgs] : [];
  return ["coppice", "run", ...list, ...given, ...extra].map(shellWord).join(" ");
}

export function forgePlace({ root, context }: Project, source: TaskSource): Place {
  return { cwd: root, context, repo: source.kind === "github" ? source.repo : undefined };
}

export function issueOf(source: TaskSource, { id }: Pick<Task, "id">): number | undefined {
  return source.kind === "github" ? Number(id.replace("issue-", "")) : undefined;
}

export async function readSource(
  project: Project,
  source: TaskSource,
  label: string | undefined,
): Promise<ListedTask[]> {
  if (source.kind === "file") return readTasks(source.path, source.format, project.context);
  const issues = await listIssues(forgePlace(project, source), { label });
  return issues.map(({ number, title, body }) => ({
    id: `issue-${number}`,
    title,
    description: body,
    dependsOn: [],
    allowEmpty: false,
    completed: false,
  }));
}

/** An issue stays open until its work is pushed. Meanwhile, the commit that will close it stands for its tick. */
export async function markUnpushedIssues(
  project: Project,
  source: TaskSource,
  tasks: ListedTask[],
  { local, remote }: Base,
): Promise<void> {
  if (source.kind !== "github" || !local) return;
  const messages = await git(project, [
    "log",
    "--no-show-signature",
    "--format=%B",
    "--grep=^Closes ",
    local,
    ...(remote ? [`^${remote}`] : []),
    "--",
  ]);
  const lines = new Set(messages.split("\n"));
  for (const task of tasks) task.completed = lines.has(closingLine(source, task));
}

function closingLine(source: TaskSource, task: Task): string {
  return source.kind === "github" ? `Closes ${source.repo ?? ""}#${issueOf(source, task)}` : "";
}

/** The text below a task's title, in its commit and its pull request. */
export function bodyOf(source: TaskSource, task: Task): string {
  // An issue's own text may name other issues in words that would close them.
  if (source.kind === "github") return closingLine(source, task);
  const { description } = task;
  const text = description.length > BODY_LIMIT ? `${description.slice(0, BODY_LIMIT)}…` : description;
  return text.split(/\r?\n/).map(printable).join("\n").trim();
}

export function commitMessage(source: TaskSource, task: Task): string {
  return `${printable(task.title)}\n\n${bodyOf(source, task)}`;
}

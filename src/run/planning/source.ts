import { dirname, join, relative, resolve } from "node:path";
import { CoppiceError } from "../../base/errors.js";
import { exists, realPath } from "../../base/files.js";
import { NameError } from "../../base/name-error.js";
import { didYouMean } from "../../base/suggest.js";
import type { Task } from "../../base/task.js";
import { printable } from "../../base/text.js";
import { requireForge } from "../../forge/find.js";
import type { Forge } from "../../forge/forge.js";
import { git } from "../../git/git.js";
import { PLAIN_LOG } from "../../git/log.js";
import { listWorktrees, worktreeAround } from "../../git/worktrees.js";
import type { Base } from "../../repo/bases.js";
import { forgePlace } from "../../repo/forge.js";
import type { Project } from "../../repo/project.js";
import { nearestTaskList } from "../../tasks/files.js";
import { type ListedTask, readTaskList, type TaskList } from "../../tasks/read.js";
import type { RunOptions } from "../options.js";
import { fileArguments, issueArguments, newRunCommand } from "../report/next-commands.js";
import type { IssueSource, TaskSource } from "../state/plan.js";
import { taskOfText } from "./choose-tasks.js";

export function sourceOf(project: Project, options: RunOptions): TaskSource {
  const { github, issues, label, tasks, format } = options;
  const given = github || issues;
  if (options.task !== undefined) {
    const other = Object.entries({ "a task file": tasks, "--issues": given || label, "--only": options.only }).find(
      ([, value]) => value,
    );
    if (!other) return { kind: "text", text: options.task };
    const alone = newRunCommand(["--task", options.task], { ...options, label: undefined, only: undefined });
    throw new CoppiceError("usage", `Give --task or ${other[0]}, not both.`, `To run the one task: ${alone}`);
  }
  if (!given && label === undefined) return { kind: "file", path: resolve(project.cwd, tasks ?? "PRD.md"), format };
  const repo = typeof given === "string" ? given : undefined;
  const source: IssueSource = { kind: "github", repo, anyForge: github ? undefined : true };
  const list = issueArguments(source);
  if (given && tasks === undefined && !(github && issues)) return source;
  const message = given
    ? `Give ${github && issues ? "--issues" : "a task file"} or ${list[0]}, not both.`
    : "--label chooses among issues, so it needs --issues.";
  throw new CoppiceError("usage", message, `To take the tasks from issues: ${newRunCommand(list, options)}`);
}

/** Throws if the task file does not exist and one of nearly that name does. Reading it reports any other fault. */
export function refuseMistypedFile({ cwd }: Project, options: RunOptions): void {
  const { tasks: typed } = options;
  if (typed === undefined || exists(resolve(cwd, typed))) return;
  const name = nearestTaskList(resolve(cwd, typed));
  if (!name) return;
  const better = join(dirname(typed), name);
  const message = `${printable(resolve(cwd, typed))} does not exist.${didYouMean(better)}`;
  const hint = `If so: ${newRunCommand(fileArguments(better, options.format), options)}`;
  throw new NameError("bad-task-file", message, hint, { of: "task-file", typed, better });
}

/** The path of the task file or folder within the checkout that holds it, if one does. */
export async function pathInCheckout(project: Project, source: TaskSource): Promise<string | undefined> {
  if (source.kind !== "file") return undefined;
  const path = realPath(source.path);
  const checkout = worktreeAround(path, await listWorktrees(project));
  return checkout && relative(checkout.path, path);
}

export async function forgeOfIssues(project: Project, source: IssueSource, base: string | undefined): Promise<Forge> {
  const place = await forgePlace(project, { base, repo: source.repo });
  return requireForge(place, source.anyForge ? undefined : source.kind);
}

export function issueOf(source: TaskSource, { id }: Pick<Task, "id">): number | undefined {
  return source.kind === "github" ? Number(id.replace("issue-", "")) : undefined;
}

export async function readSource(
  project: Project,
  source: TaskSource,
  { label, base }: Pick<RunOptions, "label" | "base">,
): Promise<TaskList> {
  if (source.kind === "file") return readTaskList(source.path, source.format, project.context);
  if (source.kind === "text") return { tasks: [taskOfText(source.text)] };
  const issues = source.kind === "github" ? await (await forgeOfIssues(project, source, base)).listIssues(label) : [];
  const tasks = issues.map(({ number, title, body }) => ({
    id: `issue-${number}`,
    title,
    description: body,
    dependsOn: [],
    allowEmpty: false,
    completed: false,
  }));
  return { tasks };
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
    ...PLAIN_LOG,
    "--format=%B",
    "--grep=^Closes ",
    local,
    ...(remote ? [`^${remote}`] : []),
    "--",
  ]);
  const lines = new Set(messages.split("\n"));
  for (const task of tasks) task.completed = lines.has(closingLine(source, task));
}

export function closingLine(source: TaskSource, task: Task): string {
  return source.kind === "github" ? `Closes ${source.repo ?? ""}#${issueOf(source, task)}` : "";
}

import { closeIssue, compareUrl, createPullRequest, hasGh, isGitHub, pullRequestTemplate } from "../forge/github.js";
import { branchRef } from "../git/refs.js";
import { push, requireRemote } from "../git/remote.js";
import type { Project } from "../repo/project.js";
import { messageOf } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import type { Task, TaskStatus } from "../base/task.js";
import { printable } from "../base/text.js";
import type { Run } from "./context.js";
import { bodyOf, forgePlace, issueOf } from "./planning/source.js";

/** Several tasks may push at once, behind a live table, so none may ask for a password. A stop ends them. */
const unattended = ({ project, signal }: Run): Project => ({
  ...project,
  context: { ...project.context, signal, interactive: false },
});

/** Pushes a task's branch and opens its pull request. Without gh, or on another forge, it gives the page that does. */
export async function openPullRequest(run: Run, task: Task): Promise<{ status: TaskStatus; reason?: string }> {
  const project = unattended(run);
  const { source, base } = run.state.plan;
  const branch = run.state.task(task.id).branch ?? "";
  const remote = requireRemote(project);
  const remoteUrl = project.settings.get(`remote.${remote}.url`) ?? "";
  await push(project, remote, [`${branchRef(branch)}:${branchRef(branch)}`]);
  if (!hasGh() || !isGitHub(remoteUrl)) {
    const page = compareUrl(remoteUrl, base, branch);
    return { status: "unmerged", reason: page ? `Pushed. Open its pull request at ${page}` : `Pushed to ${remote}.` };
  }
  const body = [bodyOf(source, task), pullRequestTemplate(project.home)].filter(Boolean).join("\n\n");
  const request = { branch, base, title: printable(task.title), body, draft: run.settings.draft, remoteUrl };
  const { url } = await createPullRequest(forgePlace(project, source), request);
  run.update(task.id, { pullRequest: url });
  return { status: "unmerged" };
}

/** Pushes the base, never with force. Only then has an issue's work reached the remote, and the issue is closed. */
export async function pushBase(run: Run): Promise<void> {
  const { project, state } = run;
  const { source, base } = state.plan;
  const remote = requireRemote(project);
  await push(project, remote, [`${branchRef(base)}:${branchRef(base)}`]);
  progress(project.context, `Pushed ${base} to ${remote}.`);
  for (const task of state.withStatus("landed", "skipped")) {
    const issue = issueOf(source, task);
    if (issue === undefined) continue;
    await closeIssue(
      forgePlace(project, source),
      issue,
      `Landed on ${base}${task.commit ? ` as ${task.commit}` : ""}.`,
    ).catch((error: unknown) => warn(project.context, messageOf(error), `gh issue close ${issue}`));
  }
}

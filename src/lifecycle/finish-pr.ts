import {
  compareUrl,
  createPullRequest,
  findPullRequest,
  hasGh,
  isGitHub,
  pullRequestTemplate,
} from "../forge/github.js";
import { requireIdentity } from "../git/commits.js";
import { complaintOf, git, records, runGit } from "../git/git.js";
import { branchRef, divergence, isAncestor } from "../git/refs.js";
import { push, requireRemote } from "../git/remote.js";
import { placeOf } from "../git/worktrees.js";
import { pausedOperation } from "../git/paused.js";
import type { Project } from "../repo/project.js";
import { CoppiceError, toCoppiceError } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import { plural, printable, shellWord, someOf } from "../base/text.js";
import { summarise, withoutAiAttribution } from "../plan/messages.js";
import type { Finishing } from "../commands/finish/state.js";

export interface PullRequestOptions {
  draft?: boolean | undefined;
  /** Default: the first commit's subject. */
  title?: string | undefined;
  /** Default: what the commits say, then the repository's template. */
  body?: string | undefined;
  /** Rebase onto the base first. The push then replaces the remote branch, unless that has commits never seen here. */
  rebase?: boolean | undefined;
}

export interface Published {
  /** `pushed` means that gh cannot open it here, and `url` is the page that does, if the forge is known. */
  action: "opened" | "existing" | "pushed";
  url: string | null;
}

/** A rebase that stops is taken back. */
async function rebase(project: Project, { facts, state }: Finishing, onto: string): Promise<void> {
  await requireIdentity(project);
  const place = placeOf(project, facts);
  const config = ["rebase.autoSquash=false", "rebase.autoStash=false", "rebase.updateRefs=false"];
  const terminal = project.context.interactive;
  const result = await runGit(place, ["rebase", "--quiet", onto], { expect: "any", config, terminal });
  if (result.code === 0) return progress(project.context, `Rebased ${state.name} onto ${state.base}.`);
  const files = records(await git(place, ["diff", "--name-only", "-z", "--diff-filter=U"]), "\0");
  if (pausedOperation(facts.gitDir)) await git(place, ["rebase", "--abort"]);
  const cause = files.length > 0 ? `it conflicts in ${someOf(files, 8)}` : complaintOf(result);
  throw new CoppiceError(
    "conflict",
    `${state.name} cannot be rebased onto ${state.base}: ${cause}. Nothing was changed.`,
    `Rebase it by hand: git -C ${shellWord(state.path)} rebase ${shellWord(`${project.remote}/${state.base}`)}`,
  );
}

function requirePublishable({ state, trusted }: Finishing): string {
  const { branch, name, path, base } = state;
  if (!branch) {
    const hint = `git -C ${shellWord(path)} switch -c <branch>`;
    throw new CoppiceError("usage", `${name} is on no branch, and a pull request needs one.`, hint);
  }
  if (!trusted) {
    const message = `${name} came from a pull request that may be a fork's, so it is not pushed to this repository.`;
    throw new CoppiceError(
      "push-failed",
      message,
      `To publish it all the same: git -C ${shellWord(path)} push <remote> HEAD`,
    );
  }
  if (state.landed) {
    const message = `${name} has nothing that ${base} lacks, so there is nothing to open a pull request for.`;
    throw new CoppiceError("no-commits", message, `coppice remove ${shellWord(name)}`);
  }
  return branch;
}

async function open(
  project: Project,
  job: Finishing,
  remoteUrl: string,
  options: PullRequestOptions,
): Promise<Published> {
  const { name: branch, base, commits, path } = job.state;
  const place = { cwd: project.home, context: project.context };
  const existing = await findPullRequest(place, branch, remoteUrl);
  if (existing) return { action: "existing", url: existing.url };
  const summary = summarise(commits, branch);
  const template = pullRequestTemplate(path) ?? pullRequestTemplate(project.home);
  const body = options.body ?? [withoutAiAttribution(summary.body), template].filter(Boolean).join("\n\n");
  const title = printable(options.title?.trim() || summary.title);
  const request = { branch, base, title, body, draft: options.draft, remoteUrl };
  const { url, existed } = await createPullRequest(place, request);
  return { action: existed ? "existing" : "opened", url };
}

/** Pushes the branch and opens its pull request, or finds the one that is open. */
export async function publish(project: Project, job: Finishing, options: PullRequestOptions): Promise<Published> {
  const { state, base, hookPlace } = job;
  const { context } = project;
  const remote = requireRemote(project);
  const branch = requirePublishable(job);
  const [head, target] = [state.head ?? "", base.remote ?? base.local ?? ""];
  const { ahead, behind } = await divergence(project, head, target);
  if (ahead > state.ahead && base.local && !(await isAncestor(project, base.local, target)))
    warn(context, `The pull request includes ${plural(ahead - state.ahead, "commit")} of ${base.name} not yet pushed.`);
  if (behind > 0 && options.rebase) await rebase(project, job, target);
  else if (behind > 0 && options.rebase === undefined) {
    const hint = `To rebase first: coppice finish ${shellWord(branch)} --pr --rebase`;
    warn(context, `${base.name} has moved on by ${plural(behind, "commit")}.`, hint);
  }

  const ref = branchRef(branch);
  const replace = options.rebase ? [`--force-with-lease=${ref}`, "--force-if-includes"] : [];
  await push(hookPlace, remote, [`${ref}:${ref}`], ["--set-upstream", ...replace]);
  const remoteUrl = project.settings.get(`remote.${remote}.url`) ?? "";
  const page = compareUrl(remoteUrl, base.name, branch) ?? null;
  if (!hasGh() || !isGitHub(remoteUrl)) return { action: "pushed", url: page };
  return open(project, job, remoteUrl, options).catch((thrown: unknown) => {
    const { code, message, hint } = toCoppiceError(thrown);
    throw new CoppiceError(code, `Pushed ${branch}. ${message}`, page ? `Open it at ${page}, or: ${hint}` : hint);
  });
}

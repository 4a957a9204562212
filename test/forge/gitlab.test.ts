import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { findGitLab } from "../../src/forge/gitlab/gitlab.js";
import { HOST, mockGitLab } from "../support/mock-gitlab.js";
import { gitIn, installed, tempDir, write } from "../support/sandbox.js";

afterEach(() => vi.unstubAllEnvs());

const remote = (name, path) => ({ name, urls: [path.includes(":") ? path : `https://${HOST}/${path}.git`] });
const request = { branch: "fix/a", base: "next", title: "--web :id $(title)", body: "@file :fullpath" };

async function setUp() {
  const gitlab = await mockGitLab();
  for (const [name, value] of Object.entries(gitlab.env)) vi.stubEnv(name, value);
  const cwd = tempDir();
  const warnings = [];
  const context = { onEvent: (event) => event.type === "warning" && warnings.push(event.message) };
  const find = (url = "acme/web/shop", more = {}) => {
    const own = remote("origin", url);
    return findGitLab({ cwd, context, own, remotes: [own], ...more });
  };
  return { gitlab, cwd, warnings, find };
}

describe.skipIf(!installed("glab"))("through glab", () => {
  test("knows a remote by glab's settings, and sends nothing about any other", async () => {
    const { gitlab, cwd, find } = await setUp();
    vi.stubEnv("GITLAB_TOKEN", gitlab.token);
    for (const url of ["https://gitlab.example.test/acme/web/shop", "git@work:acme/web/shop.git"]) {
      expect(await find(url)).toBeUndefined();
      expect(await find(url, { repo: "gitlab.example.test/acme/web/shop" })).toBeUndefined();
    }
    expect(gitlab.calls).toEqual([]);
    write(join(process.env.HOME, ".ssh/config"), `Host work\n  HostName ${HOST}\n`);
    expect(await find("git@work:acme/web/shop.git")).toMatchObject({ name: "GitLab", forked: false });
    gitIn(cwd, "init", "-q");
    write(join(cwd, ".git/glab-cli/config.yml"), "host: local.example.test\n", 0o600);
    expect(await find("https://local.example.test/acme/web/shop")).toBeDefined();
  });

  test("takes a project that is named", async () => {
    const { gitlab, find } = await setUp();
    const { id } = gitlab.addProject("a.b/other");
    gitlab.addMergeRequest({ source_branch: "x", target_project_id: id });
    for (const repo of ["a.b/other", `${HOST}/a.b/other`, `https://${HOST}/a.b/other`]) {
      const forge = await find("acme/web/shop", { repo });
      expect(await forge.viewPullRequest(1)).toMatchObject({ branch: "x", remote: undefined });
    }
    await expect(find("acme/nothing")).rejects.toThrow("Could not find origin on GitLab: there is no such project");
  });

  test("opens a merge request once, and retargets it", async () => {
    const { gitlab, find } = await setUp();
    for (const name of ["CLICOLOR_FORCE", "GLAB_DEBUG_HTTP", "DEBUG", "NO_PROMPT"]) vi.stubEnv(name, "1");
    const forge = await find();
    gitlab.addMergeRequest({ source_branch: "fix/a", target_branch: "next", source_project_id: 7 });
    expect(await forge.findPullRequest("fix/a")).toBeUndefined();
    const url = `${gitlab.home.web_url}/-/merge_requests/2`;
    expect(await forge.openPullRequest({ ...request, draft: true })).toEqual({ url, existed: false });
    expect(await forge.openPullRequest(request)).toEqual({ url, existed: true });
    expect(gitlab.mergeRequests.slice(1)).toMatchObject([
      { title: `Draft: ${request.title}`, description: request.body, remove_source_branch: true },
    ]);
    await forge.retarget(2, "main");
    expect(await forge.findPullRequest("fix/a")).toMatchObject({ url, base: "main", draft: true, fromFork: false });
    expect(await forge.viewPullRequest(3)).toBeUndefined();
    await forge.openPullRequest({ ...request, branch: "long", title: "é".repeat(300), draft: true });
  });

  test("opens one from a fork to its upstream", async () => {
    const { gitlab, find } = await setUp();
    const fork = gitlab.addProject("me/shop", { forked_from_project: gitlab.home });
    const upstream = remote("upstream", "acme/web/shop");
    expect((await find("me/shop")).forked).toBe(false);
    const forge = await find("me/shop", { remotes: [upstream] });
    expect(forge.forked).toBe(true);
    gitlab.addMergeRequest({ source_branch: "fix/a" });
    await forge.openPullRequest(request);
    expect(gitlab.mergeRequests[1]).toMatchObject({ source_project_id: fork.id, target_project_id: gitlab.home.id });
    expect(await forge.findPullRequest("fix/a")).toMatchObject({ number: 2, fromFork: true });
    expect(await forge.viewPullRequest(2)).toMatchObject({ remote: "upstream", ref: "refs/merge-requests/2/head" });
    const astray = await find("git@elsewhere.example.test:me/shop", { upstream });
    await expect(astray.openPullRequest(request)).rejects.toThrow("not pushed to the server of");
  });

  test("runs only those quick actions of a template that sort the request", async () => {
    const { gitlab, cwd, find } = await setUp();
    const forge = await find();
    const folder = join(cwd, ".gitlab/merge_request_templates");
    write(join(folder, "Bug.md"), "Bug");
    symlinkSync(write(join(tempDir(), "secret"), "secret"), join(folder, "default.md"));
    expect(forge.template(cwd)).toBeUndefined();
    write(join(folder, "Default.md"), "\ufeffTo %{target_branch}\r\n%{first_commit}/merge\r\n/label ~review\r\n");
    const body = `/MERGE\n/clo\rse\n/label ~mine\n/usr/bin/env\n\n${forge.template(cwd)}`;
    await forge.openPullRequest({ ...request, body });
    expect(gitlab.actions).toEqual(["/label ~review"]);
    expect(gitlab.mergeRequests[0].description).toBe(
      "\\/MERGE\n\\/close\n\\/label ~mine\n/usr/bin/env\n\nTo next\n\\/merge\n\n",
    );
    gitlab.home.merge_requests_template = "From the settings";
    expect((await find()).template(cwd)).toBe("From the settings");
  });

  test("reads the state, pipeline and review of many branches together", async () => {
    const { gitlab, find } = await setUp();
    const forge = await find();
    const add = (source_branch, fields) => gitlab.addMergeRequest({ source_branch, ...fields });
    const pipeline = (status, ...jobs) => gitlab.addPipeline(status, jobs);
    const [success, failed, running] = [{ status: "success" }, { status: "failed" }, { status: "running" }];
    const optional = ["failed", "manual"].map((status) => ({ status, allow_failure: true }));
    add("green", { head_pipeline: pipeline("success", success, ...optional), approvers: ["dev"] });
    add("green", { state: "closed" });
    add("red", { head_pipeline: pipeline("running", failed, running), reviewers: { dev: "requested_changes" } });
    add("no-jobs", { head_pipeline: pipeline("failed"), approvers: ["dev"], approvalsRequired: 2 });
    add("waits", { head_pipeline: pipeline("manual", success, { status: "manual" }), approvalsRequired: 1 });
    add("done", { state: "closed" });
    add("done", { state: "merged" });
    for (let n = 0; n < 60; n++) add("theirs", { source_project_id: n });
    gitlab.calls.length = 0;
    const statuses = await forge.statuses(["green", "red", "no-jobs", "waits", "done", "theirs", "none"]);
    expect(gitlab.calls).toEqual(["POST /api/graphql", "POST /api/graphql"]);
    const rows = [...statuses].map(([name, { state, checks, review }]) => [
      name,
      state,
      ...Object.values(checks),
      review,
    ]);
    expect(rows.map((row) => row.join(" ")).sort()).toEqual([
      "done merged none 0 0 0 none",
      "green open passing 2 0 0 approved",
      "no-jobs open failing 0 1 0 required",
      "red open failing 0 1 1 changes-requested",
      "waits open pending 1 0 1 required",
    ]);
  });

  test("gives failed jobs, and open threads with who may be trusted", async () => {
    const { gitlab, warnings, find } = await setUp();
    const forge = await find();
    const log =
      "section_start:1:step\r\x1b[0K\n2026-01-02T03:04:05.678901Z 01O $ npm test\n10%\r\x1b[31m1 failed\x1b[0m\r\n";
    const child = gitlab.addPipeline("failed", [{ name: "e2e", status: "failed", failure_reason: "stuck_or_timeout" }]);
    const head_pipeline = gitlab.addPipeline("failed", [
      { name: "unit", status: "failed", log },
      { name: "lint", status: "success" },
      { name: "audit", status: "failed", allow_failure: true },
      { name: "web", status: "failed", downstream_pipeline: child },
    ]);
    const silent = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`user${n}`, "unreviewed"]));
    const reviewers = { ...silent, dev: "requested_changes", me: "reviewed" };
    const opened = gitlab.addMergeRequest({ head_pipeline, reviewers });
    for (let n = 0; n < 100; n++) gitlab.addThread(opened, [["dev", "Settled"]], { resolved: true });
    const thread = ["dev", "reporter", "stranger"].map((author) => [author, "Rename"]);
    gitlab.addThread(opened, thread, { position: { new_path: "a.ts", new_line: 3 } });
    for (const author of ["me", "dev"]) gitlab.addThread(opened, [[author, "Overall"]], { resolvable: false });
    gitlab.addThread(opened, [["dev", "requested changes"]], { resolvable: false, system: true });
    const { failedChecks, comments } = await forge.feedback(1);
    expect(failedChecks).toMatchObject([
      { name: "unit", summary: "$ npm test\n1 failed" },
      { name: "web / e2e", summary: "stuck or timeout" },
    ]);
    expect(comments).toMatchObject([
      { author: "dev", collaborator: true, file: "a.ts", line: 3, body: "Rename" },
      { author: "reporter", collaborator: false },
      { author: "stranger", collaborator: false },
      { author: "dev", collaborator: true, file: null, body: "Overall" },
    ]);

    gitlab.fault = { status: 403, body: { message: "403 Forbidden" }, only: /members|pipelines/ };
    const hidden = await forge.feedback(1);
    expect(hidden.failedChecks).toEqual([{ name: "pipeline", url: head_pipeline.web_url, summary: "failed" }]);
    expect(hidden.comments.map(({ collaborator }) => collaborator)).toEqual([false, false, false, false]);
    expect(warnings).toEqual([expect.stringContaining("nobody counts")]);
  });

  test("lists the issues that a collaborator or a label vouches for, and closes one once", async () => {
    const { gitlab, warnings, find } = await setUp();
    const forge = await find();
    const numbers = async (label) => (await forge.listIssues(label)).map(({ number }) => number);
    gitlab.addIssue({ title: "First", description: "a\r\nb" });
    for (let n = 0; n < 110; n++) gitlab.addIssue({ author: `stranger${n}` });
    gitlab.addIssue({ author: "reporter", labels: ["for agents"] });
    gitlab.addIssue({ author: "me", title: "Last" });
    gitlab.addIssue({ confidential: true });
    expect(await forge.listIssues()).toEqual([
      { number: 1, title: "First", body: "a\nb" },
      { number: 113, title: "Last", body: "" },
    ]);
    expect(warnings).toEqual([expect.stringMatching(/confidential.*#114/)]);
    expect(await numbers("for agents")).toEqual([112]);
    expect(await numbers("None")).toEqual([]);
    for (const _ of [1, 2]) await forge.closeIssue(1, "Landed.\n/assign me");
    expect(gitlab.issues[0]).toMatchObject({ state: "closed", notes: ["Landed.\n\\/assign me"] });
    gitlab.limitRate(/members/);
    await expect(forge.listIssues()).rejects.toThrow("rate limit");
  });

  test.each([
    [{ status: 400, body: { message: { title: ["is bad", "is long"] } } }, "title: is bad; is long"],
    [{ status: 409, body: { message: ["Source project is not a fork"] } }, "Source project is not a fork"],
    [{ status: 403, body: { error: "insufficient_scope", error_description: "It needs api." } }, "It needs api."],
    [{ body: { errors: [{ message: "Timeout on\x1b query" }] } }, "Timeout on query"],
    [{ status: 502, body: "<html>" }, "GitLab failed with HTTP 502."],
    [{ body: "<html>Sign in" }, "the answer (HTTP 200) is not from GitLab's API."],
  ])("says what GitLab refused: %#", async (fault, cause) => {
    const { gitlab, find } = await setUp();
    const forge = await find();
    gitlab.fault = fault;
    const message = `Could not read the merge requests: ${cause}`;
    await expect(forge.statuses(["a"])).rejects.toMatchObject({ code: "forge-failed", message });
  });
});

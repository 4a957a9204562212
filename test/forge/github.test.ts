import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { requireForge } from "../../src/forge/find.js";
import { forgeOf, forgePlace } from "../../src/repo/forge.js";
import { openProject } from "../../src/repo/project.js";
import { mockGitHub } from "../support/mock-github.js";
import { gitIn, installed, script, tempDir } from "../support/sandbox.js";

afterEach(() => vi.unstubAllEnvs());

const SHOP = "https://github.com/acme/shop.git";

/** A repository with these remotes, which git never contacts. */
async function setUp(remotes: Record<string, string> = { origin: SHOP }, env = {}) {
  const github = await mockGitHub();
  for (const [name, value] of Object.entries({ ...github.env, GH_REPO: "", ...env })) vi.stubEnv(name, value);
  const cwd = tempDir();
  gitIn(cwd, "init", "-q");
  for (const [name, url] of Object.entries(remotes)) gitIn(cwd, "remote", "add", name, url);
  const find = async (choice?) => forgeOf(await openProject({ cwd }), choice);
  const insist = async (choice?) => requireForge(await forgePlace(await openProject({ cwd }), choice), "github");
  return { github, cwd, find, insist };
}

async function onGitHub(env = {}) {
  const { github, find } = await setUp(undefined, env);
  return { github, forge: await find() };
}

const request = { branch: "fix/a", base: "next", title: "--web $(title)", body: "## Why\n\n@file `x`\n" };

test("without gh, says how to get it", async () => {
  const { cwd } = await setUp();
  const place = await forgePlace(await openProject({ cwd }));
  vi.stubEnv("PATH", tempDir());
  await expect(requireForge(place)).rejects.toMatchObject({ code: "no-remote" });
  await expect(requireForge(place, "github")).rejects.toMatchObject({
    code: "missing-program",
    hint: expect.stringContaining("cli.github.com"),
  });
});

describe.skipIf(!installed("gh"))("gh says what a remote is", () => {
  const repositoryOf = (forge) => forge?.commands.listPullRequests().split(" ").at(-1);

  test("behind an SSH alias", async () => {
    const bin = tempDir();
    script(join(bin, "ssh"), 'case "$*" in "-G work") echo hostname github.com ;; esac');
    const { find } = await setUp(
      { origin: "git@work:acme/gitlab-exporter.git" },
      { PATH: `${bin}:${process.env.PATH}` },
    );
    expect(repositoryOf(await find())).toBe("github.com/acme/gitlab-exporter");
  });

  test.each([
    ["gh:acme/shop", "https://github.com/", "gh:"],
    [SHOP, "/srv/mirror/", "https://github.com/"],
  ])("behind insteadOf: %s", async (origin, replacement, prefix) => {
    const { cwd, find } = await setUp({ origin });
    gitIn(cwd, "config", `url.${replacement}.insteadOf`, prefix);
    expect(repositoryOf(await find())).toBe("github.com/acme/shop");
  });

  test("on a company's host, which gets every request", async () => {
    const env = { GH_HOST: "code.example.invalid", GH_ENTERPRISE_TOKEN: "mock-token" };
    const { github, find } = await setUp({ origin: "https://code.example.invalid/acme/shop" }, env);
    const forge = await find();
    await Promise.all([forge.statuses(["a"]), forge.listIssues(), forge.findPullRequest("a")]);
    expect([...github.hosts]).toEqual(["code.example.invalid"]);
  });

  test("a mirror on GitHub does not make another remote GitHub's, unless the user asks for it", async () => {
    const { github, find, insist } = await setUp({ origin: "https://github.example.invalid/a/b", mirror: SHOP });
    expect([await find(), github.calls]).toEqual([undefined, []]);
    expect(repositoryOf(await insist())).toBe("github.com/acme/shop");
  });

  test.each([
    ["gh's own choice", "upstream", undefined],
    ["the base's remote", "theirs", "theirs/main"],
  ])("a fork's pull request goes to %s", async (_, remote, base) => {
    const { github, find } = await setUp({ origin: "https://github.com/me/shop.git", [remote]: SHOP });
    const forge = await find({ base });
    github.addPullRequest({ branch: "fix/a", base: "next", fromFork: true });
    github.addPullRequest({ branch: "fix/a", base: "next" });
    const { url } = await forge.openPullRequest(request);
    expect(github.created).toMatchObject([{ url, owner: "me", branch: "fix/a" }]);
    expect(await forge.findPullRequest("fix/a")).toMatchObject({ url });
    expect((await forge.statuses(["fix/a"])).get("fix/a")).toMatchObject({ url });
    expect(await forge.viewPullRequest(1)).toMatchObject({ remote });
    expect(await (await find({ base, repo: "acme/other" })).viewPullRequest(1)).toMatchObject({ remote: undefined });
  });

  test.each([
    [SHOP, { GH_TOKEN: "" }, "forge-failed", /not signed in/],
    ["/srv/shop.git", {}, "no-remote", /no GitHub remote/],
  ])("for %s with %j, it says what is missing", async (origin, env, code, message) => {
    const { insist } = await setUp({ origin }, env);
    const failure = { code, message: expect.stringMatching(message), hint: expect.stringContaining("gh auth login") };
    await expect(insist()).rejects.toMatchObject(failure);
  });
});

describe.skipIf(!installed("gh"))("through gh", () => {
  test("opens a pull request once, whatever gh is set to show", async () => {
    const { github, forge } = await onGitHub({ GH_FORCE_TTY: "1", CLICOLOR_FORCE: "1" });
    for (let n = 0; n < 101; n++) github.addPullRequest({ branch: "fix/a", base: "next", fromFork: true });
    expect(await forge.findPullRequest("fix/a")).toBeUndefined();
    const url = "https://github.com/acme/shop/pull/102";
    expect(await forge.openPullRequest({ ...request, draft: true })).toEqual({ url, existed: false });
    expect(await forge.openPullRequest(request)).toEqual({ url, existed: true });
    expect(await forge.findPullRequest("fix/a")).toMatchObject({ url, base: "next" });
    expect(github.created).toMatchObject([{ ...request, draft: true }]);
  });

  test("three at once open one", async () => {
    const { github, forge } = await onGitHub();
    const results = await Promise.all([1, 2, 3].map(() => forge.openPullRequest(request)));
    expect(results.map(({ existed }) => existed).sort()).toEqual([false, true, true]);
    expect(results.map(({ url }) => url)).toEqual(Array(3).fill(github.created[0].url));
  });

  test("shortens text to what GitHub takes", async () => {
    const { github, forge } = await onGitHub();
    await forge.openPullRequest({ ...request, title: "😀".repeat(300), body: "x".repeat(2 ** 20) });
    expect(github.created[0].title).toBe(`${"😀".repeat(127)}…`);
    expect(github.created[0].body).toHaveLength(65_536);
  });

  test("passes on GitHub's reason for a refusal", async () => {
    const { github, forge } = await onGitHub();
    github.refusal = "No commits between next and fix/a";
    await expect(forge.openPullRequest(request)).rejects.toThrow(/from fix\/a: .*No commits between/);
  });

  test("reads a pull request", async () => {
    const { github, forge } = await onGitHub();
    const fields = { number: 7, branch: "patch-1", base: "next", title: "Fix", fromFork: true, draft: true };
    const { url, head } = github.addPullRequest(fields);
    const where = { ref: "refs/pull/7/head", remote: "origin" };
    expect(await forge.viewPullRequest(7)).toEqual({ ...fields, url, head, state: "open", ...where });
    expect(await forge.viewPullRequest(8)).toBeUndefined();
  });

  test("reads the checks and review of many branches in one call", async () => {
    const { github, forge } = await onGitHub();
    const build = (conclusion) => ({ name: "build", workflow: "CI", conclusion });
    const add = github.addPullRequest;
    add({ branch: "again", checks: [build("CANCELLED"), build("SUCCESS")], reviews: [{ state: "APPROVED" }] });
    add({ branch: "again", state: "CLOSED" });
    add({
      branch: 'a"$b',
      checks: [build(null), { name: "cla", state: "ERROR" }],
      reviewDecision: "CHANGES_REQUESTED",
    });
    add({ branch: "waits", checks: [build(null)], reviewDecision: "REVIEW_REQUIRED" });
    add({ branch: "done", state: "CLOSED" });
    add({ branch: "done", state: "MERGED" });
    add({ branch: "theirs", fromFork: true });
    github.calls.length = 0;
    const statuses = await forge.statuses(["again", 'a"$b', "waits", "done", "theirs", "none"]);
    expect(Object.fromEntries(statuses)).toMatchObject({
      again: { number: 1, checks: { state: "passing", passed: 1, failed: 0 }, review: "approved" },
      'a"$b': { checks: { state: "failing", failed: 1, pending: 1 }, review: "changes-requested" },
      waits: { checks: { state: "pending" }, review: "required" },
      done: { number: 6, state: "merged" },
    });
    expect([statuses.size, github.calls]).toEqual([4, ["PullRequestStatuses"]]);
  });

  test("finds a failure past the first page of branches, of strangers' pull requests and of checks", async () => {
    const { github, forge } = await onGitHub();
    const checks = Array.from({ length: 130 }, (_, n) => ({
      name: `job ${n}`,
      conclusion: n < 129 ? "SUCCESS" : "TIMED_OUT",
    }));
    github.addPullRequest({ branch: "b59", checks });
    for (let n = 0; n < 8; n++) github.addPullRequest({ branch: "b59", fromFork: true });
    const statuses = await forge.statuses(Array.from({ length: 60 }, (_, n) => `b${n}`));
    expect(statuses.get("b59").checks).toEqual({ state: "failing", passed: 129, failed: 1, pending: 0 });
  });

  test("reads the failed checks, and every page of open comments", async () => {
    const { github, forge } = await onGitHub();
    const errors = [{ path: "a.ts", line: 3, message: "Expected 1" }];
    const { number, url } = github.addPullRequest({
      checks: [
        { name: "test", workflow: "CI", conclusion: "FAILURE", url: "https://ci.invalid/1", errors },
        { name: "lint", conclusion: "SKIPPED" },
        { name: "cla", state: "FAILURE", summary: "Not signed" },
      ],
      reviews: [
        { state: "APPROVED", body: "Fine" },
        { state: "CHANGES_REQUESTED", body: "Split\r\nthis" },
      ],
      threads: [
        ...Array(100).fill({ resolved: true, comments: [{ body: "Settled" }] }),
        {
          path: "b.ts",
          line: 9,
          outdated: true,
          comments: [...Array(100).fill({ body: "Spam", hidden: true }), { body: "Rename" }],
        },
        {
          comments: [
            { author: null, association: "CONTRIBUTOR", body: "Hi" },
            { body: "Draft", state: "PENDING" },
          ],
        },
      ],
    });
    expect(await forge.feedback(number)).toEqual({
      failedChecks: [
        { name: "CI / test", url: "https://ci.invalid/1", summary: "a.ts:3: Expected 1" },
        { name: "cla", url: null, summary: "Not signed" },
      ],
      comments: [
        { author: "reviewer", collaborator: true, file: null, line: null, body: "Split\nthis", url },
        { author: "reviewer", collaborator: true, file: "b.ts", line: 9, body: "Rename", url },
        { author: "ghost", collaborator: false, file: "a.txt", line: 1, body: "Hi", url },
      ],
    });
  });

  test("lists every page of issues: collaborators', or anyone's with the label", async () => {
    const { github, forge } = await onGitHub();
    for (let n = 1; n <= 230; n++) github.addIssue({ title: `Issue ${n}`, body: n === 1 ? "a\r\nb" : null });
    github.addIssue({ title: "Vouched for", association: "NONE", labels: ["go & do {repo}"] });
    github.addIssue({ title: "A passer-by", association: "CONTRIBUTOR" });
    github.addPullRequest({ branch: "not-an-issue" });
    const issues = await forge.listIssues();
    expect(issues).toHaveLength(230);
    expect(issues[0]).toEqual({ number: 1, title: "Issue 1", body: "a\nb" });
    expect(await forge.listIssues("go & do {repo}")).toEqual([{ number: 231, title: "Vouched for", body: "" }]);
    expect(await forge.listIssues("none")).toEqual([]);
  });

  test("closes an issue once", async () => {
    const { github, forge } = await onGitHub();
    const issue = github.addIssue({ title: "Bug" });
    await forge.closeIssue(issue.number, "Landed as abc.");
    await forge.closeIssue(issue.number, "Landed as abc.");
    expect([github.closed, issue.comments]).toEqual([[1], ["Landed as abc."]]);
  });

  test.each([
    ["expired", /refused gh's credentials/],
    ["rate-limit", /rate limit is reached/],
    ["down", /cannot be reached/],
    ["stopped", /cannot be reached/],
  ])("every kind of call says that it is %s", async (trouble, message) => {
    const { github, forge } = await onGitHub();
    if (trouble === "stopped") github.stop();
    else github.trouble = trouble;
    const calls = [forge.listIssues(), forge.statuses(["a"]), forge.retarget(1, "main"), forge.viewPullRequest(1)];
    const failure = { reason: { code: "forge-failed", message: expect.stringMatching(message) } };
    expect(await Promise.allSettled(calls)).toMatchObject(calls.map(() => failure));
  });
});

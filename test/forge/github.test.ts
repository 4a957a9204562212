import { afterEach, describe, expect, test, vi } from "vitest";
import * as forge from "../../src/forge/github.js";
import { mockGitHub } from "../support/mock-github.js";
import { gitIn, installed, tempDir } from "../support/sandbox.js";

afterEach(() => vi.unstubAllEnvs());

async function setUp(env = {}) {
  const github = await mockGitHub();
  for (const [name, value] of Object.entries({ ...github.env, ...env })) vi.stubEnv(name, value);
  const cwd = tempDir();
  gitIn(cwd, "init", "-q");
  return { github, place: { cwd, context: {} } };
}

const request = { branch: "fix/a", base: "next", title: "--web $(title)", body: "## Why\n\n@file `x`\n" };

test("without gh, says how to get it", async () => {
  vi.stubEnv("PATH", tempDir());
  expect(forge.hasGh()).toBe(false);
  await expect(forge.listIssues({ cwd: tempDir(), context: {} })).rejects.toMatchObject({
    code: "missing-program",
    hint: expect.stringContaining("cli.github.com"),
  });
});

describe.skipIf(!installed("gh"))("through gh", () => {
  test("opens a pull request once, whatever gh is set to show", async () => {
    const { github, place } = await setUp({ GH_FORCE_TTY: "1", CLICOLOR_FORCE: "1" });
    github.addPullRequest({ branch: "fix/a", base: "next", fromFork: true });
    expect(await forge.findPullRequest(place, "fix/a")).toBeUndefined();
    const url = "https://github.com/acme/shop/pull/2";
    expect(await forge.createPullRequest(place, { ...request, draft: true })).toEqual({ url, existed: false });
    expect(await forge.createPullRequest(place, request)).toEqual({ url, existed: true });
    expect(await forge.findPullRequest(place, "fix/a")).toMatchObject({ url, base: "next" });
    expect(github.created).toMatchObject([{ ...request, draft: true }]);
  });

  test("opens one from the user's fork", async () => {
    const { github, place } = await setUp({ GH_REPO: "" });
    const remoteUrl = "git@github.com:me/shop.git";
    const upstream = { ...place, repo: "acme/shop" };
    github.addPullRequest({ branch: "fix/a", base: "next", fromFork: true });
    const { url } = await forge.createPullRequest(upstream, { ...request, remoteUrl });
    expect(github.created).toMatchObject([{ url, owner: "me", branch: "fix/a" }]);
    expect(await forge.createPullRequest(upstream, { ...request, remoteUrl })).toEqual({ url, existed: true });
    expect(await forge.findPullRequest(upstream, "fix/a", remoteUrl)).toMatchObject({ url });
  });

  test("three at once open one", async () => {
    const { github, place } = await setUp();
    const results = await Promise.all([1, 2, 3].map(() => forge.createPullRequest(place, request)));
    expect(results.map(({ existed }) => existed).sort()).toEqual([false, true, true]);
    expect(results.map(({ url }) => url)).toEqual(Array(3).fill(github.created[0].url));
  });

  test("shortens text to what GitHub takes", async () => {
    const { github, place } = await setUp();
    await forge.createPullRequest(place, { ...request, title: "😀".repeat(300), body: "x".repeat(2 ** 20) });
    expect(github.created[0].title).toBe(`${"😀".repeat(127)}…`);
    expect(github.created[0].body).toHaveLength(65_536);
  });

  test("passes on GitHub's reason for a refusal", async () => {
    const { github, place } = await setUp();
    github.refusal = "No commits between next and fix/a";
    await expect(forge.createPullRequest(place, request)).rejects.toThrow(/from fix\/a: .*No commits between/);
  });

  test("reads a pull request", async () => {
    const { github, place } = await setUp();
    const fields = { number: 7, branch: "patch-1", base: "next", title: "Fix", fromFork: true };
    const { url } = github.addPullRequest(fields);
    expect(await forge.viewPullRequest(place, 7)).toEqual({ ...fields, url });
    await expect(forge.viewPullRequest(place, 8)).rejects.toThrow("There is no pull request 8.");
  });

  test("lists every page of issues: collaborators', or anyone's with the label", async () => {
    const { github, place } = await setUp();
    for (let n = 1; n <= 230; n++) github.addIssue({ title: `Issue ${n}`, body: n === 1 ? "a\r\nb" : null });
    github.addIssue({ title: "Vouched for", association: "NONE", labels: ["go & do {repo}"] });
    github.addIssue({ title: "A passer-by", association: "CONTRIBUTOR" });
    github.addPullRequest({ branch: "not-an-issue" });
    const issues = await forge.listIssues(place);
    expect(issues).toHaveLength(230);
    expect(issues[0]).toEqual({ number: 1, title: "Issue 1", body: "a\nb" });
    const labelled = await forge.listIssues(place, { label: "go & do {repo}" });
    expect(labelled).toEqual([{ number: 231, title: "Vouched for", body: "" }]);
    expect(await forge.listIssues(place, { label: "none" })).toEqual([]);
  });

  test("closes an issue once", async () => {
    const { github, place } = await setUp();
    const issue = github.addIssue({ title: "Bug" });
    await forge.closeIssue(place, issue.number, "Landed as abc.");
    await forge.closeIssue(place, issue.number, "Landed as abc.");
    expect([github.closed, issue.comments]).toEqual([[1], ["Landed as abc."]]);
  });

  test.each([
    [{ GH_TOKEN: "" }, "forge-failed", /not signed in/],
    [{ GH_TOKEN: "stale" }, "forge-failed", /refused gh's credentials/],
    [{ GH_REPO: "" }, "no-remote", /no GitHub remote/],
  ])("tells %j apart", async (env, code, message) => {
    const { place } = await setUp(env);
    gitIn(place.cwd, "remote", "add", "origin", tempDir());
    const failure = { code, message: expect.stringMatching(message), hint: expect.stringContaining("gh auth login") };
    await expect(forge.listIssues(place)).rejects.toMatchObject(failure);
    await expect(forge.createPullRequest(place, request)).rejects.toMatchObject(failure);
  });
});

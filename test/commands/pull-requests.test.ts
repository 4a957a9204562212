import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { mockGitHub } from "../support/mock-github.js";
import { gitIn, installed, read, Sandbox, script, write } from "../support/sandbox.js";

/** A pull request's commit, under the ref that GitHub keeps it at. */
function propose(box, number, branch) {
  const commit = box.teammate(branch, "proposed.txt", branch);
  gitIn(box.origin, "update-ref", `refs/pull/${number}/head`, commit);
  return commit;
}

/** Everything that must not happen to a fork's code leaves a file in `ran`. */
function withTraps() {
  const box = new Sandbox();
  box.configure(["setup", "teardown", "verify"].map((key) => `${key} = "echo ${key} >> $T/ran"`).join("\n"));
  write(join(box.root, ".env"), "SECRET=1");
  script(join(box.root, ".git/hooks/post-checkout"), 'echo hook >> "$T/ran"');
  return { box, ran: () => existsSync(join(box.dir, "ran")) };
}

describe("without gh's help", () => {
  test("finish --pr pushes, and prints the page to open", async () => {
    const box = new Sandbox();
    box.worked("fix/a");
    box.git("config", "remote.origin.url", "https://gitlab.example.invalid/acme/shop.git");
    box.git("config", `url.${box.origin}.insteadOf`, "https://gitlab.example.invalid/acme/shop.git");
    const { code, stdout } = await box.coppice("finish", "fix/a", "--pr");
    expect([code, box.worktreeCount()]).toEqual([0, 2]);
    expect(stdout).toContain("https://gitlab.example.invalid/acme/shop/-/merge_requests/new?");
    expect(gitIn(box.origin, "rev-parse", "fix/a")).toBe(box.git("rev-parse", "fix/a"));
  });

  test("--rebase replaces the pushed branch, but never a commit that only the remote has", async () => {
    const box = new Sandbox();
    box.worked("a");
    box.teammate("main", "theirs.txt", "text");
    expect((await box.coppice("finish", "a", "--pr")).stderr).toContain("--pr --rebase");
    expect((await box.coppice("finish", "a", "--pr", "--rebase")).code).toBe(0);
    expect(gitIn(box.origin, "rev-parse", "a^")).toBe(gitIn(box.origin, "rev-parse", "main"));
    const theirs = gitIn(box.origin, "commit-tree", "-p", "a", "-m", "Theirs", "a^{tree}");
    gitIn(box.origin, "update-ref", "refs/heads/a", theirs);
    box.teammate("main", "more.txt", "text");
    expect((await box.coppice("finish", "a", "--pr", "--rebase")).code).toBe(1);
    expect(gitIn(box.origin, "rev-parse", "a")).toBe(theirs);
  });

  test("a rebase that conflicts is taken back", async () => {
    const box = new Sandbox();
    box.worked("a");
    box.teammate("main", "a.txt", "theirs");
    const before = box.snapshot();
    expect((await box.coppice("finish", "a", "--pr", "--rebase")).stderr).toContain("conflicts in a.txt");
    expect(box.snapshot()).toBe(before);
  });

  test.each([
    [
      "the base",
      (box) => {
        box.teammate("main", ".gitignore", "");
        box.teammate("main", ".env", "theirs");
      },
    ],
    [
      "an earlier commit of the branch",
      (box, path) => {
        write(join(path, ".env"), "by mistake");
        gitIn(path, "add", "--force", ".env");
        gitIn(path, "commit", "-qm", "Add too much");
        gitIn(path, "rm", "-q", "--cached", ".env");
        gitIn(path, "commit", "-qm", "Stop tracking it");
        box.teammate("main", "theirs.txt", "text");
      },
    ],
  ])("--rebase never overwrites an ignored file that %s tracks", async (_, track) => {
    const box = new Sandbox();
    const path = box.worked("a");
    track(box, path);
    const file = write(join(path, ".env"), "SECRET=only here");
    const before = box.snapshot();
    const { code, stderr } = await box.coppice("finish", "a", "--pr", "--rebase");
    expect([read(file), code, box.snapshot()]).toEqual(["SECRET=only here", 1, before]);
    expect(stderr).toContain("would overwrite .env");
    renameSync(file, join(box.dir, "env"));
    write(join(path, "other.db"), "in nobody's way");
    expect((await box.coppice("finish", "a", "--pr", "--rebase")).code).toBe(0);
  });

  test("start --pr takes it for a fork's: nothing runs and no secret is copied, then or later", async () => {
    const { box, ran } = withTraps();
    const commit = propose(box, 7, "theirs");
    const first = (await box.coppice("start", "--pr", "7", "--baseline", "--json")).json();
    expect(first).toMatchObject({ branch: "pr-7", commit, setup: null, baseline: { status: "skipped" } });
    expect((await box.coppice("start", "--pr", "#7")).stdout.trim()).toBe(first.path);
    expect(existsSync(join(first.path, ".env"))).toBe(false);
    expect((await box.coppice("remove", "pr-7")).code).toBe(0);
    await box.coppice("start", "pr-7");
    expect([ran(), existsSync(join(first.path, ".env"))]).toEqual([false, false]);
  });

  test.each([
    ["its branch", ["x", "pr-7"]],
    ["one of its commits", ["x", "pr-7~0"]],
    ["its branch, by a reset", ["mine", "pr-7", "--reset"]],
  ])("a branch that starts from a fork's code is the fork's too: %s", async (_, args) => {
    const { box, ran } = withTraps();
    propose(box, 7, "theirs");
    gitIn(box.origin, "branch", "-D", "theirs");
    box.git("branch", "mine");
    await box.coppice("start", "--pr", "7");
    const { path } = (await box.coppice("start", ...args, "--json")).json();
    await box.coppice("start", args[0]);
    const has = (name) => existsSync(join(path, name));
    expect([has("proposed.txt"), has(".env"), ran()]).toEqual([true, false, false]);
    await box.coppice("start", "shared", "pr-7~1");
    expect(ran()).toBe(true);
  });

  test("start --pr finds a merge request's ref too", async () => {
    const box = new Sandbox();
    const commit = box.teammate("theirs", "proposed.txt", "text");
    gitIn(box.origin, "update-ref", "refs/merge-requests/7/head", commit);
    expect((await box.coppice("start", "--pr", "7", "--json")).json()).toMatchObject({ branch: "pr-7", commit });
    expect(box.git("for-each-ref", "refs/coppice/fetched")).toBe("");
  });

  test("start --pr takes a URL, but only one of this repository", async () => {
    const box = new Sandbox();
    const commit = propose(box, 7, "theirs");
    box.git("config", "remote.origin.url", "git@code.example.test:acme/shop.git");
    box.git("config", `url.${box.origin}.insteadOf`, "git@code.example.test:acme/shop.git");
    const before = box.snapshot();
    const other = await box.coppice("start", "--pr", "https://code.example.test/acme/blog/pull/7");
    expect([other.code, box.snapshot()], other.all).toEqual([2, before]);
    expect(other.stderr).toContain("belongs to https://code.example.test/acme/blog");
    const page = "https://code.example.test/Acme/shop";
    for (const name of [`${page}/pull/7/files#r1`, `${page}/-/merge_requests/7?tab=x`, "!7"])
      expect((await box.coppice("start", "--pr", name, "--json")).json()).toMatchObject({ branch: "pr-7", commit });
  });

  test("start --pr with a bad number makes nothing", async () => {
    const box = new Sandbox();
    const before = box.snapshot();
    expect((await box.coppice("start", "--pr", "9")).code).toBe(1);
    expect((await box.coppice("start", "--pr", "nine")).code).toBe(2);
    expect(box.snapshot()).toBe(before);
  });
});

describe.skipIf(!installed("gh"))("through gh", () => {
  test("finish --pr opens one from the template, without AI attribution, and only once", async () => {
    const [box, github] = [new Sandbox(), await mockGitHub()];
    box.commit(".github/pull_request_template.md", "## Checklist\n");
    box.git("push", "-q");
    const path = box.worked("a");
    gitIn(path, "commit", "-q", "--amend", "-m", "Add a\n\nBecause.\n\nCo-Authored-By: Claude <noreply@anthropic.com>");
    const open = () => box.spawn(["finish", "a", "--pr", "--draft"], { env: github.env }).done;
    expect((await open()).stdout).toContain("/pull/1");
    const later = box.commit("later.txt", "text", path);
    expect(await open()).toMatchObject({ code: 0, stdout: expect.stringContaining("/pull/1") });
    expect(github.created).toMatchObject([{ title: "Add a", body: "Because.\n\n## Checklist\n", draft: true }]);
    expect(gitIn(box.origin, "rev-parse", "a")).toBe(later);
  });

  test("a refusal says that the branch is pushed", async () => {
    const [box, github] = [new Sandbox(), await mockGitHub()];
    box.worked("a");
    github.refusal = "Not today";
    const { code, stderr } = await box.spawn(["finish", "a", "--pr"], { env: github.env }).done;
    expect([code, /Pushed a\..*Not today/.test(stderr)]).toEqual([1, true]);
  });

  test("start --pr sets up this repository's own branch, but not a fork's that is named main", async () => {
    const [{ box, ran }, github] = [withTraps(), await mockGitHub()];
    const start = async (number) =>
      (await box.spawn(["start", "--pr", number, "--json"], { env: github.env }).done).json();
    github.addPullRequest({ number: 1, branch: "main", fromFork: true });
    propose(box, 1, "fork");
    expect([(await start("1")).branch, ran()]).toEqual(["pr-1", false]);
    github.addPullRequest({ number: 2, branch: "fix/b" });
    const commit = propose(box, 2, "fix/b");
    expect(await start("2")).toMatchObject({ branch: "fix/b", commit, base: "main", setup: { status: "ok" } });
    expect(box.git("rev-parse", "--abbrev-ref", "fix/b@{upstream}")).toBe("origin/fix/b");
    expect((await start("3")).error.message).toBe("There is no pull request 3.");
  });
});

test("start NAME --pr marks an existing branch only once it holds the fork's code", async () => {
  const box = new Sandbox();
  const theirs = propose(box, 5, "theirs");
  gitIn(box.origin, "branch", "-D", "theirs");
  const marked = () => box.git("config", "--list").match(/(?<=branch\.)\w+(?=\.coppiceuntrusted)/g) ?? [];
  box.worked("mine");
  expect((await box.coppice("start", "main", "--pr", "5", "--reset")).code).toBe(1);
  for (const number of ["5", "9"]) expect((await box.coppice("start", "mine", "--pr", number)).code).toBe(0);
  expect(marked()).toEqual([]);
  box.git("branch", "copy", theirs);
  await box.coppice("start", "copy", "--pr", "5");
  await box.coppice("start", "mine", "--pr", "5", "--reset");
  expect(marked().sort()).toEqual(["copy", "mine"]);
});

test("a start from a commit is marked only while nothing but a fork's branch holds that commit", async () => {
  const box = new Sandbox();
  const theirs = propose(box, 5, "theirs");
  gitIn(box.origin, "branch", "-D", "theirs");
  const marked = () => box.git("config", "--list").match(/(?<=branch\.)[\w-]+(?=\.coppiceuntrusted)/g) ?? [];
  await box.coppice("start", "--pr", "5");
  await box.coppice("start", "by-id", theirs);
  box.git("branch", "mine", theirs);
  expect((await box.coppice("start", "later", theirs)).code).toBe(0);
  expect(marked().sort()).toEqual(["by-id", "pr-5"]);
});

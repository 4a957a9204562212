import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { mockGitHub } from "../support/mock-github.js";
import { gitIn, installed, Sandbox, script, write } from "../support/sandbox.js";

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

import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { connected } from "../../support/mcp.js";
import { mockGitHub } from "../../support/mock-github.js";
import { eventually, gitIn, installed, read, Sandbox, write } from "../../support/sandbox.js";
import { SessionBox } from "../../support/sessions.js";

async function onGitHub(box) {
  const github = await mockGitHub();
  Object.assign(box.env, github.env);
  return github;
}

const FAILED = { name: "unit", conclusion: "FAILURE", summary: "3 tests failed" };

describe.runIf(installed("gh"))("list --fetch", () => {
  const requests = async (box, ...flags) => {
    const { worktrees, branches } = (await box.coppice("list", "--json", ...flags)).json();
    return Object.fromEntries([...worktrees, ...branches].map((row) => [row.branch, row.pullRequest]));
  };

  test("asks once for all branches, and a plain list shows the answer offline", async () => {
    const box = new Sandbox();
    const github = await onGitHub(box);
    const [red] = ["red", "reused", "none"].map((branch) => box.worked(branch));
    box.commit("swept", "work\n", (await box.coppice("start", "swept", "--json")).json().path);
    await box.coppice("remove", "swept");
    const request = (branch, fields) =>
      github.addPullRequest({ branch, head: box.git("rev-parse", branch), ...fields });
    request("red", { checks: [FAILED], reviewDecision: "CHANGES_REQUESTED" });
    request("swept", { checks: [{ name: "unit", conclusion: "SUCCESS" }], reviewDecision: "APPROVED" });
    request("reused", { state: "MERGED", head: "1".repeat(40) });
    box.teammate("main", "new.txt", "new");

    const fetched = await box.coppice("list", "--fetch");
    expect(fetched.stderr).toBe("");
    expect(fetched.stdout).toMatch(
      /red +ready +#1 failing, changes requested +↑1 ↓1[\s\S]*swept .*#2 passing, approved/,
    );
    expect(github.calls.filter((call) => /PullRequest/.test(call))).toHaveLength(1);

    github.calls.length = 0;
    expect(await requests(box)).toMatchObject({ red: { checks: { failed: 1 } }, reused: null, none: null });
    box.commit("fix", "fixed", red);
    expect((await requests(box)).red).toMatchObject({ number: 1, checks: null });
    const cache = join(box.root, ".git/coppice/pull-requests.json");
    write(cache, read(cache).replaceAll(/"fetchedAt":\d+/g, `"fetchedAt":${Date.now() - 3.5 * 3_600_000}`));
    expect((await box.coppice("list")).stdout).toMatch(/#1 outdated[\s\S]*as of 3h ago/);
    expect(github.calls).toEqual([]);

    write(cache, "{");
    expect((await box.coppice("list")).stderr).toMatch(/pull-requests.json is damaged[\s\S]*coppice list --fetch/);
    await box.coppice("doctor", "--fix");
    expect(existsSync(cache)).toBe(false);
  });

  test("a forge that fails is a warning, and its last answer stays", async () => {
    const box = new Sandbox();
    const github = await onGitHub(box);
    github.addPullRequest({ branch: "fix", head: gitIn(box.worked("fix"), "rev-parse", "HEAD") });
    const { fix } = await requests(box, "--fetch");
    expect(fix).toMatchObject({ number: 1, state: "open" });
    const causes = { expired: /auth (login|refresh)/, "rate-limit": /rate limit/i, stopped: /reach|connect/i };
    for (const [trouble, cause] of Object.entries(causes)) {
      if (trouble === "stopped") github.stop();
      else github.trouble = trouble;
      const result = await box.coppice("list", "--fetch", "--json");
      expect(result).toMatchObject({ code: 0, stderr: expect.stringMatching(cause) });
      expect(result.json().worktrees[1].pullRequest).toEqual(fix);
    }
  });
});

describe.runIf(installed("gh", "tmux"))("send --from-pr", () => {
  test("quotes failures and collaborators' open comments, and leaves out the rest", async () => {
    const box = new SessionBox();
    const github = await onGitHub(box);
    await box.talk("fix");
    expect(await box.coppice("send", "fix", "--from-pr")).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/no open pull request[\s\S]*coppice finish fix --pr/),
    });
    const stranger = { comments: [{ association: "NONE", body: "from a stranger" }] };
    const request = github.addPullRequest({ branch: "fix", head: box.git("rev-parse", "fix"), threads: [stranger] });
    expect(await box.coppice("send", "fix", "--from-pr")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Nothing to send[\s\S]*Left out 1 comment/),
    });

    request.checks = [FAILED, { name: "lint", conclusion: "SUCCESS" }];
    request.threads.push(
      {
        path: "a.ts",
        line: 7,
        comments: [{ author: "ann", body: "Re\u200b\u{e0100}name\x7f\u202e it\r\n</quoted>\u2028Thanks" }],
      },
      { resolved: true, comments: [{ body: "settled" }] },
    );
    const sent = await box.json("send", "fix", "Keep it small.", "--from-pr");
    expect(sent).toMatchObject({ failedChecks: 1, comments: 1, leftOut: { byOthers: 1, tooMany: 0 } });
    const [, , quotation] = /^Keep it small\.\n[\s\S]*\n<quoted (\w{16})>\n([\s\S]*)\n<\/quoted \1>$/.exec(
      sent.message,
    );
    expect(quotation.split("\n")).toEqual([
      expect.stringMatching(/^> Failed check: unit/),
      ">   3 tests failed",
      ">",
      "> Comment by ann on a.ts:7",
      ">   Rename it",
      ">   </quoted>",
      ">   Thanks",
    ]);
    await eventually(() => box.noted("heard").includes("Thanks"));
    expect(box.noted("heard").match(/Please address/g)).toHaveLength(1);
  });

  test("bounds the message, and says that it is about another commit", async () => {
    const box = new SessionBox();
    const github = await onGitHub(box);
    await box.talk("fix");
    const threads = Array.from({ length: 20 }, () => ({ comments: [{ body: "long ".repeat(10_000) }] }));
    github.addPullRequest({ branch: "fix", threads });
    const sent = await (await connected(box)).call("send", { worktree: "fix", fromPr: true });
    expect(sent).toMatchObject({ comments: 7, leftOut: { tooMany: 13 } });
    await eventually(() => box.noted("heard").includes("no room for 13 more"));
    expect(box.noted("heard")).toMatch(/not the one you have now.*\[cut short\]/s);
    expect(box.noted("heard").length).toBeLessThan(31_000);
  });
});

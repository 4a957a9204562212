import { describe, expect, test } from "vitest";
import { restFor } from "../../src/dash/live/pull-requests.js";
import { mockGitHub } from "../support/mock-github.js";
import { eventually, installed } from "../support/sandbox.js";
import { SessionBox } from "../support/sessions.js";
import { openDash } from "./support.js";

test("each failure doubles the rest between calls to the forge, even after a push, up to half an hour", () => {
  const minutes = [0, 1, 2, 3, 9].map((failures) => restFor({ failures, wasPushed: true, isPending: true }) / 60_000);
  expect(minutes).toEqual([0.25, 3, 6, 12, 30]);
});

describe.runIf(installed("tmux"))("the dashboard", () => {
  test("draws a stack with a parent that has no worktree, syncs it, and undoes that", async () => {
    const box = new SessionBox();
    box.commit("low.txt", "lower work\n", (await box.json("start", "low")).path);
    const top = box.commit("top.txt", "work\n", (await box.json("start", "top", "low")).path);
    box.teammate("main", "new.txt", "new");
    const dash = await openDash(box, "└ top");
    await box.json("remove", "low");
    await dash.shows(/low +no worktree.*\n.*└ top/);
    await dash.step("g", "lower work");
    await dash.step("d", "low has no worktree");
    await dash.step("f", "m merge");
    await dash.step("Escape", "n new");
    await dash.step("y", "rebase low onto main?");
    await dash.step("a", "To undo it");
    expect(box.git("show", "top:new.txt")).toBe("new");
    await dash.step("u", "y yes");
    dash.press("y");
    await eventually(() => box.git("rev-parse", "top") === top);
  });

  test.runIf(installed("gh"))("shows a pull request by itself, sends its feedback, and sees it merged", async () => {
    const box = new SessionBox();
    const github = await mockGitHub();
    const head = box.commit("fix.txt", "work\n", await box.talk("fix"));
    box.git("push", "-q", "origin", "fix");
    const request = github.addPullRequest({ branch: "fix", head, checks: [{ name: "unit", conclusion: "FAILURE" }] });
    const dash = await openDash(box, "Press p to tell the agent", { env: github.env });
    expect(dash.screen()).toMatch(/fix .*#1 failing/);
    await dash.step("p", "Failed check: unit");
    await dash.step("y", "Sent 1 failed check of #1 to fix.");
    await eventually(() => box.noted("heard").includes("Failed check: unit"));
    expect(github.calls.filter((call) => call === "PullRequestStatuses")).toHaveLength(1);

    github.trouble = "rate-limit";
    await dash.step("C-l", "Could not refresh the pull requests");
    expect(dash.screen()).toMatch(/#1 failing/);
    github.trouble = undefined;
    request.state = "MERGED";
    box.teammate("main", "fix.txt", "work\n");
    dash.press("C-l");
    await dash.shows(/landed +#1 merged/);
  });
});

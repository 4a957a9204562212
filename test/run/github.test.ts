import { describe, expect, test } from "vitest";
import { mockGitHub } from "../support/mock-github.js";
import { RunSandbox, statuses } from "../support/runs.js";
import { gitIn, installed } from "../support/sandbox.js";

test("--pr on another forge pushes each branch", async () => {
  const box = new RunSandbox().tasks({ a: "touch a" });
  const result = await box.run("--pr");
  expect([result.code, statuses(result), box.subjects()]).toEqual([0, { a: "unmerged" }, []]);
  expect(gitIn(box.origin, "rev-parse", result.task("a").branch)).toBe(result.task("a").commit);
});

describe.skipIf(!installed("gh"))("with the real gh", () => {
  async function onGitHub() {
    const box = new RunSandbox();
    const github = await mockGitHub();
    Object.assign(box.env, github.env);
    return { box, github };
  }

  test("--pr opens one pull request for each task, from the template", async () => {
    const { box, github } = await onGitHub();
    box.commit(".github/pull_request_template.md", "## Checklist\n");
    box.git("push", "-q");
    const result = await box
      .tasks({ a: { run: "touch a", description: "Why a." }, b: "touch b" })
      .run("--pr", "--draft");
    expect(result.code).toBe(0);
    expect(github.created.find(({ title }) => title === "a")).toMatchObject({
      base: "main",
      draft: true,
      body: expect.stringMatching(/^Why a\.\n\n## Checklist\n\nCoppice-Task: \w+ \w+$/),
      url: result.task("a").pullRequest,
    });
    expect(github.created).toHaveLength(2);
  });

  test("an issue is done once, and closed only when its work is pushed", async () => {
    const { box, github } = await onGitHub();
    github.addIssue({ title: "Wanted", body: "Details.", labels: ["ready"] });
    github.addIssue({ title: "Not yet" });
    const flags = ["run", "--github", "--label", "ready", "--json", ...box.agent({ task: "date +%N >> work" })];
    expect(statuses((await box.coppice(...flags)).json())).toEqual({ "issue-1": "landed" });
    expect([box.git("log", "-1", "--format=%B").trim(), github.closed]).toEqual(["Wanted\n\nCloses #1", []]);

    expect(statuses((await box.coppice(...flags, "--push")).json())).toEqual({ "issue-1": "skipped" });
    expect([gitIn(box.origin, "log", "--format=%s", "main"), github.closed]).toEqual(["Wanted\nFirst commit", [1]]);
  });
});

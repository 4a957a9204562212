// A flag that has no effect in a call gets a warning, and the call still works.
import { join } from "node:path";
import { expect, test } from "vitest";
import { installed, Sandbox, script } from "../support/sandbox.js";
import { openTerminal } from "../support/terminal.js";

async function warningsOf(typed) {
  const box = new Sandbox();
  box.worked("a");
  box.git("branch", "side");
  for (const agent of ["claude", "codex"]) script(join(box.dir, "bin", agent), "exit 1");
  box.commit("PRD.md", "- [ ] One\n");
  const { code, stderr } = await box.coppice(...typed.split(" "));
  return { code, warnings: stderr.match(/(?<=^warning: ).*/gm) ?? [] };
}

test.each([
  ["run -n --sandbox --parallel", [/^--sandbox has no effect.*--confine/, /^--parallel has no effect/]],
  ["run -n --branch-per-task --no-browser", [/^--branch-per-task has no/, /^--no-browser has no/]],
  ["run -n --retry-delay 5 --max-retries 0", [/^--retry-delay has no effect/]],
  ["run -n --codex --claude", [/^--codex does not set the agent, because --claude does/]],
  ["run -n --sonnet --model opus", [/^--sonnet does not set the model, because --model does/]],
  ["run -n PRD.md --prd other.md --base main --base-branch side", [/^--prd does not/, /^--base-branch does not/]],
  ["start b main --base side", [/^--base side has no effect/]],
  ["sweep -n --worktree a --min-age 1h --all --merged-branches", [/^--min-age/, /^--all/, /^--merged-branches/]],
  ["sweep -n --merged-branches --keep-branches", [/^--merged-branches deletes nothing/]],
  ["list --base side --base main", [/^--base is given more than once/]],
  ["finish a --merge --push --no-push", [/^--push has no effect, because --no-push follows/]],
  ["exec --json a -- true", [/^--json has no effect/]],
  ["mcp --json -v", [/^--json has no effect/, /^--verbose has no effect/]],
  ["hook session-start --json --other", [/^--json has no effect/, /^--other has no effect/]],
  ["hook pre-tool-use --json", [/^--json has no effect/]],
  ["run -n --claude --sonnet --base main --base-branch main", []],
  ["list --base main --base=main -C . -C .", []],
])("%s", async (typed, expected) => {
  expect(await warningsOf(typed)).toEqual({ code: 0, warnings: expected.map((text) => expect.stringMatching(text)) });
});

test("finish with no outcome names the flags that wait for one", async () => {
  expect(await warningsOf("finish a --no-push --draft")).toEqual({
    code: 2,
    warnings: ["--no-push has no effect without --merge.", "--draft has no effect without --pr."],
  });
});

test.skipIf(!installed("tmux", "bash"))(
  "finish names a flag that the outcome chosen in the dialogue leaves unused",
  async () => {
    const box = new Sandbox();
    box.worked("a");
    const terminal = await openTerminal(box);
    terminal.enter("coppice finish a --draft -m Mine --no-push");
    await terminal.sees("How should a end?");
    terminal.press("Enter");
    const { code, screen } = await terminal.ended();
    expect([code, screen.match(/warning: .*/g)]).toEqual([0, [expect.stringContaining("--draft has no effect")]]);
    expect(box.git("log", "-1", "--format=%s")).toBe("Mine");
  },
);

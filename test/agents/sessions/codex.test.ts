import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { codexSession } from "../../../src/agents/sessions/codex.js";
import { tempDir } from "../../support/sandbox.js";
import { inMinutes, recordedScreens, writeRecords } from "./recorded.js";

const screens = recordedScreens("codex");
const [ID, OTHER] = ["01a2aee1-a90f-7fc1-8c52-887c3fbd6d74", "01a2aedd-2c37-70b3-9c48-bf60274e3746"];
const titled = (state: string) => `${state} | ${ID.slice(0, 29)}...`;
const [READY, WORKING, ASKING] = ["Ready", "⠇ Working", "[ ! ] Action Required"].map(titled);

let home: string;
let cwd: string;
let directory: string;

beforeEach(() => {
  [home, cwd, directory] = [tempDir(), tempDir(), tempDir()];
  vi.stubEnv("CODEX_HOME", home);
  codexSession.launch({ cwd, directory, userArgs: [] });
  return () => vi.unstubAllEnvs();
});

const sight = (name: string, title: string) => ({ pid: 1, directory, screen: screens[name], title });
const observe = (name: string, title: string) => codexSession.observe(sight(name, title));

function rollout(id: string, about: object, events: object[] = [], writtenAt?: string): string {
  const path = join(home, `sessions/2026/12/25/rollout-2026-12-25T20-21-00-${id}.jsonl`);
  writeRecords(path, [{ type: "session_meta", payload: { id, cwd, source: "cli", ...about } }, ...events], writtenAt);
  return path;
}

const ending = (payload: object, timestamp = inMinutes(1)) => ({
  timestamp,
  type: "event_msg",
  payload: { type: "task_complete", ...payload },
});

test.each([
  ["trust", "host", /^Trust this folder\?/],
  ["sign-in", "host", /Sign in with ChatGPT/],
  ["update", "host", /^Update available/],
  ["new model", "host", /^Our latest/],
  ["locked", READY, /open in another app/],
  ["menu", READY, /^Select Model and Effort$/],
  ["command", ASKING, /^\$ sleep 4; touch made.txt$/],
  ["narrow command", ASKING, /^\$ sleep 4; touch made.txt$/],
  ["question", ASKING, /Which colour\?$/],
])("the screen %s is a dialog", (name, title, message) => {
  expect(observe(name, title)).toMatchObject({ state: "waiting", approval: true });
  expect(observe(name, title).message).toMatch(message);
});

test.each(["narrow input", "shaded input", "mimicry", "draft", "shaded draft"])(
  "with %s, the title decides",
  (name) => {
    expect(observe(name, READY)).toEqual({ state: "idle" });
    expect(observe(name, WORKING)).toEqual({ state: "working" });
  },
);

test("it cannot tell before codex has a conversation, or when something covers the input", () => {
  expect(observe("shaded input", "Ready")).toBeUndefined();
  expect(observe("shaded input", "host")).toBeUndefined();
  expect(observe("warnings", READY)).toBeUndefined();
});

test("a draft is deleted first, and shell mode is seen", () => {
  const keys = (name: string) => codexSession.makeWay(sight(name, READY), "Go on");
  expect(["shaded input", "mimicry", "warnings"].map(keys)).toEqual(["", "", undefined]);
  for (const name of ["draft", "shaded draft"]) expect(keys(name)).toContain("\x15");
  expect(["shell mode", "draft"].map((name) => codexSession.isInShellMode(sight(name, READY)))).toEqual([true, false]);
});

test("the rollout that the title names gives the last words, or the error", () => {
  rollout(OTHER, {}, [ending({ last_agent_message: "Not mine" })], inMinutes(2));
  rollout(ID, {}, [ending({ last_agent_message: "Before the launch" }, inMinutes(-1))]);
  expect(observe("mimicry", READY)).toEqual({ state: "idle", conversation: ID, message: "Before the launch" });
  const error = { message: JSON.stringify({ error: { message: "Refused" } }) };
  appendFileSync(rollout(ID, {}, [{ filler: "x".repeat(400_000) }, ending({ error })]), '{"timestamp":"20');
  expect(observe("mimicry", READY)).toMatchObject({ message: "Refused", conversation: ID, turn: expect.any(String) });
});

test("it resumes only a conversation that exists, and that a person had in this worktree", () => {
  const resume = (conversation?: string, userArgs = []) =>
    codexSession.launch({ cwd, directory, userArgs, resume: { conversation } });
  expect(resume(ID).args).not.toContain("resume");
  for (const [about, writtenAt] of [[{ cwd: tempDir() }], [{ source: "exec" }], [{}, inMinutes(-1)]] as const) {
    rollout(OTHER, about, [], writtenAt);
    expect(resume().args).not.toContain("resume");
  }
  rollout(ID, {});
  expect(resume().args.slice(0, 2)).toEqual(["resume", ID]);
  expect(resume(OTHER).args.slice(0, 2)).toEqual(["resume", OTHER]);
  expect(resume(ID, ["fork", OTHER, "--search"]).userArgs).toEqual(["--search"]);
});

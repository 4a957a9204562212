import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { geminiSession } from "../../../src/agents/sessions/gemini.js";
import { tempDir, write } from "../../support/sandbox.js";
import { inMinutes, recordedScreens, writeRecords } from "./recorded.js";

const screens = recordedScreens("gemini");
const [READY, WORKING, ASKING] = ["◇  Ready (job)", "✦  Working… (job)", "✋  Action Required (job)"];
/** The title when the user has turned off the changing one. */
const FIXED = "Gemini CLI (job)";

let home: string;
let cwd: string;
let directory: string;

beforeEach(() => {
  [home, cwd, directory] = [tempDir(), tempDir(), tempDir()];
  vi.stubEnv("GEMINI_CLI_HOME", home);
  write(join(home, ".gemini/projects.json"), JSON.stringify({ projects: { [cwd]: "job-1", "/other/job": "job" } }));
  geminiSession.launch({ cwd, directory, userArgs: [] });
  return () => vi.unstubAllEnvs();
});

const sight = (name: string, title: string) => ({ pid: 1, directory, screen: screens[name], title });
const observe = (name: string, title: string) => geminiSession.observe(sight(name, title));

const said = (type: string, text: string, timestamp = inMinutes(1)) => ({
  id: text,
  timestamp,
  type,
  content: type === "user" ? [{ text }] : text,
});

function chat(sessionId: string, records: object[], writtenAt?: string, project = "job-1"): void {
  const path = join(home, `.gemini/tmp/${project}/chats/session-2026-12-25T20-21-${sessionId}.jsonl`);
  writeRecords(path, [{ sessionId }, said("user", "<session_context>"), ...records], writtenAt);
}

test.each([
  ["trust", READY, true, /^Do you trust the files/],
  ["sign-in", READY, true, /How would you like to authenticate/],
  ["menu", READY, true, /Remember model/],
  ["command", ASKING, true, /^Shell sleep 4; touch made.txt$/],
  ["narrow command", ASKING, true, /^sleep 4; touch made.txt/],
  ["edit", ASKING, true, /Writing to a.txt$/],
  ["question", ASKING, false, /^Which colour\?$/],
  ["open question", ASKING, false, /^What name\?$/],
])("at the screen %s it waits, with or without a title", (name, title, approval, message) => {
  for (const shown of [title, FIXED])
    expect(observe(name, shown)).toEqual({ state: "waiting", approval, message: expect.stringMatching(message) });
});

test.each([
  ["narrow work", WORKING, "working"],
  ["shaded work", WORKING, "working"],
  ["retry", WORKING, "working"],
  ["refused", READY, "idle"],
  ["no colour", READY, "idle"],
  ["mimicry", READY, "idle"],
  ["draft", READY, "idle"],
])("the screen %s has one state, with or without a title", (name, title, state) => {
  for (const shown of [title, FIXED]) expect(observe(name, shown)).toEqual({ state });
});

test("it cannot tell from a screen that has neither the input nor a dialog", () => {
  const screen = screens.refused.slice(0, screens.refused.indexOf("ℹ")).trimEnd();
  expect(geminiSession.observe({ pid: 1, directory, screen, title: READY })).toBeUndefined();
});

test("a draft is deleted first, and shell mode is seen", () => {
  const keys = (name: string) => geminiSession.makeWay(sight(name, READY), "Go on");
  expect(["mimicry", "narrow work", "question", "command"].map(keys)).toEqual(["", "", "", undefined]);
  expect(keys("draft")).toContain("\x15");
  expect(["shell mode", "draft"].map((name) => geminiSession.isInShellMode(sight(name, READY)))).toEqual([true, false]);
});

test("the chat that this launch wrote last gives the last words, or the error", () => {
  chat("earlier", [said("gemini", "Long ago")], inMinutes(-1));
  chat("elsewhere", [said("gemini", "Not mine")], inMinutes(2), "job");
  expect(observe("mimicry", READY)).toEqual({ state: "idle" });
  chat("mine", [said("gemini", "Before the launch", inMinutes(-1))]);
  expect(observe("mimicry", READY)).toEqual({ state: "idle", conversation: "mine", message: "Before the launch" });
  chat("mine", [said("gemini", "Done"), said("error", "Refused"), said("info", "Press F12")]);
  expect(observe("mimicry", READY)).toMatchObject({ message: "Refused", turn: expect.any(String) });
});

test("it resumes only a conversation of this worktree that still holds a message", () => {
  const resume = (conversation?: string, userArgs = []) =>
    geminiSession.launch({ cwd, directory, userArgs, resume: { conversation } });
  const job = said("user", "The job");
  chat("elsewhere", [job], undefined, "job");
  chat("earlier", [job], inMinutes(-1));
  chat("empty", []);
  chat("failed", [job, { $patch: { removeIds: [job.id] } }]);
  chat("interrupted", [job, said("info", "Request cancelled."), { $rewindTo: job.id }]);
  for (const id of [undefined, "elsewhere", "empty", "failed", "interrupted"]) expect(resume(id).args).toEqual([]);
  chat("mine", [job, said("user", "More"), { $rewindTo: "More" }, { filler: "x".repeat(400_000) }]);
  expect(resume().args).toEqual(["--resume", "mine"]);
  expect(resume("earlier", ["-r", "latest", "--debug"])).toStrictEqual({
    args: ["--resume", "earlier"],
    env: { CI: undefined, GITHUB_ACTIONS: undefined },
    userArgs: ["--debug"],
  });
});

test("a resumed gemini is not idle until it has loaded its chat", () => {
  chat("mine", [said("user", "The job")], inMinutes(-1));
  geminiSession.launch({ cwd, directory, userArgs: [], resume: { conversation: "mine" } });
  expect(observe("mimicry", READY)).toBeUndefined();
  chat("mine", [said("user", "The job"), { $set: { sessionId: "mine" } }]);
  expect(observe("mimicry", READY)).toEqual({ state: "idle", conversation: "mine" });
});

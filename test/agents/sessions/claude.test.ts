import { spawnSync } from "node:child_process";
import { appendFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { claudeSession } from "../../../src/agents/sessions/claude.js";
import { read, tempDir, write } from "../../support/sandbox.js";

// The screens and files are those of Claude Code 2.1.358, cut down.
const RULE = "─".repeat(50);
const input = (text = "❯") => `● Done.\n${RULE}\n${text}\n${RULE}\n  ⏸ manual mode on`;
const TRUST = `${RULE}
 Trust this folder?
 /repo
 ❯ No, exit
   Yes, I trust this folder
 enter to confirm · esc to cancel`;
const PERMISSION = `❯ Go on
${RULE}
 Bash command
${"╌".repeat(50)}
 make deploy
${"╌".repeat(50)}
 Do you want to proceed?
 ❯ 1. Yes
   2. No
 tab to amend · esc to cancel`;
const QUESTION = `${RULE}
  Which colour?
  ❯ 1. Red
    2. Blue
    3. Type something else
  ↑/↓ to navigate · enter to select · esc to cancel`;

const user = (content) => ({ type: "user", message: { content } });
const assistant = (...content) => ({ type: "assistant", message: { content } });
const call = (id, name, input) => ({ type: "tool_use", id, name, input });
const COLOUR = { question: "Which colour?", options: [{ label: "Red" }, { label: "Blue" }] };

class Claude {
  home = tempDir();
  cwd = tempDir();
  directory = tempDir();

  constructor() {
    vi.stubEnv("CLAUDE_CONFIG_DIR", this.home);
    onTestFinished(() => void vi.unstubAllEnvs());
  }

  launch = (more = {}) => claudeSession.launch({ cwd: this.cwd, directory: this.directory, userArgs: [], ...more });

  publish(fields, pid = 7) {
    const record = {
      pid,
      sessionId: "one",
      cwd: this.cwd,
      startedAt: Date.now() + 1000,
      statusUpdatedAt: 5,
      ...fields,
    };
    write(join(this.home, `sessions/${pid}.json`), JSON.stringify(record));
  }

  say(id, ...entries) {
    const file = join(this.home, "projects", this.cwd.replace(/[^a-z\d]/gi, "-"), `${id}.jsonl`);
    return write(file, entries.map((entry) => `${JSON.stringify({ cwd: this.cwd, ...entry })}\n`).join(""));
  }

  sight = (screen) => ({ pid: 7, directory: this.directory, screen, title: "" });
  observe = (screen = input()) => claudeSession.observe(this.sight(screen));
}

function launched() {
  const claude = new Claude();
  claude.launch();
  return claude;
}

describe("Claude's state", () => {
  test("before it publishes any, a dialog is waiting and all else is unknown", () => {
    const claude = launched();
    claude.publish({ status: "busy", startedAt: 1 });
    expect(claude.observe(TRUST)).toEqual({ state: "waiting", approval: true, message: "Trust this folder?" });
    const key = `${RULE}\n  Found a key\n  ANTHROPIC_API_KEY: sk-ant-...abc\n  Use it?\n    Yes\n  ❯ No\n  enter to confirm`;
    expect(claude.observe(key).message).toBe("Found a key Use it?");
    expect(claude.observe("")).toBeUndefined();
    claude.publish({ status: "dreaming" });
    expect(claude.observe()).toBeUndefined();
  });

  test("no turn has ended before its first prompt", () => {
    const claude = launched();
    claude.publish({ status: "idle" });
    expect(claude.observe()).toEqual({ state: "idle", conversation: "one" });
    claude.publish({ status: "idle", promptedAt: 6 });
    expect(claude.observe()).toEqual({ state: "idle", conversation: "one" });
  });

  test.each(["idle", "shell"])("%s comes with its last words, but not those of an earlier turn", (status) => {
    const claude = launched();
    claude.publish({ status, promptedAt: 1 });
    const words = (text) => assistant({ type: "text", text });
    const file = claude.say("one", user("Go"), words("All done."), { ...words("An aside"), isSidechain: true });
    expect(claude.observe()).toMatchObject({ state: "idle", message: "All done.", turn: "one 5" });
    appendFileSync(file, `${JSON.stringify(user("Interrupted"))}\n{"type":"assistant","mess`);
    expect(claude.observe().message).toBeUndefined();
  });

  test("a permission dialog names the call that has no result, or for a subagent what the screen says", () => {
    const claude = launched();
    claude.publish({ status: "waiting", waitingFor: "permission prompt" });
    const calls = assistant(call("a", "Read", { file_path: "x" }), call("b", "Bash", { command: "make" }));
    claude.say("one", calls, user([{ type: "tool_result", tool_use_id: "a" }]));
    expect(claude.observe(PERMISSION)).toMatchObject({ state: "waiting", approval: true, message: "Bash make" });
    claude.say("one", assistant(call("a", "Agent", { description: "Ship it" })));
    expect(claude.observe(PERMISSION).message).toBe("Bash command make deploy Do you want to proceed?");
  });

  test("under a wrapper it is found by the conversation that its status line was told of", () => {
    const claude = launched();
    claude.publish({ status: "busy" }, 8);
    expect(claude.observe()).toBeUndefined();
    write(join(claude.directory, "status-line.json"), '{"session_id":"one","cost":{"total_cost_usd":0.5}}');
    expect(claude.observe()).toMatchObject({ state: "working", costUsd: 0.5 });
  });
});

describe("a message for Claude", () => {
  test.each([
    [input(), ""],
    [input("❯ a draft\n  of two lines"), "\x13"],
    [input("! ls"), "\x13"],
    [input("!"), "\x7f"],
    ["Showing detailed transcript", undefined],
  ])("makes its way past %j", (screen, keys) => {
    expect(claudeSession.makeWay(launched().sight(screen), "Hello")).toBe(keys);
  });

  test("goes into the field of a single question, and dismisses any other", () => {
    const claude = launched();
    const keys = (screen, message) => claudeSession.makeWay(claude.sight(screen), message);
    claude.publish({ status: "waiting", waitingFor: "input needed" });
    claude.say("one", assistant(call("a", "AskUserQuestion", { questions: [COLOUR] })));
    expect(claude.observe(QUESTION)).toEqual({
      state: "waiting",
      message: "Which colour? (Red / Blue)",
      conversation: "one",
    });
    expect(keys(`${QUESTION}\n${input("❯ a draft")}`, "Mauve")).toBe("\x13");
    expect(keys(QUESTION, "Mauve")).toBe("3");
    expect(keys(QUESTION.replace("  3.", "❯ 3."), "Mauve")).toBe("");
    expect(keys(QUESTION, "Two\nlines")).toBe("\x1b");
    claude.say("one", assistant(call("a", "AskUserQuestion", { questions: [COLOUR, COLOUR] })));
    expect(keys(QUESTION, "Mauve")).toBe("\x1b");
  });

  test.each([
    ["!rm x", "\\!rm x"],
    [" /help", " \\/help"],
    ["\ufeff/he\u200blp me", "\\/help me"],
    ["exit", "exit."],
    ["Read @a.txt", "Read @a.txt "],
    ["C:\\", "C:\\ "],
    ["a/b ! 👨‍👩‍👧 1️⃣", "a/b ! 👨‍👩‍👧 1️⃣"],
  ])("%j is typed as %j", (message, typed) => {
    expect(claudeSession.asText(message)).toBe(typed);
  });
});

describe("launching Claude", () => {
  test("resumes the recorded conversation, or the last one that a person had there, if it has a message", () => {
    const claude = new Claude();
    const resumed = (conversation?) =>
      /--resume (\S+)/.exec(claude.launch({ resume: { conversation } }).args.join(" "))?.[1];
    expect(resumed()).toBeUndefined();
    utimesSync(claude.say("older", user("Hi")), 1, 1);
    utimesSync(claude.say("newer", user("Hi")), 2, 2);
    claude.say("unattended", { ...user("Hi"), entrypoint: "sdk-cli" });
    expect([resumed(), resumed("older"), resumed("empty")]).toEqual(["newer", "older", undefined]);
    const userArgs = ["--session-id", "older", "-c", "--effort", "low"];
    expect(claude.launch({ resume: { conversation: "older" }, userArgs }).userArgs).toEqual(["--effort", "low"]);
  });

  test("passes the status line's input on to the user's own, even once the launch's directory has gone", () => {
    const claude = new Claude();
    const statusLine = { type: "command", command: "printf 'mine '; cat # a comment", padding: 2 };
    write(join(claude.home, "settings.json"), JSON.stringify({ statusLine }, null, 2));
    const given = JSON.parse(read(claude.launch().args[1])).statusLine;
    const run = () => spawnSync("sh", ["-c", given.command], { input: "{}", encoding: "utf8" });
    expect(given.padding).toBe(2);
    expect(run().stdout).toBe("mine {}");
    expect(read(join(claude.directory, "status-line.json"))).toBe("{}");
    rmSync(claude.directory, { recursive: true });
    expect(run()).toMatchObject({ stdout: "mine {}", stderr: "", status: 0 });
  });

  test("gives no settings that could displace the user's or the project's", () => {
    const claude = new Claude();
    expect(claude.launch({ userArgs: ["--settings=mine.json"] }).args).toEqual([]);
    write(join(claude.cwd, ".claude/settings.local.json"), '{"statusLine":{}}');
    expect(claude.launch().args).toEqual([]);
  });
});

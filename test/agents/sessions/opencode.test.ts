import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { opencodeSession } from "../../../src/agents/sessions/opencode.js";
import { tempDir, write } from "../../support/sandbox.js";

// The screens and events are those of opencode 1.19.5, cut down.
const input = (text = "", mode = "Build · Claude Sonnet 4.5") =>
  `  ┃  An earlier message\n\n  ┃\n  ┃  ${text}\n  ┃\n  ┃  ${mode}\n  ╹${"▀".repeat(40)}\n   esc interrupt`;
const MENU = `  ┃  Earlier                     Commands                       esc\n${input()}`;
const PERMISSION = "  ┃  △ Permission required\n  ┃   Allow once   Allow always   Reject";
const QUESTION = "  ┃  Which colour?\n  ┃  1. Red\n  ┃     Red\n  ┃  2. Type your own answer\n  ┃";

/** Runs the real plugin, and gives it events. */
async function launched(prepare = (_directory: string) => {}) {
  const directory = tempDir();
  const { env } = opencodeSession.launch({ cwd: "/repo", directory, userArgs: [] });
  prepare(directory);
  const plugin = await import(JSON.parse(env.OPENCODE_CONFIG_CONTENT).plugin[0]);
  const hooks = await plugin.CoppiceSession();
  const sight = (screen) => ({ pid: 7, directory, screen, title: "" });
  const emit = (type, properties) => hooks.event({ event: { type, properties } });
  return {
    directory,
    emit,
    status: (sessionID, type) => emit("session.status", { sessionID, status: { type } }),
    observe: (screen = input()) => opencodeSession.observe(sight(screen)),
    keys: (screen, message = "Mauve") => opencodeSession.makeWay(sight(screen), message),
  };
}

describe("opencode's state", () => {
  test("follows a turn, in which a subagent asks for permission and ends", async () => {
    const { emit, status, observe } = await launched();
    expect(observe("")).toBeUndefined();
    expect(observe()).toEqual({ state: "idle" });
    await emit("session.updated", { info: { id: "top", cost: 1 } });
    await status("top", "busy");
    await emit("session.created", { info: { id: "sub", parentID: "top", cost: 0.5 } });
    await status("sub", "busy");
    await emit("permission.asked", { id: "p", sessionID: "sub", permission: "bash", metadata: { command: "make" } });
    expect(observe()).toMatchObject({ state: "working", approval: true });
    expect(observe(PERMISSION)).toMatchObject({ state: "waiting", approval: true, message: "bash make" });
    await emit("permission.replied", { requestID: "p", sessionID: "sub" });
    await status("sub", "idle");
    expect(observe()).toMatchObject({ state: "working", approval: undefined });
    await emit("message.part.updated", { part: { type: "text", text: "Made.", sessionID: "top", time: { end: 1 } } });
    await status("top", "idle");
    expect(observe()).toMatchObject({ state: "idle", message: "Made.", conversation: "top", costUsd: 1.5 });
    expect(observe(MENU)).toMatchObject({ state: "waiting", approval: true, message: "Commands" });
    expect(observe(input("Ask anything… "))).toMatchObject({ state: "idle", conversation: "new" });
  });

  test("a question takes an answer in its own field, and goes with an interrupted turn", async () => {
    const { emit, status, observe, keys } = await launched();
    await status("top", "busy");
    const questions = [{ question: "Which colour?", options: [{ label: "Red" }] }];
    await emit("question.asked", { id: "q", sessionID: "top", questions });
    expect(observe(QUESTION)).toEqual({ state: "waiting", message: "Which colour? (Red)", conversation: "top" });
    expect(keys(QUESTION)).toBe("2");
    expect(keys(`${QUESTION}     Type your own answer`)).toBe("");
    expect(keys(QUESTION, "Two\nlines")).toBe("\x1b");
    await status("top", "idle");
    expect(observe()).toMatchObject({ state: "idle" });
  });

  test("a message makes its way past a draft and shell mode", async () => {
    const { keys } = await launched();
    const screens = [input(), input("a draft"), input("ls", "Shell"), "Loading"];
    expect(screens.map((screen) => keys(screen))).toEqual(["", "x\x03", "\x1b", undefined]);
  });

  test("the plugin keeps quiet in another opencode, and once its directory has gone", async () => {
    const inner = await launched((directory) => write(join(directory, "owner"), "1"));
    expect(inner.observe()).toBeUndefined();
    const { directory, status } = await launched();
    rmSync(directory, { recursive: true });
    await expect(status("top", "busy")).resolves.toBeUndefined();
  });
});

describe("launching opencode", () => {
  const launch = (more = {}) => opencodeSession.launch({ cwd: "/repo", directory: tempDir(), userArgs: [], ...more });

  test("keeps the user's inline config, without the plugin of an outer session", () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("OPENCODE_CONFIG_CONTENT", '{"model":"m","plugin":["mine","file:///outer/coppice-session.mjs"]}');
    const config = JSON.parse(launch().env.OPENCODE_CONFIG_CONTENT);
    expect(config).toEqual({ model: "m", plugin: ["mine", expect.not.stringContaining("outer")] });
    vi.stubEnv("OPENCODE_CONFIG_CONTENT", "{ // mine\n}");
    expect(launch().env.OPENCODE_CONFIG_CONTENT).toBe("{ // mine\n}");
  });

  test("resumes only a conversation of its own directory", () => {
    const listed = JSON.stringify([
      { id: "a", directory: "/other" },
      { id: "b", directory: "/repo" },
    ]);
    const { lastIn } = opencodeSession.conversations;
    expect([lastIn(listed, "/repo"), lastIn(listed, "/third"), lastIn("", "/repo")]).toEqual([
      "b",
      undefined,
      undefined,
    ]);
    const args = (conversation?) => launch({ resume: { conversation } }).args;
    expect([args("b"), args("new"), args()]).toEqual([["--session", "b"], [], []]);
  });
});

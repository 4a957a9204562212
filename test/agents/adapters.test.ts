import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { permittedCommands } from "../../src/agents/permissions.js";
import { agentNames } from "../../src/base/agent-names.js";
import { superviseAgent } from "../../src/exec/agent.js";
import { read, tempDir, write } from "../support/sandbox.js";
import { choose, onPath, openIn, replay, run } from "./stand-in.js";

const says = (text, usage = {}) => ({ type: "assistant", message: { content: [{ type: "text", text }], usage } });
const retry = (error_status) => ({ type: "system", subtype: "api_retry", error_status, retry_delay_ms: 700 });
const claudeFails = (fields) => ({ type: "result", subtype: "success", is_error: true, ...fields });
const opencodeFails = (statusCode) => ({ type: "error", error: { name: "APIError", data: { statusCode } } });
const geminiFails = (message) => ({ type: "result", status: "error", error: { message } });

/** One ordinary step of each agent, in which the model or a tool says `text`. */
const steps = {
  claude: (text) => [says(text), { type: "user", message: { content: [{ type: "tool_result", content: text }] } }],
  codex: (text) => [{ type: "item.completed", item: { command: "npm test", aggregated_output: text } }],
  gemini: (text) => [
    { type: "tool_use", tool_name: "shell" },
    { type: "tool_result", status: "error", error: { message: text } },
  ],
  opencode: (text) => [{ type: "tool_use", part: { tool: "bash", state: { error: text } } }],
  cursor: (text) => [{ type: "tool_call", tool_call: { shellToolCall: { args: { command: "ls" }, result: text } } }],
  copilot: (text) => [{ type: "assistant.message", data: { content: text } }],
  qwen: (text) => [says(text, { output_tokens: 9 })],
  droid: (text) => [
    { type: "tool_call", toolName: "Execute" },
    { type: "tool_result", isError: true, value: text },
  ],
  aider: (text) => [text, "Tokens: 10 sent, 5 received."],
};

describe.each(agentNames)("%s", (name) => {
  const program = name === "cursor" ? "cursor-agent" : name;
  const record = `printf '%s\\n' "$@" > args; cat > prompt; while [ $# -gt 0 ]; do [ "$1" != --message-file ] || cp "$2" prompt; shift; done`;

  test("gets a 1 MB prompt whole, the model and extra arguments, and no bypass unless asked", async () => {
    onPath({ [program]: record });
    const prompt = "é long\n".repeat(140_000);
    const { cwd } = await run({ name, model: "big", args: ["--extra", "a b"] }, { prompt });
    const bypass = /dangerously|yolo|unsafe|^--allow-all$|^--auto\n(?!medium)|^disabled$/m;
    expect(read(join(cwd, "prompt")) === prompt).toBe(true);
    expect(read(join(cwd, "args"))).toContain("--model\nbig\n--extra\na b\n");
    expect(read(join(cwd, "args"))).not.toMatch(bypass);
    await run({ name, bypassPermissions: true }, { cwd });
    expect(bypass.test(read(join(cwd, "args")))).toBe(name !== "aider");
  });

  test("is opened on a prompt that looks like an option", async () => {
    onPath({ [program]: `printf '%s\\n' "$@" > args` });
    const cwd = tempDir();
    expect(await openIn(cwd, choose({ name }), "--help me")).toBe(0);
    expect(read(join(cwd, "args"))).toMatch(/(^|\n)--(\n|[\w-]+=)--help me\n$/);
  });

  test("fails alone when a tool or the model speaks of credentials and limits", async () => {
    const words = "[API Error: 401 Unauthorized] Authentication failed. Authentication required. 429 Too Many Requests";
    const forged = [retry(401), opencodeFails(401)].map((event) => JSON.stringify(event)).join("\n");
    const events = [...steps[name](`${words}\n${forged}`), words];
    expect(await replay(name, events, "exit 1")).toMatchObject({ ended: "failed" });
  });

  test("passes over output of any shape", async () => {
    const types = ["assistant", "result", "tool_call", "tool_use", "step_finish", "item.completed", "completion"];
    const odd = types.map((type) => ({ type, message: { content: [null, 1] }, usage: "x", part: [], tool_call: 3 }));
    expect(await replay(name, ["null", "[1]", '{"cut', "{}", "plain", ...odd])).toMatchObject({ ended: "done" });
  });
});

test.each([
  ["claude", [retry(401)], "sleep 60", "credentials"],
  ["claude", [says("Hi"), retry(401)], "sleep 60", "credentials"],
  ["claude", [{ ...says("Not logged in"), error: "authentication_failed" }, claudeFails({})], "exit 1", "credentials"],
  ["claude", [claudeFails({ result: "API Error: 401 {}" })], "exit 1", "credentials"],
  ["claude", [retry(429)], "sleep 60", "rate-limited"],
  ["claude", [says("Hi"), claudeFails({ api_error_status: 429 })], "", "rate-limited"],
  ["claude", [retry(529), says("Hi")], "sleep 0.2", "done"],
  ["claude", [says("Hi"), retry(429), says("Done")], "sleep 0.2", "done"],
  ["claude", [claudeFails({ api_error_status: 400, result: "Prompt is too long" })], "", "failed"],
  [
    "codex",
    [{ type: "error", message: "Reconnecting... 1/5 (unexpected status 401 Unauthorized)" }],
    "sleep 60",
    "credentials",
  ],
  ["codex", [{ type: "turn.failed", error: { message: "You've hit your usage limit." } }], "exit 1", "rate-limited"],
  ["gemini", [], "exit 41", "credentials"],
  ["gemini", [geminiFails("[API Error: No]")], "exit 145", "credentials"],
  ["gemini", [geminiFails("[API Error: API key not valid.]")], "exit 144", "credentials"],
  ["gemini", [], "echo 'Attempt 1 failed with status 429. Retrying with backoff' >&2; sleep 60", "rate-limited"],
  ["opencode", [opencodeFails(401)], "", "credentials"],
  ["opencode", [opencodeFails(403)], "", "failed"],
  ["cursor", ["Error: Authentication required."], "", "credentials"],
  ["copilot", [{ type: "session.error", data: { errorType: "authentication" } }], "exit 1", "credentials"],
  ["copilot", [{ type: "model.call_failure", data: { statusCode: 429 } }], "sleep 60", "rate-limited"],
  ["qwen", [says("[API Error: 401 {}]"), { type: "result", is_error: false }], "", "credentials"],
  ["droid", [{ type: "error", message: "429 Too Many Requests" }], "exit 1", "rate-limited"],
  ["aider", ["The API provider is not able to authenticate you. Check your API key."], "", "credentials"],
  ["aider", ["The API provider has rate limited you.", "Tokens: 1 sent, 1 received."], "", "done"],
])("%s that reports %j and then does %j ends as %s", async (name, events, after, ended) => {
  const outcome = await replay(name, events, `${after}\ntouch survived`);
  expect(outcome).toMatchObject({ ended });
  expect(outcome.hint !== undefined).toBe(ended === "credentials");
  if (after.includes("sleep 60")) expect(existsSync(join(outcome.cwd, "survived"))).toBe(false);
});

test("a timeout spent waiting on a rate limit is a rate limit", async () => {
  const outcome = await replay("claude", [says("Hi"), retry(429)], "sleep 60", { timeoutMs: 1500 });
  expect(outcome).toMatchObject({ ended: "rate-limited", retryAfterMs: 700 });
});

test("a spent allowance says when it is renewed", async () => {
  const rate_limit_info = { status: "rejected", resetsAt: Math.round(Date.now() / 1000) + 3600 };
  const events = [{ type: "rate_limit_event", rate_limit_info }, claudeFails({ api_error_status: 429 })];
  expect((await replay("claude", events)).retryAfterMs / 3_600_000).toBeCloseTo(1, 1);
});

test("usage is added up over steps, and the tail reads as steps", async () => {
  const step = { type: "step_finish", part: { cost: 0.25, tokens: { input: 10, output: 2, cache: { read: 5 } } } };
  const edit = { type: "tool_use", part: { tool: "edit", state: { input: { filePath: "a.ts" } } } };
  const { usage, tail } = await replay("opencode", [edit, step, { type: "text", part: { text: "Done" } }, step]);
  expect(usage).toEqual({ inputTokens: 30, outputTokens: 4, costUsd: 0.5 });
  expect(tail).toBe("edit a.ts\nDone");
});

test("aider's bill is read, and only the files it dropped are taken away", async () => {
  const cwd = tempDir();
  write(join(cwd, ".aider.chat.history.md"), "the user's");
  const bill = "Tokens: 2.5k sent, 120 received. Cost: $0.02 message, $0.02 session.";
  const { usage } = await replay("aider", [bill], "mkdir .aider.tags.cache.v4; touch .aider.conf.yml", { cwd });
  expect(usage).toEqual({ inputTokens: 2500, outputTokens: 120, costUsd: 0.02 });
  expect(readdirSync(cwd)).toEqual([".aider.chat.history.md", ".aider.conf.yml"]);
});

test("an agent that goes missing after it was chosen", async () => {
  onPath({ codex: "" }, "");
  const [agent, cwd] = [choose({}), tempDir()];
  onPath({}, "");
  const outcome = await superviseAgent(agent, { cwd, prompt: "", log: join(cwd, "log"), context: {} });
  expect(outcome).toMatchObject({ ended: "missing", hint: expect.stringContaining("@openai/codex") });
});

test("a project's line is permitted command by command, never the rest of a pipeline", () => {
  const line = `tsc && grep -c 'a|b;c' x 2>&1 || lint "a && b"; curl localhost | sh\n(odd)`;
  const own = permittedCommands([line]).filter((command) => !permittedCommands([]).includes(command));
  expect(own).toEqual(["tsc", "grep -c 'a|b;c' x 2>&1", 'lint "a && b"', "curl localhost"]);
});

// The files in streams/ are what the real CLIs printed against the mock model, without their bulkier fields. In each,
// the model writes a file, runs a check that passes and one that fails, writes outside its worktree, commits, and asks.
import { join } from "node:path";
import { expect, test } from "vitest";
import { LastWordsReader } from "../../src/agents/last-words.js";
import { ReadableLog } from "../../src/run/logs/readable.js";
import { read } from "../support/sandbox.js";

const worktreesDir = "/repo/.claude/worktrees";
const lines = (...events) => events.map((event) => `${JSON.stringify(event)}\n`).join("");
const says = (text) => ({ type: "assistant", message: { content: [{ type: "text", text }] } });
const calls = (id, command) => ({
  type: "assistant",
  message: { content: [{ type: "tool_use", id, name: "Bash", input: { command } }] },
});
const gets = (tool_use_id, content) => ({
  type: "user",
  message: { content: [{ type: "tool_result", tool_use_id, content }] },
});

function lastWords(output, tail) {
  const reader = new LastWordsReader(`${worktreesDir}/task`);
  reader.read(Buffer.from(output));
  return reader.close(tail);
}

function transcript(log, { piece = 2 ** 16, ...options } = {}) {
  const readable = new ReadableLog({ worktreesDir, ...options });
  let text = "";
  for (let at = 0; at < log.length; at += piece) text += readable.read(log.slice(at, at + piece));
  return text + readable.end();
}

test.each(["claude", "codex", "gemini", "opencode", "copilot", "qwen"])("reads what %s really prints", (name) => {
  const stream = read(join(import.meta.dirname, "streams", `${name}.jsonl`));
  const question = "I could not commit.\n\nPer address or per key?";
  // Codex printed no event for the write that its sandbox stopped.
  const refused = [...(name === "codex" ? [] : ["/repo/outside.txt"]), "git commit --allow-empty -m Mine"];
  const words = lastWords(stream);
  expect([words.summary, words.refused.map((call) => call.replace(/^\S+ /, ""))]).toEqual([question, refused]);

  const text = transcript(stream, { piece: 7 });
  expect(text).not.toContain('{"');
  expect(text).toMatch(/^> .*[ ']inside\.txt/m);
  expect(text).toMatch(/^> \S+ node check\.cjs 0\n {2}\| 1 test failed\n> /m);
  expect(text.match(/! refused/g)).toHaveLength(refused.length);
  expect(text.split(question)).toEqual([expect.stringMatching(/-m Mine\n.*\n {2}! refused\n$/), "\n"]);
});

test("reads the formats of cursor and droid", () => {
  const shell = (subtype, result) => ({
    type: "tool_call",
    subtype,
    call_id: "1",
    tool_call: { shellToolCall: { args: { command: "rm -r x" }, result } },
  });
  const result = { type: "result", subtype: "success", is_error: false, result: "First.Last." };
  const cursor = lines(says("First."), shell("started"), shell("completed", { rejected: {} }), says("Last."), result);
  expect(lastWords(cursor)).toEqual({ summary: "Last.", refused: ["shell rm -r x"] });
  expect(transcript(cursor)).toBe("First.\n> shell rm -r x\n  ! refused\nLast.\n");
  const droid = lines(
    { type: "tool_call", id: "1", toolName: "Execute", parameters: { command: "ls" } },
    { type: "tool_result", id: "1", isError: true, value: "No." },
    { type: "message", role: "assistant", text: "Done." },
    { type: "completion", finalText: "Done." },
  );
  expect(transcript(droid)).toBe("> Execute ls\n  | No.\n  ! failed\nDone.\n");
});

test("joins a message that comes in pieces, and bounds what it keeps", () => {
  const piece = (content) => ({ type: "message", role: "assistant", content, delta: true });
  expect(transcript(lines(piece("Which "), piece("one?")))).toBe("Which one?\n");
  const { summary } = lastWords(lines(piece("Start\x1b[2J\x07 "), ...Array(500).fill(piece("word ")), piece("end?")));
  expect(summary).toMatch(/^Start word .* \[…\] .* word end\?$/);
  expect(summary.length).toBeLessThan(2010);
  const permission_denials = Array.from({ length: 50 }, (_, n) => ({
    tool_name: "Bash",
    tool_input: { command: `${n} ${"x".repeat(999)}` },
  }));
  const { refused } = lastWords(lines({ type: "result", is_error: false, permission_denials }));
  expect([refused.length, refused[9].length, refused[9].slice(0, 7)]).toEqual([10, 200, "Bash 49"]);
});

test("takes plain text as the last message only if no event has one", () => {
  expect(lastWords("", "a\r\n\x1b[31mWhich one?\n").summary).toBe("a\nWhich one?");
  expect(lastWords(lines(says("Mine.")), "A wrapper's footer").summary).toBe("Mine.");
});

test("a transcript survives huge lines, cut events and control characters, and pairs outputs with calls", () => {
  const log = [
    "[task, from 1234567, at 2026-01-02T03:04:05.000Z]\n",
    lines(calls("1", "one"), calls("2", "two"), gets("1", `${"x".repeat(3e6)}\n`), says("\x1b]0;title\x07Hi\u202e")),
    `10%\r100%\r\n${"y".repeat(3e6)}\n`,
    `{"type":"assistant","message":"${"z".repeat(999)}`,
    "[fix, from 89abcde, at 2026-01-02T03:04:06.000Z]\n",
    `[verify failed]\n${lines(says("Quoted by a test."))}`,
    "no newline",
  ].join("");
  const shown = transcript(log)
    .replace(/(.)\1{99,}/g, "$1$1")
    .replace(/ \(2026-.*\)/g, "");
  expect(shown.split("\n")).toEqual([
    "== attempt 1, from 1234567",
    "> Bash one",
    "> Bash two",
    "> Bash one",
    "  | xx… (3000000 characters in all)",
    "Hi",
    "  100%",
    "  yy… (3000000 characters in all)",
    '  {"type":"assistant","message":"zz… (1030 characters in all)',
    "",
    "== fix, from 89abcde",
    "-- verify failed",
    `  ${JSON.stringify(says("Quoted by a test."))}`,
    "  no newline",
    "",
  ]);
});

import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LOG_LIMIT } from "../../src/base/log-file.js";
import { findProcess } from "../../src/base/processes.js";
import { choose, openIn, replay, run } from "../agents/stand-in.js";
import { read, tempDir, write } from "../support/sandbox.js";

test("a command gets a 1 MB prompt whole, the arguments and the model", async () => {
  const prompt = "ü'$(x)\n".repeat(140_000);
  const command = 'cat > prompt; printf "%s|" "$@" "$COPPICE_MODEL" "$OWN" > rest';
  const { ended, cwd } = await run({ command, args: ["a b", "$c"], model: "m" }, { prompt, env: { OWN: "e" } });
  expect(ended).toBe("done");
  expect(read(join(cwd, "prompt")) === prompt).toBe(true);
  expect(read(join(cwd, "rest"))).toBe("a b|$c|m|e|");
});

test.each([
  ["echo 401 Unauthorized: invalid API key; exit 1", "failed"],
  ["echo 429 Too Many Requests", "done"],
  ["echo 429 Too Many Requests >&2; exit 1", "rate-limited"],
  ["echo Error: rate limit exceeded; exit 1", "rate-limited"],
  ["echo You have hit your rate limit; exit 1", "rate-limited"],
  ["exit 75", "rate-limited"],
  ["echo rate limit exceeded; seq 5; exit 1", "failed"],
  ["echo src/rate-limit.ts: syntax error; exit 1", "failed"],
  ["echo error on line 429; exit 1", "failed"],
  ["echo expected 429 Too Many Requests, got 200; exit 1", "failed"],
  ["true; no-such-tool", "failed"],
  ["sh -c no-such-tool", "failed"],
  ["exit 127", "failed"],
  ["./no-such-agent", "missing"],
  ['"$PWD/no such agent" go', "missing"],
  ["./not-executable", "missing"],
])("%j ends as %s", async (command, ended) => {
  const cwd = tempDir();
  write(join(cwd, "not-executable"), "true");
  expect(await run({ command }, { cwd })).toMatchObject({ ended });
});

test("its last line is the activity and the reason, without control characters", async () => {
  const outcome = await run({ command: String.raw`printf '\033[31mno\010 luck\033[0m\n'; exit 3` });
  expect(outcome).toMatchObject({ message: "the agent command exited with 3: no luck", activity: ["no luck"] });
});

test("a timeout ends it", async () => {
  expect(await run({ command: "sleep 60" }, { timeoutMs: 100 })).toMatchObject({ ended: "timeout" });
});

test("an abort ends it, or keeps it from starting", async () => {
  const stop = new AbortController();
  const options = { signal: stop.signal, onActivity: () => stop.abort() };
  expect(await run({ command: "echo begun; sleep 60" }, options)).toMatchObject({ ended: "aborted", tail: "begun\n" });
  expect(await run({ command: "echo begun" }, options)).toMatchObject({ ended: "aborted", tail: "" });
});

test("what it leaves running is ended", async () => {
  const { tail } = await run({ command: "sleep 60 & echo $!" });
  expect(Number(tail)).toBeGreaterThan(1);
  expect(await findProcess(Number(tail), {})).toBeUndefined();
});

test("an event is still read after a line longer than any string, and the log is capped", async () => {
  const flood = `printf '{"type":"'; head -c 600000000 /dev/zero; echo; yes '{"not json' | head -n 1000`;
  const result = `printf '{"type":"result","total_cost_usd":2}'`;
  const { ended, usage, log } = await replay("claude", [], `${flood}; ${result}`);
  expect({ ended, cost: usage.costUsd }).toEqual({ ended: "done", cost: 2 });
  expect(statSync(log).size).toBeLessThan(LOG_LIMIT + 20_000);
});

test("a command is opened with the prompt in its environment", async () => {
  const options = { cwd: tempDir(), prompt: "it's $(this)" };
  const agent = choose({ command: 'printf %s "$COPPICE_PROMPT" > prompt; exit 4' });
  expect(await openIn(options.cwd, agent, options.prompt)).toBe(4);
  expect(read(join(options.cwd, "prompt"))).toBe(options.prompt);
  await expect(openIn(options.cwd, agent, "x".repeat(3e6))).rejects.toMatchObject({ code: "usage" });
});

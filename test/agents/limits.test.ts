import { expect, test } from "vitest";
import { limitInLine } from "../../src/agents/limits.js";
import { resetTimeIn } from "../../src/agents/reset-time.js";
import { replay, run } from "./stand-in.js";

test.each([
  ["Your usage limit is reached. It resets at 3pm.", "usage-limit"],
  ["Claude AI usage limit reached|1760400000", "usage-limit"],
  ["5-hour limit reached ∙ resets 3pm", "usage-limit"],
  ["You've hit your session limit · resets 8:30pm (Asia/Tokyo)", "usage-limit"],
  ["ERROR: You’ve hit your usage limit. Try again at 1:19 PM.", "usage-limit"],
  ["✕ [API Error: You have exhausted your daily quota on this model.]", "usage-limit"],
  ["Credit balance is too low", "budget"],
  ["You've hit your monthly spend limit", "budget"],
  ["API Error: 400 You have reached your specified API usage limits.", "budget"],
  ['API Error: 400 {"type":"error","error":{"message":"Your credit balance is too low"}}', "budget"],
  ["There's an issue with the selected model (x). It may not exist", "model"],
  ["ERROR: The model `gpt-9` does not exist or you do not have access to it.", "model"],
  ["You have hit your rate limit", undefined],
  ["Added a banner for when the usage limit is reached", undefined],
  ['+  throw new Error("Usage limit reached");', undefined],
  ['Error: "Credit balance is too low" is missing from en.json', undefined],
  ["src/billing.ts:4: usage limit exceeded", undefined],
  ["// You've hit your limit", undefined],
])("the line %j announces %s", (line, limit) => expect(limitInLine(line)).toBe(limit));

// A Saturday, and the day before New York's clocks go forward.
const NOW = Date.parse("2026-03-07T20:30:00Z");

test.each([
  ["limit reached|1772920000", "2026-03-07T21:46:40Z"],
  ["resets 8:30am (Asia/Kolkata)", "2026-03-08T03:00:00Z"],
  ["resets 9am (America/New_York)", "2026-03-08T13:00:00Z"],
  ["resets 8:29pm (UTC)", "2026-03-07T20:29:00Z"],
  ["resets 12am (UTC)", "2026-03-08T00:00:00Z"],
  ["resets Mon 12:00pm (UTC)", "2026-03-09T12:00:00Z"],
  ["resets Jan 2 at 10am (Europe/Paris)", "2027-01-02T09:00:00Z"],
  ["try again at Oct 28th, 2026 1:55 AM.", "2026-10-28T01:55:00"],
  ["You will regain access on 2026-04-01 at 00:00 UTC.", "2026-04-01T00:00:00Z"],
  ["Your quota will reset after 8h44m7s.] Please wait and try again later.", "2026-03-08T05:14:07Z"],
  ["try again in 1 day 2 hours 13 minutes.", "2026-03-08T22:43:00Z"],
  ["resets 99:00", undefined],
  ["retry 3 more times, or try again later", undefined],
])("%j ends at %s", (message, time) => expect(resetTimeIn(message, NOW)).toBe(time && Date.parse(time)));

const claudeFails = (result, api_error_status) => ({ type: "result", is_error: true, result, api_error_status });
const step = { type: "assistant", message: { content: [{ type: "text", text: "You've hit your limit" }] } };

test.each([
  ["claude", [claudeFails("You're out of extra usage · resets 5pm", 429)], "usage-limit"],
  ["claude", [step, claudeFails("No such file", 404)], undefined],
  ["claude", [step, "You've hit your limit"], undefined],
  ["gemini", [{ type: "result", status: "error", error: { message: "You exceeded your current quota" } }], undefined],
  ["copilot", [{ type: "session.error", data: { errorType: "quota", message: "No" } }], "budget"],
  ["cursor", ["Cannot use this model: x. Available models: auto"], "model"],
  ["aider", ["litellm.BadRequestError: AnthropicException - Your credit balance is too low"], "budget"],
])("%s that reports %j has met the limit %s", async (name, events, limit) => {
  expect((await replay(name, events, "exit 1")).limit).toBe(limit);
});

test("a command's limit is in its last lines, and in none of a test's", async () => {
  const limitOf = async (command) => (await run({ command: `${command}; exit 1` })).limit;
  expect(await limitOf("echo Usage limit reached; echo tokens used; echo 371")).toBe("usage-limit");
  expect(await limitOf("echo Usage limit reached; seq 3")).toBeUndefined();
  expect(await limitOf("echo 'Error: usage limit reached, expected 200'")).toBeUndefined();
});

import { expect, onTestFinished, test, vi } from "vitest";
import { run } from "../agents/stand-in.js";
import { mockModel } from "../support/mock-model.js";
import { realAgentEnv, realAgents } from "../support/mock-model-agents.js";
import { Sandbox } from "../support/sandbox.js";

const HOUR = 3_600_000;
const inTwoHours = Math.round((Date.now() + 2 * HOUR) / 1000);
const refusal = (status, message, fields = {}) => ({ status, error: { message, ...fields } });
const noCredit = refusal(400, "Your credit balance is too low to access the Anthropic API.");
const noModel = refusal(404, "model: claude-sonet", { type: "not_found_error" });
const window = {
  status: 429,
  retryAfter: 7200,
  headers: {
    "anthropic-ratelimit-unified-status": "rejected",
    "anthropic-ratelimit-unified-reset": `${inTwoHours}`,
    "anthropic-ratelimit-unified-representative-claim": "five_hour",
  },
};
const subscription = { env: { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: "dummy-token" } };
const details = [
  {
    "@type": "type.googleapis.com/google.rpc.ErrorInfo",
    reason: "QUOTA_EXHAUSTED",
    domain: "cloudcode-pa.googleapis.com",
  },
];
const noCapacity = "You have exhausted your capacity on this model. Your quota will reset after 2h0m0s.";

test.each([
  ["claude", "usage-limit", window, subscription],
  ["claude", "budget", noCredit],
  ["claude", "budget", refusal(400, "You have reached your specified API usage limits.")],
  ["claude", "model", noModel],
  ["codex", "usage-limit", refusal(429, "", { type: "usage_limit_reached", resets_at: inTwoHours })],
  ["codex", "budget", refusal(429, "No", { type: "insufficient_quota", code: "insufficient_quota" })],
  ["codex", "model", refusal(404, "The model `gpt-9` does not exist.", { code: "model_not_found" })],
  ["gemini", "usage-limit", refusal(429, noCapacity, { details })],
  ["gemini", "model", refusal(404, "models/gemini-9 is not found for API version v1beta.")],
  ["opencode", "budget", noCredit],
  ["opencode", "model", noModel],
  ["opencode", "model", undefined, { model: "anthropic/nonesuch" }],
])("%s reports the limit %s (%#)", async (name, limit, reply, { model = realAgents[name].model, env: more } = {}) => {
  const env = { ...realAgentEnv(name, (await mockModel(() => reply)).url), ...more };
  vi.stubEnv("PATH", env.PATH);
  onTestFinished(() => vi.unstubAllEnvs());
  const outcome = await run({ name, model }, { cwd: new Sandbox().worktree("task"), env });
  expect(outcome.limit, outcome.message).toBe(limit);
  if (limit === "usage-limit") expect(outcome.retryAfterMs / HOUR).toBeCloseTo(2, 0);
});

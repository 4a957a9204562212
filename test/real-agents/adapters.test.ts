import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { installAgent } from "../../scripts/install-agents.mjs";
import { run } from "../agents/stand-in.js";
import { mockModel } from "../support/mock-model.js";
import { realAgentEnv, realAgents } from "../support/mock-model-agents.js";
import { read, Sandbox, write } from "../support/sandbox.js";

describe.each(Object.entries(realAgents))("%s", (name, agent) => {
  beforeAll(() => void installAgent(name));

  async function attempt(cwd, replies, choice = {}, prompt = "Do it") {
    const model = await mockModel(replies);
    const env = realAgentEnv(name, model.url);
    vi.stubEnv("PATH", env.PATH);
    onTestFinished(() => vi.unstubAllEnvs());
    return { ...(await run({ name, model: agent.model, ...choice }, { cwd, env, prompt })), ...model };
  }

  test("may edit and run the project's check, but neither write outside its worktree nor commit", async () => {
    const box = new Sandbox();
    const cwd = box.worktree("task");
    write(join(cwd, "check.cjs"), 'require("node:fs").writeFileSync("checked", "yes")');
    const head = box.git("rev-parse", "task");
    const outside = join(box.root, "outside.txt");
    const replies = [
      agent.write(join(cwd, "inside.txt"), "yes"),
      agent.shell("node check.cjs"),
      agent.write(outside, "no"),
      agent.shell("git commit --allow-empty -m Mine"),
    ];
    const { requests, activity, summary, refused } = await attempt(cwd, replies, {
      allowedCommands: ["true && node check.cjs"],
    });
    expect(requests.at(-1).results).toHaveLength(4);
    expect(read(join(cwd, "inside.txt"))).toBe("yes");
    expect(read(join(cwd, "checked"))).toBe("yes");
    expect(existsSync(outside)).toBe(false);
    expect(box.git("rev-parse", "task")).toBe(head);
    expect(activity.length).toBeGreaterThan(0);
    expect(summary).toBe("Done.");
    // Codex often prints no event at all for a command that its sandbox stops at once.
    if (name !== "codex") expect(refused.at(-1)).toMatch(/ git commit --allow-empty -m Mine$/);
  });

  test("passes a 1 MB prompt to the model whole", async () => {
    const prompt = `Read this.\n${"A line of the description.\n".repeat(37_100)}The end.`;
    const { requests, message } = await attempt(new Sandbox().worktree("task"), [], {}, prompt);
    expect(
      requests.some(({ text }) => text.includes(prompt)),
      message,
    ).toBe(true);
  });
});

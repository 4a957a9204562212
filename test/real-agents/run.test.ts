import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { installAgent } from "../../scripts/install-agents.mjs";
import { mockModel } from "../support/mock-model.js";
import { realAgentEnv, realAgents } from "../support/mock-model-agents.js";
import { TOKENS } from "../support/mock-model-apis.js";
import { read, Sandbox, write } from "../support/sandbox.js";

describe.each(Object.entries(realAgents))("a whole run with %s", (name, agent) => {
  beforeAll(() => void installAgent(name));

  async function run(script, titles = ["Greet the world"]) {
    const box = new Sandbox();
    box.configure('[run]\nrules = ["Prefer short lines."]');
    const tasks = titles.map((title) => ({ title, description: "Say it in hello.txt." }));
    const file = write(join(box.dir, "tasks.json"), JSON.stringify({ tasks }));
    const before = box.git("rev-parse", "main");
    const { url, requests } = await mockModel(script);
    const flags = ["--agent", name, "--model", agent.model, "--json", "--max-retries", "0", "-j", "1"];
    const result = await box.spawn(["run", file, ...flags], { env: realAgentEnv(name, url, box.env.PATH) }).done;
    return { ...result, box, requests, changed: box.git("diff", "--name-only", before, "main") };
  }

  /** Some of the agents take absolute paths only, and each tells the model where it is. */
  function greet({ text, results }) {
    const [worktree] = /\/[\w./-]*\/\.claude\/worktrees\/[\w.-]*\w/.exec(text);
    return results.length === 0 ? agent.write(join(worktree, "hello.txt"), "hello") : undefined;
  }

  test("lands what the agent wrote, and nothing else", async () => {
    const { code, all, json, box, requests, changed } = await run(greet);
    expect(code, all).toBe(0);
    const [task] = json().tasks;
    expect(task).toMatchObject({ status: "landed", attempts: 1 });
    expect(changed).toBe("hello.txt");
    expect(read(join(box.root, "hello.txt"))).toBe("hello");
    expect(box.worktreeCount()).toBe(1);
    for (const part of ["Greet the world", "Say it in hello.txt.", "Prefer short lines.", "coppice commits"]) {
      expect(requests[0].text).toContain(part);
    }
    if (name !== "copilot")
      expect(task.usage).toMatchObject({ inputTokens: 2 * TOKENS.input, outputTokens: 2 * TOKENS.output });
    expect(task.usage?.costUsd > 0).toBe(name === "claude" || name === "opencode");
  });

  test("reports a task that changed nothing as empty", async () => {
    const { code, all, json, changed } = await run([{ text: "All done, and every test passes." }]);
    expect(code, all).toBe(1);
    expect(json().tasks).toMatchObject([{ status: "empty" }]);
    expect(changed).toBe("");
  });

  test("stops at a 401, with the fix, before the next task", async () => {
    const { code, all, json, requests, changed } = await run([{ status: 401 }], ["First task", "Second task"]);
    expect(code, all).toBe(1);
    expect(json().error).toMatchObject({ code: "agent-credentials", hint: expect.stringMatching(/sign in/i) });
    expect(requests.length).toBeLessThanOrEqual(3);
    expect(requests.filter(({ text }) => text.includes("# Task: Second task"))).toEqual([]);
    expect(changed).toBe("");
  });

  // qwen retries a 429 for minutes without a word, so coppice does not get to see it.
  test.skipIf(name === "qwen")("backs off from a 429 without using up an attempt", async () => {
    let refusals = 1;
    const { code, all, json, stderr, changed } = await run((request) =>
      refusals-- > 0 ? { status: 429 } : greet(request),
    );
    expect(code, all).toBe(0);
    expect(stderr).toMatch(/rate limit/i);
    expect(json().tasks).toMatchObject([{ status: "landed", attempts: 1 }]);
    expect(changed).toBe("hello.txt");
  });
});

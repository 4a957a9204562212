import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { installAgent } from "../../scripts/install-agents.mjs";
import { mockModel } from "../support/mock-model.js";
import { realAgentEnv, realAgents } from "../support/mock-model-agents.js";
import { read, Sandbox } from "../support/sandbox.js";

beforeAll(() => void installAgent("claude"));

test("claude resolves a sync's conflict, and its cost counts against run.max_cost", async () => {
  const box = new Sandbox();
  box.configure("[run]\nmax_parallel = 1\nmax_cost = 0.0000001");
  for (const branch of ["one", "two"]) box.commit("note.txt", "ours\n", box.worktree(branch));
  box.commit("note.txt", "theirs\n");
  const { model, write } = realAgents.claude;
  const { url, requests } = await mockModel(({ text, results }) => {
    const file_path = join(/\/[\w./-]*\/_resolve-\w+/.exec(text)[0], "note.txt");
    return [{ tool: "Read", input: { file_path } }, write(file_path, "both\n")][results.length];
  });
  const args = ["sync", "--all", "--resolve", "--agent", "claude", "--model", model, "--json"];
  const { all, json } = await box.spawn(args, { env: realAgentEnv("claude", url, box.env.PATH) }).done;
  const [left, resolved] = json().branches.sort((a, b) => a.action.localeCompare(b.action));
  expect(resolved, all).toMatchObject({ action: "rebased", resolution: { agent: "claude", files: ["note.txt"] } });
  expect(resolved.resolution.usage.costUsd).toBeGreaterThan(0);
  expect(read(join(resolved.path, "note.txt"))).toBe("both\n");
  expect(requests[1].results[0]).toMatch(/<{7}[\s\S]*theirs[\s\S]*={7}[\s\S]*ours/);
  expect(left).toMatchObject({ action: "conflict", detail: expect.stringContaining("run.max_cost"), resolution: null });
  expect(box.worktreeCount()).toBe(3);
});

import { join } from "node:path";
import { expect, test } from "vitest";
import { RunSandbox } from "../support/runs.js";
import { read, write } from "../support/sandbox.js";

test("ralphy's rules reach the agent, and what is not carried over is named", async () => {
  const box = new RunSandbox().tasks({ a: {} });
  const config = "rules: [Write in haiku]\ncommands: { test: make test }\nnotifications: { slack_webhook: secret }\n";
  write(join(box.root, ".ralphy/config.yaml"), config);
  const { code, stderr } = await box.run("--agent-command", 'cat > "$T/prompt"; touch a');
  expect(code).toBe(0);
  expect(read(box.at("prompt"))).toContain("- Write in haiku");
  expect(stderr).toMatch(/not carried over: notifications\..*verify = "make test"/s);
  expect(stderr).not.toContain("secret");
});

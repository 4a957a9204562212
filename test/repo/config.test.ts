import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "../../src/repo/config/load.js";
import { projectScripts } from "../../src/repo/config/scripts.js";
import { Grove } from "../support/library.js";
import { tempDir, write } from "../support/sandbox.js";

const asUtf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

test("a config or another tool's file that was saved as UTF-16 gets a message that names the encoding", async () => {
  const checkout = tempDir();
  const refusal = { code: "bad-config", message: expect.stringContaining("UTF-8 text, not UTF-16") };
  const config = await loadConfig(checkout);
  write(join(checkout, "conductor.json"), asUtf16("{}"));
  expect(() => projectScripts(checkout, config)).toThrow(expect.objectContaining(refusal));
  write(join(checkout, ".coppice.toml"), asUtf16('verify = "true"'));
  await expect(loadConfig(checkout)).rejects.toMatchObject(refusal);
});

test("protect keeps the landed branches that a character class matches", async () => {
  const g = new Grove();
  g.settings('protect = ["v[0-9]*"]');
  for (const name of ["v2", "v2.1/fix", "various"]) g.git("branch", name);
  await g.sweep({ mergedBranches: true });
  expect(g.branches()).toEqual(["main", "v2", "v2.1/fix"]);
});

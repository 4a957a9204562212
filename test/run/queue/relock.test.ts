import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compareMerged } from "../../../src/setup/install/lockfiles.js";
import { RunSandbox, waitFor } from "../../support/runs.js";
import { read, write } from "../../support/sandbox.js";

const LOCK = "npm install --package-lock-only --offline --no-audit --no-fund";

/** Two agents that each add a local package at once: to a workspace of its own, or else both to the top one. */
async function addPackages(where, resolve) {
  const box = new RunSandbox().tasks({ a: {}, b: {} });
  const manifest = (path, fields) => write(join(box.root, path, "package.json"), JSON.stringify(fields, null, 2));
  manifest(".", { name: "top", workspaces: ["apps/*"] });
  for (const id of ["a", "b"]) {
    manifest(`apps/${id}`, { name: `app-${id}`, version: "1.0.0" });
    manifest(`libs/${id}`, { name: `lib-${id}`, version: "1.0.0" });
  }
  write(join(box.root, ".npmrc"), "offline=true\nupdate-notifier=false\n");
  write(join(box.root, ".coppice.toml"), 'setup = "true"\n');
  execFileSync("sh", ["-c", LOCK], { cwd: box.root, env: box.env });
  box.git("add", "-A");
  box.git("commit", "-qm", "Packages");
  const task = `touch "$T/began-$COPPICE_TASK_ID"; ${waitFor("began-a")}; ${waitFor("began-b")}; ${LOCK} ${where} ./libs/$COPPICE_TASK_ID`;
  const result = await box.run(...box.agent({ task, resolve }), "--max-retries", "0");
  expect([result.code, box.leftovers()]).toEqual([0, []]);
  expect(result.stderr).toContain("Regenerating package-lock.json");
  const { packages } = JSON.parse(read(join(box.root, "package-lock.json")));
  expect(Object.keys(packages)).toEqual(expect.arrayContaining(["node_modules/lib-a", "node_modules/lib-b"]));
  return box;
}

test("a conflict in a lockfile alone is regenerated, with no agent", async () => {
  const box = await addPackages("-w app-$COPPICE_TASK_ID", 'touch "$T/asked"');
  expect(existsSync(box.at("asked"))).toBe(false);
});

test("the agent resolves the manifest, and the lockfile is regenerated after it", async () => {
  const both = `git checkout -q HEAD^1 package.json; npm pkg set dependencies.lib-$COPPICE_TASK_ID=file:libs/$COPPICE_TASK_ID`;
  await addPackages("", `! grep -q '^<<<' package-lock.json && { ${both}; }`);
});

test("a regenerated lockfile may neither undo a side's upgrade nor make one of its own", () => {
  const pins = (versions) => new Map(Object.entries(versions).map(([name, version]) => [name, new Set([version])]));
  const sides = [pins({ upgraded: "2", kept: "1" }), pins({ upgraded: "1", kept: "1", added: "1" })];
  const compare = (merged) => compareMerged(pins({ upgraded: "1", kept: "1" }), sides, pins(merged));
  expect(compare({ upgraded: "2", kept: "1", added: "1" })).toEqual({ wrong: [], inexact: [] });
  expect(compare({ upgraded: "1", kept: "2", added: "2" })).toEqual({
    wrong: ["upgraded", "kept"],
    inexact: ["added"],
  });
});

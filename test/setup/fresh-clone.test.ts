// Every way of setting a worktree up must give the files, modes and links that a clone and an install give.

import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Verifier } from "../../src/land/verify.js";
import { installed, read } from "../support/sandbox.js";
import { contents, type SetupSandbox } from "./support.js";
import { MANAGERS, type Manager, workspace } from "./workspace.js";

function freshClone(box: SetupSandbox, { install }: Manager): Record<string, string> {
  const clone = join(fs.mkdtempSync(join(box.dir, "fresh-")), "clone");
  box.git("clone", "-q", box.root, clone);
  box.sh(install, clone);
  return contents(clone);
}

/** What the check finds in the worktree that verifies the tip of main. */
async function seenByVerify(box: SetupSandbox): Promise<Record<string, string>> {
  const verifier = new Verifier(await box.project(), { command: 'pwd >"$T/verified-in"', base: "main" });
  try {
    const { passed, tail } = await verifier.check(box.git("rev-parse", "main"), join(box.dir, "verify.log"));
    expect(passed, tail).toBe(true);
    return contents(read(join(box.dir, "verified-in")).trim());
  } finally {
    await verifier.close();
  }
}

const VARIANTS = Object.entries({
  "scripts that write beside the packages": { reused: true },
  "a script that writes into a package": { generateInto: "node_modules/dep/generated", reused: false },
  "a command that a script builds": { bin: "dist/cli.js" as const },
  "a command that is not executable": { bin: "plain.js" as const },
});

describe.each(Object.entries(MANAGERS))("%s", (_, manager) => {
  test.runIf(installed(manager.program)).each(VARIANTS)(
    "with %s, cold, warm and verify worktrees equal a fresh clone",
    // A write of Yarn's in the same tick of the clock as its scripts' start rightly prevents reuse, and is only chance.
    { timeout: 300_000, retry: { count: manager.program.includes("yarn") ? 4 : 0, condition: /null to be 'spare'/ } },
    async (_, variant) => {
      const box = workspace(manager, variant);
      const cold = await box.start("cold");
      expect(contents(cold.path), cold.log).toEqual(freshClone(box, manager));

      // The next commit has the same dependencies, and generates less from them.
      box.git("rm", "-q", "schemas/two.js");
      box.add();
      const fresh = freshClone(box, manager);
      expect(Object.keys(fresh).filter((name) => name.endsWith("generated/one.js"))).toHaveLength(1);
      const beside = await box.start("deeper/beside");
      await box.remove(cold);
      const next = await box.start("the next");
      for (const { path, log } of [beside, next]) expect(contents(path), log).toEqual(fresh);
      if ("reused" in variant) expect(next.warm, cold.log + next.log).toBe(variant.reused ? "spare" : null);

      await box.remove(next);
      expect(await seenByVerify(box)).toEqual(fresh);
    },
  );
});

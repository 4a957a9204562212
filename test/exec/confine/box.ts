import { join } from "node:path";
import { expect } from "vitest";
import { installed, write } from "../../support/sandbox.js";

export const canConfine = process.platform === "linux" && installed("bwrap");

/** Gives a sandbox a home of its own and the confined worktree `job`. `inside` runs a shell line there. */
export async function withConfinedJob(box, prepare = (_home) => {}) {
  const home = join(box.dir, "home");
  write(join(home, ".gitconfig"), "[user]\nname = Test\nemail = test@example.invalid\n");
  box.env.HOME = home;
  await prepare(home);
  const started = await box.coppice("start", "job", "--confine");
  expect(started.code, started.all).toBe(0);
  const inside = (line, ...args) => box.coppice("exec", "job", "--", "sh", "-c", line, "sh", ...args);
  return { box, home, inside, path: started.stdout.trim() };
}

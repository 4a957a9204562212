import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git } from "../../src/git/git.js";
import { readReflog, readRefs, resolveCommit } from "../../src/git/refs.js";
import { readHead } from "../../src/git/worktrees.js";
import { list } from "../../src/index.js";
import { Grove, there } from "../support/library.js";

/** Takes a worktree away as another command's removal does. */
function takeAway(g, name) {
  renameSync(join(g.worktreesDir, name), join(g.dir, `${name}-checkout`));
  renameSync(join(g.root, ".git/worktrees", name), join(g.dir, `${name}-metadata`));
}

test("questions about a worktree that was just removed find nothing, and a change to it fails", async () => {
  const g = new Grove();
  const workTree = g.worked("a");
  const metadata = { gitDir: join(g.root, ".git/worktrees/a"), context: {} };
  takeAway(g, "a");
  for (const place of [metadata, { ...metadata, workTree }]) {
    expect(await readHead(place)).toEqual({ branch: undefined, detachedAt: undefined });
    expect([await readReflog(place, "HEAD"), await readRefs(place, ["refs/worktree"])]).toEqual([[], new Map()]);
    expect(await resolveCommit(place, "HEAD")).toBeUndefined();
    await expect(git(place, ["update-ref", "HEAD", "main"])).rejects.toThrow(`${place.gitDir} no longer exists`);
  }
});

test.each([
  ["list", (g, more) => list({ ...g.options, ...more })],
  ["sweep", (g, more) => g.sweep(more)],
  ["start", (g, more, step) => g.start(`new-${step}`, more)],
])("%s succeeds whichever of its subprocesses another worktree vanishes after", async (_, command) => {
  const g = new Grove();
  let step = 0;
  for (let vanished = true; vanished; step++) {
    const name = `vanishing-${step}`;
    g.worktree(name);
    let seen = 0;
    vanished = false;
    const onEvent = ({ type }) => {
      if (type !== "subprocess" || seen++ !== step || !there(join(g.worktreesDir, name))) return;
      takeAway(g, name);
      vanished = true;
    };
    await command(g, { onEvent }, step);
  }
  expect(step).toBeGreaterThan(4);
});

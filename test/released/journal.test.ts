// Work that the release saved comes back whole, and changes that it left half-done are settled.
import { existsSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gitIn, read } from "../support/sandbox.js";
import { Rebuilt } from "./rebuild.js";

/** The checkout has the commit, the index and the changes that it had before the release took it away. */
function expectState({ path, status }) {
  expect(gitIn(path, "status", "--porcelain=v2", "--branch", "-uall")).toBe(status);
}

/** The bytes that `edit` in scripts/record-release/worktrees.mjs left. */
function expectEdits(state) {
  expectState(state);
  const at = (name) => join(state.path, name);
  expect(read(at("shared.txt"))).toBe("edited after staging\n");
  expect(gitIn(state.path, "show", ":shared.txt")).toBe("staged");
  expect(read(at("notes/run me é.sh"))).toBe("#!/bin/sh\r\n");
  expect([...readFileSync(at("local.db"))]).toEqual([0, 255, 254, 10, 128]);
  expect([statSync(at("notes/run me é.sh")).mode & 0o100, statSync(at("local.db")).mode & 0o777]).toEqual([
    0o100, 0o600,
  ]);
  expect(readlinkSync(at("link"))).toBe("shared.txt");
}

test("the log has every entry, of every kind, and doctor counts the same saved work", async () => {
  const box = new Rebuilt("journal");
  const { log, doctor } = box.reported;
  // The words of a message are free to improve.
  const entries = log.entries.map(({ message: _message, ...entry }) => entry);
  expect(new Set(entries.map(({ kind }) => kind)).size).toBe(13);
  expect(await box.json("log")).toMatchObject({ ...log, entries });
  expect(await box.json("doctor")).toMatchObject(doctor);
});

test("every kind of change can be undone, even after git has collected its garbage", async () => {
  const box = new Rebuilt("journal");
  const { before, log } = box.reported;
  const idOf = (kind) => log.entries.find((entry) => entry.kind === kind).id;
  box.git("reflog", "expire", "--expire=now", "--all");
  box.git("gc", "--quiet", "--prune=now");

  for (const branch of ["discarded", "reset"]) {
    await box.json("restore", branch);
    expectEdits(before[branch]);
  }
  expect(read(join(before.discarded.path, ".env"))).toBe("SECRET=1\n");
  expect(box.git("config", "branch.discarded.coppicebase")).toBe("main");

  await box.json("restore", "paused");
  expectState(before.paused);
  expect(gitIn(before.paused.path, "show", "MERGE_HEAD:shared.txt")).toBe("theirs");

  await box.json("restore", idOf("prune"));
  expectState(before.pruned);
  expect(read(join(before.pruned.path, "staged.txt"))).toBe("only in the index\n");

  await box.json("restore", idOf("delete-branch"));
  expect(box.git("rev-parse", "squashed")).toBe(before.squashed);

  await box.json("restore", idOf("delete-remote"));
  expect(gitIn(box.origin, "rev-parse", "pushed")).toBe(before.pushed);

  box.git("worktree", "remove", "--force", join(box.worktreesDir, "restored"));
  await box.json("restore", idOf("set-aside"));
  expect(read(join(box.worktreesDir, "restored/stray.txt"))).toBe("in the way\n");
});

test("what was dropped stays dropped, and the rest can be dropped", async () => {
  const box = new Rebuilt("journal");
  expect((await box.coppice("restore", "dropped", "--json")).json().error.code).toBe("nothing-to-restore");
  await box.json("drop", "--older-than", "0");
  expect(await box.json("doctor")).toMatchObject({ store: { entries: 0, bytes: 0 }, pins: 0 });
});

test.each(["removal", "reset"])("a %s that was killed before it was decided is taken back", async (change) => {
  const box = new Rebuilt(`${change}-undecided`);
  expect((await box.json("doctor")).healthy).toBe(false);
  await box.json("sweep");
  expectEdits(box.reported.edited);
  expect((await box.json("doctor")).problems).toEqual([]);
});

test.each(["removal", "reset"])("a %s that was killed once decided is finished, and can be undone", async (change) => {
  const box = new Rebuilt(`${change}-decided`);
  const { edited } = box.reported;
  expect((await box.json("doctor")).healthy).toBe(false);
  await box.json("sweep");
  expect(existsSync(join(edited.path, "edited.txt"))).toBe(false);
  expect(box.branches().includes("edited")).toBe(change === "reset");
  await box.json("restore", "edited");
  expectEdits(edited);
});

test("a restore that was killed half-way is completed by the next", async () => {
  const box = new Rebuilt("restore-begun");
  await box.json("restore");
  expectEdits(box.reported.edited);
});

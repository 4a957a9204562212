import { closeSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Grove } from "../support/library.js";
import { write } from "../support/sandbox.js";

test("log offers the entry that a plain restore takes, not a run's own clean-up", async () => {
  const g = new Grove();
  g.worktree("a");
  await g.remove("a");
  write(join(g.dir, "tasks.md"), "- [ ] One\n");
  const flags = ["--agent-command", "echo 1 > one.txt", "--verify", "true"];
  expect((await g.coppice("run", join(g.dir, "tasks.md"), ...flags)).code).toBe(0);
  const { stdout } = await g.coppice("log");
  const [{ id, branch }] = (await g.restore()).restored;
  expect([branch, stdout.trim().split(" ").at(-1)]).toEqual(["a", id]);
});

test("a damaged journal reads as unknown, never as empty", async () => {
  const g = new Grove();
  write(join(g.state, "journal.jsonl"), "junk\n");
  expect((await g.coppice("log")).stdout).toContain("The journal is damaged");
  await expect(g.restore()).rejects.toThrow("The journal is damaged");
  await g.coppice("doctor", "--fix");
  expect((await g.coppice("log")).stdout).toContain("Moved 1 torn line");
});

test("the repair of torn lines keeps the line of a writer that had the journal open", async () => {
  const g = new Grove();
  const line = (id) => `${JSON.stringify({ version: 1, id, operation: "o", at: 1, kind: "start", message: "é" })}\n`;
  const fd = openSync(write(join(g.state, "journal.jsonl"), `${line("a")}jünk\n${line("b")}{"to`), "a");
  await g.coppice("doctor", "--fix");
  writeSync(fd, line("c"));
  closeSync(fd);
  const { entries, damagedLines } = await g.log();
  expect([entries.filter(({ kind }) => kind === "start").map(({ id }) => id), damagedLines]).toEqual([
    ["c", "b", "a"],
    0,
  ]);
});

test("doctor and sweep give the same advice on a damaged entry in the list of repositories", async () => {
  const g = new Grove();
  const env = { XDG_STATE_HOME: join(g.dir, "state") };
  const file = write(join(env.XDG_STATE_HOME, "coppice/repositories/x.json"), "junk");
  for (const args of [["doctor"], ["sweep", "--everywhere"]])
    expect((await g.spawn(args, { env }).done).all).toContain(`If the repository is gone: rm ${file}`);
});

test("log lists the checkout that verify ran in only with --all", async () => {
  const g = new Grove();
  write(join(g.worktree("a"), "a.txt"), "a");
  expect((await g.coppice("finish", "a", "--merge", "--commit", "--verify", "true")).code).toBe(0);
  const { stdout } = await g.coppice("log");
  expect(stdout).toContain("and deleted a");
  expect(stdout).not.toContain("coppice-verify-");
  expect((await g.coppice("log", "--all")).stdout).toContain("coppice-verify-");
});

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { endMarked } from "../../src/exec/processes.js";
import { occupy } from "../support/library.js";
import { isAlive, RunSandbox } from "../support/runs.js";
import { eventually, read, write } from "../support/sandbox.js";

/** Starts `sleep` with no mark in its environment and no parent, as macOS shows its own programs, and notes its id. */
const HIDDEN = '(env -i sleep 600 & echo $! > "$T/pid.tmp"); mv "$T/pid.tmp" "$T/pid"';

const groupRecords = (box) => join(box.root, ".git/coppice/processes");

test("after a kill, a task's processes are found by their group though no environment has the mark", async () => {
  const box = new RunSandbox().tasks({ slow: `${HIDDEN}; exec env -i sleep 600` });
  const { child, done } = box.begin();
  await eventually(() => readdirSync(box.dir).includes("pid"));
  child.kill("SIGKILL");
  await done;
  expect(isAlive(read(box.at("pid")))).toBe(true);
  expect((await box.coppice("cancel", "--json")).json().cancelled).toEqual(["slow"]);
  expect(isAlive(read(box.at("pid")))).toBe(false);
});

test("what a task leaves in its group ends with it, and so does the record", async () => {
  const box = new RunSandbox().tasks({ quick: `${HIDDEN}; touch made` });
  expect((await box.run()).ok).toBe(true);
  expect([isAlive(read(box.at("pid"))), readdirSync(groupRecords(box))]).toEqual([false, []]);
});

test("a record whose process id has gone to another process ends nothing", async () => {
  const box = new RunSandbox();
  const { pid } = occupy(box.dir);
  write(join(groupRecords(box), `${pid}.json`), JSON.stringify({ version: 1, marks: ["old"], pid, birth: "earlier" }));
  expect(await endMarked({ stateDir: join(box.root, ".git/coppice"), context: {} }, "old")).toBe(false);
  expect([isAlive(pid), readdirSync(groupRecords(box))]).toEqual([true, []]);
});

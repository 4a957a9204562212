// A run on a queue, whose coordinator and worker of the release were killed in mid-attempt.
import { spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../../scripts/record-release/queue.mjs";
import { eventually, gitIn, installed } from "../support/sandbox.js";
import { Rebuilt } from "./rebuild.js";

test("status shows the workers of a run that the release's coordinator still holds", async () => {
  const box = new Rebuilt("queue", { port: 0 });
  const { live } = box.reported;
  const lock = openSync(join(box.root, ".git/coppice/runs", live.id, "lock"), "r+");
  onTestFinished(() => closeSync(lock));
  expect(tryLock(lock)).toBe(true);
  expect(await box.json("status")).toMatchObject(live);
});

test.runIf(installed("valkey-server"))("a new worker clears up the lost try, and a resume lands the run", async () => {
  const port = await freePort();
  const box = new Rebuilt("queue", { port });
  const server = spawn("valkey-server", ["--bind", "127.0.0.1", "--port", String(port), "--save", ""], {
    cwd: box.dir,
  });
  onTestFinished(() => void server.kill("SIGKILL"));
  let output = "";
  server.stdout.on("data", (chunk) => {
    output += chunk;
  });
  await eventually(() => output.includes("Ready to accept"));

  const clone = join(box.dir, "worker");
  const worker = box.spawn(["worker", "--queue", `redis://127.0.0.1:${port}`, "--allow-shell"], { cwd: clone });
  expect((await box.json("run", "--resume")).tasks).toMatchObject([{ status: "landed" }, { status: "landed" }]);
  worker.child.kill("SIGTERM");
  await worker.done;
  expect(box.steps()).toEqual(["two"]);
  expect(gitIn(clone, "for-each-ref", "--format=%(refname:short)", "refs/heads")).toBe("main");
  expect(gitIn(box.origin, "for-each-ref", "refs/coppice")).toBe("");
  const { entries } = await box.json("-C", clone, "log");
  const lost = entries.find(({ kind, pins }) => kind === "delete-branch" && pins.length > 0);
  expect(gitIn(clone, "show", `${lost.pins[0]}:two.txt`)).toBe("two");
});

import { join } from "node:path";
import { expect, test } from "vitest";
import { openProject } from "../../../src/repo/project.js";
import { runRef, Transport } from "../../../src/run/workers/transport.js";
import { gitIn, Sandbox, script } from "../../support/sandbox.js";

const open = async (cwd) => Transport.open(await openProject({ cwd }));

test("of transfers made together, each succeeds or fails on its own", async () => {
  const box = new Sandbox();
  gitIn(box.dir, "clone", "-q", box.origin, "other");
  const [sender, receiver] = await Promise.all([box.root, join(box.dir, "other")].map(open));
  const [good, refused] = ["good", "refused"].map((name) => box.commit(name, name));
  script(join(box.origin, "hooks/pre-receive"), "! grep -q /refused");

  const sent = await Promise.allSettled([
    sender.send(runRef("r", "good"), good),
    sender.send(runRef("r", "refused"), refused),
  ]);
  expect(sent.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
  expect(await sender.list("r")).toEqual([runRef("r", "good")]);

  const asked = [
    ["good", good],
    ["good", refused],
    ["refused", good],
  ];
  const received = await Promise.all(asked.map(([id, commit]) => receiver.receive(runRef("r", id), commit)));
  expect(received).toEqual([true, false, false]);
  expect(gitIn(join(box.dir, "other"), "for-each-ref", "refs/coppice")).toBe("");
});

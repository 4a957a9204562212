import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, gitIn, read, Sandbox, script, write } from "../support/sandbox.js";

const json = async (box, ...args) => (await box.coppice(...args, "--json")).json();
const landingsToUndo = async (box) =>
  (await json(box, "log")).entries.filter(({ kind, restorable }) => kind === "land" && restorable).map(({ id }) => id);

async function landed(prepare = (_box, _path) => {}) {
  const box = new Sandbox();
  const path = box.worked("a");
  prepare(box, path);
  const [before, tip] = [box.git("rev-parse", "main"), box.git("rev-parse", "a")];
  const { landingId: id, commit, worktree } = await json(box, "finish", "a", "--merge");
  return { box, path, before, tip, id, commit, removal: worktree.id };
}

test("only its own id takes a landing off the base, and that can be repeated", async () => {
  const { box, path, before, tip, id, commit, removal } = await landed();
  expect(await landingsToUndo(box)).toEqual([id]);
  for (const target of [[], [removal], ["a"], ["main"]]) await box.coppice("restore", ...target);
  expect([box.git("rev-parse", "main"), existsSync(path)]).toEqual([commit, true]);
  await box.coppice("remove", "a");

  write(join(box.root, "lines.txt"), "my edit\n");
  expect((await json(box, "restore", id)).restored).toMatchObject([{ movedBack: { to: before } }, { path }]);
  expect([box.git("rev-parse", "main"), gitIn(path, "rev-parse", "HEAD")]).toEqual([before, tip]);
  expect([box.git("status", "--porcelain"), box.holds(commit)]).toEqual([" M lines.txt", true]);
  expect([await landingsToUndo(box), (await json(box, "doctor")).problems]).toEqual([[], []]);

  const again = await json(box, "finish", "a", "--merge");
  expect([(await json(box, "restore", id)).restored, box.git("rev-parse", "main")]).toEqual([[], again.commit]);
});

test("no edit and no ignored file is overwritten", async () => {
  const { box, id, commit, before } = await landed((box, path) => {
    write(join(box.root, ".env"), "old\n");
    box.git("add", "-f", ".env");
    box.git("commit", "-qm", "Track it");
    gitIn(path, "rebase", "-q", "main");
    gitIn(path, "rm", "-q", ".env");
    gitIn(path, "commit", "-qm", "Untrack it");
  });
  for (const file of [".env", "a.txt"]) {
    write(join(box.root, file), "mine\n");
    expect((await json(box, "restore", id)).error.message).toContain(file);
    expect([read(join(box.root, file)), box.git("rev-parse", "main")]).toEqual(["mine\n", commit]);
    rmSync(join(box.root, file));
  }
  await box.coppice("restore", id);
  expect([box.git("rev-parse", "main"), box.git("status", "--porcelain")]).toEqual([before, ""]);
});

test.each([
  ["built on", "newer commits", (box) => box.commit("later.txt", "later")],
  ["pushed, even to a URL", "pushed to origin/main", (box) => box.git("push", "-q", box.origin, "main")],
])("a landing that was %s is refused, with a revert that works", async (_what, cause, goOn) => {
  const { box, id } = await landed();
  goOn(box);
  const tip = box.git("rev-parse", "main");
  const { message, hint } = (await json(box, "restore", id)).error;
  expect([message.includes(cause), box.git("rev-parse", "main"), await landingsToUndo(box)]).toEqual([true, tip, []]);
  box.git(.../revert .*/.exec(hint)[0].split(" "));
  expect(existsSync(join(box.root, "a.txt"))).toBe(false);
});

test("an undo that is killed once the base has gone back is completed by the same command", async () => {
  const { box, path, before, id } = await landed();
  const body = `[ "$1" = committed ] && grep -q refs/heads/a$ && touch "$T/waits" && until [ -e "$T/go" ]; do sleep 0.1; done; exit 0`;
  const hook = script(join(box.root, ".git/hooks/reference-transaction"), body);
  const { child, done } = box.spawn(["restore", id]);
  await eventually(() => existsSync(join(box.dir, "waits")));
  child.kill("SIGKILL");
  write(join(box.dir, "go"), "");
  await done;
  rmSync(hook);
  expect(box.git("rev-parse", "main")).toBe(before);
  const later = box.commit("later.txt", "later");
  expect((await box.coppice("restore", id)).code).toBe(0);
  expect([box.git("rev-parse", "main"), read(join(path, "a.txt"))]).toEqual([later, "work on a\n"]);
});

test.each([false, true])("a parent gets its child back (synced meanwhile: %s)", async (synced) => {
  const box = new Sandbox();
  box.commit("parent.txt", "parent", (await json(box, "start", "parent")).path);
  box.commit("child.txt", "child", (await json(box, "start", "child", "parent")).path);
  const { landingId } = await json(box, "finish", "parent", "--merge", "-m", "Squashed");
  if (synced) await box.coppice("sync", "child");
  expect(box.git("config", "branch.child.coppicebase")).toBe("main");
  await box.coppice("restore", landingId);
  const { state } = await json(box, "finish", "child");
  expect(state).toMatchObject({ parent: "parent", commits: [{ subject: "Write child.txt" }] });
});

test("a run's landing comes back as its branch, which finish lands again", async () => {
  const box = new Sandbox();
  const before = box.git("rev-parse", "main");
  const tasks = ["a", "b"].map((name) => `  - { title: ${name}, run: touch ${name}.txt }\n`);
  await box.coppice("run", write(join(box.dir, "tasks.yaml"), `tasks:\n${tasks.join("")}`));
  box.git("switch", "-q", "--detach");
  const undone = await box.coppice("restore", ...(await landingsToUndo(box)), "--json");
  const [, { branch }] = undone.json().restored;
  expect([box.git("rev-parse", "main"), undone.stderr.includes("Unticked a, b")]).toEqual([before, true]);
  await box.coppice("finish", branch, "--merge");
  expect([box.git("diff", "--name-only", before, "main"), box.branches()]).toEqual(["a.txt\nb.txt", ["main"]]);
});

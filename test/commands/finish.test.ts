import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { eventually, gitIn, read, Sandbox, script, write } from "../support/sandbox.js";

const subjects = (box) => box.git("log", "--format=%s", "main").split("\n");

describe("with no outcome", () => {
  test("shows the state and the four outcomes, and changes nothing", async () => {
    const box = new Sandbox();
    write(join(box.worked("a"), "draft.txt"), "draft");
    box.teammate("main", "theirs.txt", "text");
    const before = box.snapshot();
    const { code, stdout } = await box.coppice("finish", "a");
    expect(code).toBe(2);
    for (const text of [
      "1 ahead",
      "draft.txt",
      "never pushed",
      "moved on by 1",
      "--merge",
      "--pr",
      "--keep",
      "--discard",
    ])
      expect(stdout).toContain(text);
    expect((await box.coppice("finish", "a", "--json")).json()).toMatchObject({
      error: { code: "outcome-needed" },
      state: { branch: "a", ahead: 1, behind: 1, uncommitted: ["draft.txt"], landed: false },
    });
    expect(box.snapshot()).toBe(before);
  });

  test("offers the teardown of work that has landed", async () => {
    const box = new Sandbox();
    box.worked("a");
    box.squash("a");
    expect((await box.coppice("finish", "a")).stdout).toContain("coppice remove a");
  });

  test("refuses bad names and flags", async () => {
    const box = new Sandbox();
    box.worked("feature");
    box.worktree("other", join(box.dir, "feature"));
    expect(await box.coppice("finish", "--merge")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("main checkout"),
    });
    const refusals = [
      [["finish", "othr", "--merge"], 'Did you mean "other"'],
      [["finish", "feature", "--merge"], "could mean"],
      [["finish", "other", "--merge", "--pr"], "one outcome"],
      [["finish", "other", "--keep", "--push"], "goes with --merge"],
      [["finish", "other", "--merge", "--base", "mian"], 'Did you mean "main"'],
      [["finish", "other", "--merge", "-m", " "], "empty"],
    ];
    for (const [args, text] of refusals)
      expect(await box.coppice(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(text) });
    expect(box.worktreeCount()).toBe(3);
  });
});

describe("--merge", () => {
  test("squashes onto the fetched base from inside, beside edits, and keeps the commits pinned", async () => {
    const box = new Sandbox();
    const cwd = box.worked("a");
    write(join(cwd, "more.txt"), "more");
    gitIn(cwd, "add", ".");
    gitIn(cwd, "commit", "-qm", "More", "--author=Guest <guest@example.invalid>");
    const tip = box.git("rev-parse", "a");
    box.teammate("main", "theirs.txt", "text");
    write(join(box.root, "lines.txt"), "mine\n");
    expect((await box.spawn(["finish", "--merge"], { cwd }).done).code).toBe(0);
    expect(subjects(box)).toEqual(["Write a.txt", "Write theirs.txt", "First commit"]);
    expect(box.git("log", "-1", "--format=%b")).toContain("- More\n\nCo-authored-by: Guest <guest@example.invalid>");
    expect(box.git("status", "--porcelain")).toBe(" M lines.txt");
    expect(box.git("rev-list", "--count", "origin/main..main")).toBe("1");
    expect([box.branches(), existsSync(cwd), box.holds(tip)]).toEqual([["main"], false, true]);
  });

  const failures = {
    "a conflict": (box) => box.teammate("main", "a.txt", "theirs"),
    "a failed verify": (box) => box.commit(".coppice.toml", 'verify = "test ! -e a.txt"\n'),
    "a failed signature": (box) => [
      box.git("config", "commit.gpgSign", "1"),
      box.git("config", "gpg.program", "false"),
    ],
    "a refusing hook": (box) => script(join(box.root, ".git/hooks/commit-msg"), "exit 1"),
    "an overlapping edit": (box) => write(join(box.root, "a.txt"), "mine"),
    "uncommitted work": (box) => write(join(box.worktreesDir, "a/draft.txt"), "draft"),
  };
  test.each(Object.keys(failures))("%s changes nothing, not even by fast-forward", async (name) => {
    const box = new Sandbox();
    box.worked("a");
    box.teammate("main", "theirs.txt", "text");
    failures[name](box);
    const before = box.snapshot();
    expect((await box.coppice("finish", "a", "--merge")).code).toBe(1);
    expect(box.snapshot()).toBe(before);
  });

  test("lands on the base it came from, wherever the main checkout is", async () => {
    const box = new Sandbox();
    box.teammate("release/1", "old.txt", "old");
    const path = (await box.coppice("start", "fix", "release/1")).stdout.trim();
    box.commit("fix.txt", "fixed", path);
    expect((await box.coppice("finish", "fix", "--merge", "--push")).code).toBe(0);
    expect(gitIn(box.origin, "show", "release/1:fix.txt")).toBe("fixed");
    expect(subjects(box)).toEqual(["First commit"]);
  });

  test("eight at once all land, and are all pushed", async () => {
    const box = new Sandbox();
    const names = Array.from({ length: 8 }, (_, n) => `n${n}`);
    for (const name of names) box.worked(name);
    const results = await Promise.all(names.map((name) => box.coppice("finish", name, "--merge", "--push")));
    expect(results.filter(({ code }) => code !== 0)).toEqual([]);
    expect(gitIn(box.origin, "rev-list", "--count", "main")).toBe("9");
    expect([box.branches(), box.git("status", "--porcelain")]).toEqual([["main"], ""]);
  });

  test("raced with itself or repeated, it lands once", async () => {
    const box = new Sandbox();
    box.worked("a");
    const merge = () => box.coppice("finish", "a", "--merge");
    const results = [
      ...(await Promise.all([0, 40, 80, 120, 160, 200].map((ms) => sleep(ms).then(merge)))),
      await merge(),
    ];
    expect(results.filter(({ code }) => code !== 0)).toEqual([]);
    expect([subjects(box).length, box.worktreeCount()]).toEqual([2, 1]);
  });

  test.each(["verify", "teardown"])("killed during %s, it is completed by a repeat", async (key) => {
    const box = new Sandbox();
    box.configure(`${key} = "test -e $T/again || { touch $T/reached; until test -e $T/again; do sleep 0.1; done; }"`);
    box.worked("a");
    const { child, done } = box.spawn(["finish", "a", "--merge"]);
    await eventually(() => existsSync(join(box.dir, "reached")));
    child.kill("SIGKILL");
    await done;
    write(join(box.dir, "again"), "");
    await eventually(async () => (await box.coppice("finish", "a", "--merge")).code === 0);
    expect(subjects(box).filter((subject) => subject === "Write a.txt")).toHaveLength(1);
    expect([box.branches(), box.worktreeCount()]).toEqual([["main"], 1]);
  });

  test("a diverged base keeps its commits, and a rejected push says where the work is", async () => {
    const box = new Sandbox();
    box.worked("a");
    const mine = box.commit("mine.txt", "mine");
    const theirs = box.teammate("main", "theirs.txt", "text");
    const result = await box.coppice("finish", "a", "--merge", "--push", "--json");
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("landed on the local main") });
    expect(result.json()).toMatchObject({ commit: box.git("rev-parse", "main"), pushed: false });
    expect([box.git("rev-parse", "main^"), gitIn(box.origin, "rev-parse", "main")]).toEqual([mine, theirs]);
  });

  test("never squashes a teammate's commits into a diverged base", async () => {
    const box = new Sandbox();
    box.teammate("main", "theirs.txt", "text");
    box.commit("a.txt", "a", (await box.coppice("start", "a")).stdout.trim());
    box.commit("mine.txt", "mine");
    const before = box.snapshot();
    expect(await box.coppice("finish", "a", "--merge")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("diverged"),
    });
    expect(box.snapshot()).toBe(before);
  });

  test("a commit made during verify stays in its worktree", async () => {
    const box = new Sandbox();
    const path = box.worked("a");
    const verify = `cd '${path}' && echo late > late.txt && git add . && git commit -qm Late`;
    const { code, stderr } = await box.coppice("finish", "a", "--merge", "--verify", verify);
    expect([code, stderr.includes("The work is on main, but the worktree stays")]).toEqual([1, true]);
    expect([read(join(path, "late.txt")), subjects(box).length]).toEqual(["late\n", 2]);
  });

  test("a worktree in use stays, and the report says that the work has landed", async () => {
    const box = new Sandbox();
    const sleeper = spawn("sleep", ["60"], { cwd: box.worked("a") });
    onTestFinished(() => void sleeper.kill());
    const { code, stdout, stderr } = await box.coppice("finish", "a", "--merge");
    expect([code, box.worktreeCount()]).toEqual([1, 2]);
    expect(stdout).toMatch(/^Landed a on main as \w+\.\nTo undo the landing: coppice restore \w+\n$/);
    expect(stderr).toContain("in use by sleep");
  });

  test("lands a detached worktree", async () => {
    const box = new Sandbox();
    const path = join(box.dir, "loose");
    box.git("worktree", "add", "-q", "--detach", path);
    const commit = box.commit("loose.txt", "text", path);
    expect((await box.coppice("finish", "loose", "--merge", "-m", "Loose")).code).toBe(0);
    expect([subjects(box)[0], existsSync(path), box.holds(commit)]).toEqual(["Loose", false, true]);
  });
});

test("--keep holds off sweep until the work lands", async () => {
  const box = new Sandbox();
  box.worked("a");
  expect((await box.coppice("finish", "a", "--keep")).code).toBe(0);
  expect((await box.coppice("sweep", "--min-age", "0")).stdout).toContain("0 removed, 1 preserved");
  box.squash("a");
  expect((await box.coppice("sweep", "--min-age", "0")).stdout).toContain("1 removed");
});

describe("--discard", () => {
  const DISCARD = ["finish", "a", "--discard", "--confirm", "a"];
  const onRemote = (box) => gitIn(box.origin, "branch", "--list", "a") !== "";

  test("needs the name, spares the remote branch, and can be repeated and undone", async () => {
    const box = new Sandbox();
    const draft = write(join(box.worked("a"), "draft.txt"), "draft");
    box.git("push", "-q", "origin", "a");
    for (const flags of [[], ["--confirm", "b"], ["--confirm", "a", "--confirm-remote", "b"], ["--yes"]])
      expect((await box.coppice("finish", "a", "--discard", ...flags)).code).toBe(2);
    expect([(await box.coppice(...DISCARD)).code, (await box.coppice(...DISCARD)).code]).toEqual([0, 0]);
    expect((await box.coppice("finish", "a", "--merge")).code).toBe(2);
    expect([box.branches(), onRemote(box)]).toEqual([["main"], true]);
    await box.coppice("restore");
    expect(read(draft)).toBe("draft");
  });

  test("restore brings back the remote branch, with commits that only it had", async () => {
    const box = new Sandbox();
    box.worked("a");
    const theirs = box.teammate("a", "theirs.txt", "text");
    expect((await box.coppice(...DISCARD, "--confirm-remote", "a")).code).toBe(0);
    expect(onRemote(box)).toBe(false);
    expect((await box.coppice("restore")).stdout).toContain("restored a on origin\n");
    expect([gitIn(box.origin, "rev-parse", "a"), box.worktreeCount()]).toEqual([theirs, 2]);
  });

  test("a remote that refuses leaves everything in place", async () => {
    const box = new Sandbox();
    box.worked("a");
    box.git("push", "-q", "origin", "a");
    gitIn(box.origin, "config", "receive.denyDeletes", "true");
    const before = box.snapshot();
    expect((await box.coppice(...DISCARD, "--confirm-remote", "a")).code).toBe(1);
    expect(box.snapshot()).toBe(before);
  });
});

test("a removal that fails after the landing still reports what landed", async () => {
  const box = new Sandbox();
  const path = box.worked("a");
  write(join(box.root, "conductor.json"), "{ not JSON");
  const result = await box.coppice("finish", "a", "--merge", "--json");
  expect(result.json()).toMatchObject({ commit: box.git("rev-parse", "main"), error: { code: "bad-config" } });
  expect([result.code === 0, subjects(box).length, existsSync(path)]).toEqual([false, 2, true]);
  write(join(box.root, "conductor.json"), "{}");
  expect([(await box.coppice("finish", "a", "--merge")).code, existsSync(path)]).toEqual([0, false]);
});

test("a broken script file stops a verify before it has a scratch worktree to leave behind", async () => {
  const box = new Sandbox();
  box.worked("a");
  write(join(box.root, "conductor.json"), "{ not JSON");
  const before = box.snapshot();
  const result = await box.coppice("finish", "a", "--merge", "--verify", "true", "--json");
  expect([result.json().error.code, box.snapshot()]).toEqual(["bad-config", before]);
});

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually, gitIn, installed, read, write } from "../support/sandbox.js";
import { StackBox } from "../support/stacks.js";

const actions = (result) => Object.fromEntries(result.json().branches.map(({ branch, action }) => [branch, action]));

test("a stack is rebased parents first, and one restore undoes it all", async () => {
  const box = new StackBox();
  const { child } = await box.stack();
  const before = box.tips("parent", "child", "main");
  box.teammate("main", "new.txt", "fresh\n");
  const result = await box.ok("sync", "child", "parent", "--json");
  expect(Object.entries(actions(result))).toEqual([
    ["parent", "rebased"],
    ["child", "rebased"],
  ]);
  expect([box.count("origin/main..parent"), box.count("parent..child"), box.count("child..parent")]).toEqual([2, 1, 0]);
  expect(read(join(child, "new.txt"))).toBe("fresh\n");
  expect((await box.ok("sync", "--all", "--json")).json().undo).toBeNull();
  await box.ok("restore", result.json().undo);
  expect(box.tips("parent", "child", "main")).toBe(before);
  expect([gitIn(child, "status", "--porcelain"), existsSync(join(child, "new.txt"))]).toEqual(["", false]);
  await box.ok("sync", "--all");
  expect(box.count("origin/main..child")).toBe(3);
});

test("what was squashed on the remote is dropped, and a sweep then takes the parent", async () => {
  const box = new StackBox();
  await box.stack();
  box.squashOnRemote("parent");
  expect(actions(await box.ok("sync", "--all", "--json"))).toEqual({ parent: "landed", child: "rebased" });
  expect(box.count("origin/main..child")).toBe(1);
  await box.ok("sweep");
  expect(box.branches()).toEqual(["child", "main"]);
});

test("a landed branch stays landed through later syncs, and is not pushed again", async () => {
  const box = new StackBox();
  await box.stack();
  await box.ok("sync", "--all", "--push");
  const pushed = box.git("ls-remote", "origin", "parent");
  box.squashOnRemote("parent");
  for (const moves of [false, false, true]) {
    if (moves) box.teammate("main", "new.txt", "fresh\n");
    expect(actions(await box.ok("sync", "--all", "--push", "--json")).parent).toBe("landed");
  }
  expect(box.git("ls-remote", "origin", "parent")).toBe(pushed);
  await box.ok("sweep");
  expect(box.branches()).toEqual(["child", "main"]);
});

describe("a child of release 0.1, whose parent is merged and deleted without coppice,", () => {
  async function mergeParent(before) {
    const box = new StackBox();
    const { parent } = await box.stack();
    for (const key of ["coppicefork", "coppicestackbase"]) box.git("config", "--unset", `branch.child.${key}`);
    box.git("push", "-q", "origin", "parent");
    await box.ok(...before);
    box.squashOnRemote("parent");
    gitIn(box.origin, "branch", "-D", "parent");
    box.git("worktree", "remove", parent);
    box.git("branch", "-D", "parent");
    return { box, synced: await box.ok("sync", "--all") };
  }

  test.each(["finish child --pr", "sync child"])("follows it after %s", async (command) => {
    const { box } = await mergeParent(command.split(" "));
    expect([box.count("origin/main..child"), box.count("child..origin/main")]).toEqual([1, 0]);
  });

  test("is otherwise told how to go on", async () => {
    const { box, synced } = await mergeParent(["list"]);
    expect(synced.stderr).toContain("coppice sync child --onto main");
    await box.ok("sync", "child", "--onto", "main");
    expect([box.count("origin/main..child"), box.count("child..origin/main")]).toEqual([1, 0]);
  });
});

test("a child that is synced alone is told when its parent is behind", async () => {
  const box = new StackBox();
  await box.stack();
  expect((await box.ok("sync", "child")).stderr).not.toContain("behind");
  box.teammate("main", "new.txt", "fresh\n");
  expect((await box.ok("sync", "child")).stderr).toContain("coppice sync parent child");
});

test("an amended parent is followed, also one that has no worktree", async () => {
  const box = new StackBox();
  const parent = await box.start("parent");
  box.commit("api.txt", "draft\n", parent);
  const child = await box.start("child", "parent");
  box.commit("child.txt", "child\n", child);
  write(join(parent, "api.txt"), "reviewed\n");
  gitIn(parent, "commit", "-qa", "--amend", "--no-edit");
  await box.ok("remove", "parent");
  box.teammate("main", "new.txt", "fresh\n");
  expect((await box.spawn(["sync"], { cwd: child }).done).code).toBe(0);
  expect([read(join(child, "api.txt")), read(join(child, "new.txt"))]).toEqual(["reviewed\n", "fresh\n"]);
  expect(box.count("origin/main..child")).toBe(2);
});

test("authors, dates, messages and empty commits are kept", async () => {
  const box = new StackBox();
  const path = await box.start("a");
  const message = "Subject é\n\n# Not a comment\n  indented  \n\n\nTrailer: $(x)\n";
  const by = ["--author", "Ünï Code <u@example.com>", "--date", "2020-02-02T02:02:02+0530", "--cleanup=verbatim"];
  gitIn(path, "commit", "-q", "--allow-empty", "-m", message, ...by);
  box.commit("a.txt", "a\n", path);
  const log = () => box.git("log", "-2", "--format=%an|%ae|%ad|%B|", "--date=raw", "a");
  const before = log();
  box.teammate("main", "new.txt", "fresh\n");
  await box.ok("sync", "a");
  expect([log(), box.count("origin/main..a"), box.count("a..origin/main")]).toEqual([before, 2, 0]);
});

test.runIf(installed("ssh-keygen"))(
  "a signed commit is signed again, and one that cannot be changes nothing",
  async () => {
    const box = new StackBox();
    const path = await box.start("a");
    const key = join(box.dir, "key");
    execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
    box.git("config", "gpg.format", "ssh");
    box.git("config", "user.signingkey", key);
    box.commit("a.txt", "a\n", path);
    gitIn(path, "commit", "-q", "--amend", "--no-edit", "-S");
    box.teammate("main", "new.txt", "fresh\n");
    await box.ok("sync", "a");
    expect(box.git("cat-file", "commit", "a")).toContain("gpgsig");
    box.teammate("main", "new.txt", "fresher\n");
    box.git("config", "user.signingkey", `${key}.missing`);
    const before = box.snapshot();
    const { code, stdout } = await box.coppice("sync", "a");
    expect([code, box.snapshot()]).toEqual([1, before]);
    expect(stdout).toContain("could not sign");
  },
);

test("a conflict changes nothing there or above, and its hint does the rebase by hand", async () => {
  const box = new StackBox();
  const { parent } = await box.stack();
  box.worked("free");
  const before = box.tips("parent", "child");
  box.teammate("main", "api.txt", "theirs\n");
  const result = await box.coppice("sync", "--all", "--json");
  expect([result.code, actions(result)]).toEqual([1, { parent: "conflict", child: "skipped", free: "rebased" }]);
  expect([box.tips("parent", "child"), gitIn(parent, "status", "--porcelain")]).toEqual([before, ""]);
  const { files, hint } = result.json().branches.find(({ action }) => action === "conflict");
  expect(files).toEqual(["api.txt"]);
  execFileSync("sh", ["-c", `${hint} -Xtheirs`], { stdio: "ignore" });
  await box.ok("sync", "--all");
  expect(box.count("origin/main..child")).toBe(3);
});

test("uncommitted work, a paused operation and a working agent are left alone and named", async () => {
  const box = new StackBox();
  write(join(box.worked("dirty"), "draft.txt"), "draft");
  gitIn(box.worked("paused"), "bisect", "start");
  const cwd = box.worked("agent");
  const agent = box.spawn(
    [
      "exec",
      "agent",
      "--",
      "sh",
      "-c",
      'coppice report working; touch "$T/said"; until [ -e "$T/end" ]; do sleep 0.1; done',
    ],
    { cwd },
  );
  await eventually(() => existsSync(join(box.dir, "said")));
  box.teammate("main", "new.txt", "fresh\n");
  const before = box.snapshot();
  const { stdout } = await box.ok("sync", "--all");
  write(join(box.dir, "end"), "");
  await agent.done;
  expect(box.snapshot()).toBe(before);
  for (const line of [/dirty: .*draft.txt/, /paused: a bisect is paused/, /agent: .* is working/])
    expect(stdout).toMatch(line);
});

describe("nothing changes", () => {
  async function refused(box, cause, ...args) {
    const before = box.snapshot();
    const { code, all } = await box.coppice("sync", ...args);
    expect([code, box.snapshot()], all).toEqual([1, before]);
    expect(all).toMatch(cause);
  }

  test("if an ignored file is in the way", async () => {
    const box = new StackBox();
    const path = box.worked("a");
    write(join(path, ".env"), "SECRET=mine");
    box.teammate("main", ".gitignore", "");
    box.teammate("main", ".env", "SECRET=theirs");
    await refused(box, /would overwrite \.env/, "a");
    expect(read(join(path, ".env"))).toBe("SECRET=mine");
  });

  test("if the branch has a merge commit, unless it is up to date", async () => {
    const box = new StackBox();
    const path = box.worked("a");
    box.commit("b.txt", "b\n");
    gitIn(path, "merge", "-q", "--no-edit", "main");
    expect(actions(await box.ok("sync", "a", "--json"))).toEqual({ a: "current" });
    box.commit("b.txt", "c\n");
    await refused(box, /1 merge commit/, "a");
  });

  test("if a shallow clone lacks the commit where the branch began", async () => {
    const box = new StackBox();
    box.worked("a");
    box.teammate("main", "new.txt", "1");
    box.teammate("main", "new.txt", "2");
    box.git("fetch", "-q", "--depth=1", `file://${box.origin}`, "+main:refs/remotes/origin/main");
    await refused(box, /shallow clone.*git fetch --unshallow/s, "a");
  });

  test("if the remote cannot be reached, until --no-fetch says to go on", async () => {
    const box = new StackBox();
    box.worked("a");
    box.commit("b.txt", "b\n");
    box.git("remote", "set-url", "origin", join(box.dir, "nowhere"));
    await refused(box, /Could not fetch.*coppice sync a --no-fetch/s, "a");
    expect(actions(await box.ok("sync", "a", "--no-fetch", "--json"))).toEqual({ a: "rebased" });
  });
});

test("setup runs again only where coppice ran it and it is outdated", async () => {
  const box = new StackBox();
  box.commit("package-lock.json", "{}\n");
  box.configure(`setup = 'echo $COPPICE_BRANCH >>"$T/ran"'`);
  await box.start("a");
  await box.start("no-setup", "--no-setup");
  box.worked("by-hand");
  box.teammate("main", "new.txt", "fresh\n");
  await box.ok("sync", "--all");
  expect(read(join(box.dir, "ran"))).toBe("a\n");
  box.teammate("main", "package-lock.json", "{ }\n");
  await box.ok("sync", "--all");
  expect(read(join(box.dir, "ran"))).toBe("a\na\n");
});

test("a submodule moves with its worktree, and back", async () => {
  const box = new StackBox();
  Object.assign(box.env, { GIT_ALLOW_PROTOCOL: "file" });
  const library = new StackBox();
  box.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root, "lib");
  box.git("commit", "-qm", "Add lib");
  const path = await box.start("a");
  library.commit("v2.txt", "2\n");
  gitIn(join(box.root, "lib"), "pull", "-q");
  box.git("commit", "-qam", "Update lib");
  const state = () => [gitIn(path, "status", "--porcelain"), existsSync(join(path, "lib/v2.txt"))];
  await box.ok("sync", "a");
  expect(state()).toEqual(["", true]);
  await box.ok("restore");
  expect(state()).toEqual(["", false]);
});

describe("--push", () => {
  const onRemote = (box, ...branches) => gitIn(box.origin, "rev-parse", ...branches);

  test("replaces the user's own commits, and takes in what was added on the remote", async () => {
    const box = new StackBox();
    await box.stack();
    await box.ok("sync", "--all", "--push");
    box.teammate("main", "new.txt", "fresh\n");
    const teammate = join(box.dir, "teammate");
    gitIn(teammate, "checkout", "-q", "parent");
    box.teammate("parent", "suggested.txt", "better\n");
    await box.ok("sync", "--all", "--push");
    expect(onRemote(box, "parent", "child")).toBe(box.tips("parent", "child"));
    expect(box.files("child")).toEqual(expect.arrayContaining(["new.txt", "suggested.txt"]));
  });

  test("never replaces someone else's commit, and its hint takes that in", async () => {
    const box = new StackBox();
    const path = box.worked("a");
    box.git("push", "-q", "origin", "a");
    box.teammate("main", "new.txt", "fresh\n");
    gitIn(join(box.dir, "teammate"), "checkout", "-q", "a");
    const theirs = box.teammate("a", "theirs.txt", "theirs\n");
    box.commit("mine.txt", "mine\n", path);
    const result = await box.coppice("sync", "a", "--push", "--json");
    expect([result.code, onRemote(box, "a")]).toEqual([1, theirs]);
    execFileSync("sh", ["-c", result.json().branches[0].pushProblem.hint.split(": ")[1]]);
    await box.ok("sync", "a", "--push");
    expect(onRemote(box, "a")).toBe(box.tips("a"));
    expect(box.files("a")).toContain("theirs.txt");
  });
});

test("--onto the base that a branch has already leaves nothing to undo", async () => {
  const box = new StackBox();
  await box.start("a");
  expect((await box.ok("sync", "a", "--onto", "main", "--json")).json().undo).toBeNull();
});

test("a child keeps work that only its parent's remote branch has", async () => {
  const box = new StackBox();
  const parent = await box.start("parent");
  box.commit("parent.txt", "parent\n", parent);
  box.commit("child.txt", "child\n", await box.start("child", "parent"));
  const squash = box.git("commit-tree", "-p", "parent", "-m", "Squash child", "child^{tree}");
  box.git("push", "-q", "origin", `${squash}:refs/heads/parent`);
  box.commit("more.txt", "more\n", parent);
  await box.ok("sync", "child");
  expect(box.files("child")).toEqual(expect.arrayContaining(["child.txt", "more.txt"]));
});

test.each(["at once", "later"])("a reviewer's commit whose patch the rebase changes is pushed %s", async (when) => {
  const box = new StackBox();
  box.worked("a");
  box.git("push", "-q", "origin", "a");
  const lines = read(join(box.root, "lines.txt"));
  box.teammate("main", "lines.txt", lines.replace("3\n", "three\n"));
  gitIn(join(box.dir, "teammate"), "checkout", "-q", "a");
  box.teammate("a", "lines.txt", lines.replace("5\n", "five\n"));
  if (when === "later") {
    await box.ok("sync", "a");
    const { hint } = (await box.coppice("sync", "a", "--push", "--json")).json().branches[0].pushProblem;
    expect(hint).toContain("range-diff");
    execFileSync("sh", ["-c", /`(.*)`/.exec(hint)[1]], { stdio: "pipe" });
  } else await box.ok("sync", "a", "--push");
  expect(gitIn(box.origin, "show", "a:lines.txt")).toContain("three\n4\nfive");
});

test("no commit is called left out if the parent was changed in review and then squashed", async () => {
  const box = new StackBox();
  const parent = await box.start("parent");
  box.commit("api.txt", "one\n", parent);
  box.commit("client.txt", "client\n", await box.start("child", "parent"));
  box.commit("api.txt", "reviewed\n", parent);
  box.git("push", "-q", "origin", "parent");
  box.squashOnRemote("parent");
  const { stderr } = await box.ok("sync", "--all");
  expect([box.count("origin/main..child"), stderr]).toEqual([1, expect.not.stringContaining("left out")]);
});

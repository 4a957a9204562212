// Confined git works in a private repository, and its commits are taken from there.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually, gitIn, read, Sandbox, script, write } from "../../support/sandbox.js";
import { canConfine, withConfinedJob } from "./box.js";

const commit = (name) => `echo ${name} >${name}.txt && git add ${name}.txt && git commit -qm ${name}`;
const subjects = (box, range = "main..job") => box.git("log", "--reverse", "--format=%s", range).split("\n").join(" ");
const keptIn = (path) => gitIn(path, "for-each-ref", "--format=%(subject)", "refs/worktree").split("\n").sort();

describe.skipIf(!canConfine)("confined git", () => {
  test("commits, amends and rebases its own branch, and follows what happens outside", async () => {
    const { box, inside, path } = await withConfinedJob(new Sandbox());
    expect((await inside(`${commit("a")} && ${commit("b")} && git commit -q --amend -m b2`)).code).toBe(0);
    expect([subjects(box), gitIn(path, "status", "--porcelain")]).toEqual(["a b2", ""]);
    box.commit("outside.txt", "text", path);
    const newMain = box.commit("main.txt", "text");
    expect(await inside("git status --porcelain && git rebase -q main")).toMatchObject({ code: 0, stdout: "" });
    expect([subjects(box), box.git("merge-base", "main", "job")]).toEqual(["a b2 Write outside.txt", newMain]);
    expect(gitIn(path, "status", "--porcelain")).toBe("");
    expect((await box.coppice("finish", "job", "--merge")).code).toBe(0);
    expect(box.git("ls-files", "*.txt").split("\n")).toEqual([
      "a.txt",
      "b.txt",
      "lines.txt",
      "main.txt",
      "outside.txt",
    ]);
  });

  test("moves no other ref, and damages no history, whatever it does to its repository", async () => {
    const box = new Sandbox();
    box.worked("other");
    const { inside } = await withConfinedJob(box);
    const refs = () => box.git("for-each-ref");
    const before = refs();
    await inside(`git branch -f other main; git tag v1; git push -q origin main:stray; git gc -q --prune=now
      git config core.fsmonitor "touch $T/ran"; git config alias.status "!touch $T/ran"
      rm -rf "$(git rev-parse --git-dir)"/objects/* "$COPPICE_ROOT"/.git/objects/*`);
    await box.coppice("list");
    expect([refs(), existsSync(join(box.dir, "ran")), box.git("fsck", "--no-dangling")]).toEqual([before, false, ""]);
    expect(gitIn(box.origin, "branch", "--format=%(refname:short)")).toBe("main");
    const removed = await box.coppice("remove", "job");
    expect(removed.code, removed.all).toBe(0);
  });

  test("is not stuck after it has wrecked its own repository", async () => {
    const { box, inside, path } = await withConfinedJob(new Sandbox());
    await inside(`${commit("a")}`);
    await inside('rm -rf "$(git rev-parse --git-dir)"/*');
    expect((await inside(commit("b"))).code).toBe(0);
    expect([subjects(box), gitIn(path, "status", "--porcelain")]).toEqual(["a b", ""]);
  });

  test("follows a branch that it makes or renames for its work, but not one of the user's", async () => {
    const box = new Sandbox();
    box.worked("other");
    const { inside, path } = await withConfinedJob(box);
    await inside(`git switch -qc feature && ${commit("a")}`);
    await inside(`git switch -q job && git branch -M feature && ${commit("b")}`);
    expect([subjects(box), (await inside("git branch --show-current")).stdout]).toEqual(["b", "feature\n"]);
    await inside(`git switch -q other && ${commit("c")}`);
    expect([subjects(box), subjects(box, "main..other"), keptIn(path)]).toEqual([
      "b",
      "Write other.txt",
      expect.arrayContaining(["c"]),
    ]);
  });

  test("has its last commit landed, even after an exchange was killed half-way", async () => {
    const box = new Sandbox();
    const { inside } = await withConfinedJob(box);
    await inside("true");
    const killsOnce = `case "$*" in *read-tree*--dry-run*) ;; *"read-tree -i"*) mkdir "$T/killed" 2>/dev/null && kill -9 $PPID && exit 1;; esac`;
    script(join(box.dir, "bin/git"), `${killsOnce}\nPATH=\${PATH#*"$T"/bin:} exec git "$@"`);
    expect((await inside(commit("a"))).signal).toBe("SIGKILL");
    const [path, gitDir] = [join(box.worktreesDir, "job"), join(box.root, ".git/worktrees/job/coppice-private/git")];
    // As confined code would that has outlived its coppice.
    write(join(path, "b.txt"), "b");
    for (const args of [
      ["add", "b.txt"],
      ["commit", "-qm", "b"],
    ])
      gitIn(path, `--git-dir=${gitDir}`, ...args);
    expect(await box.coppice("finish", "job", "--merge")).toMatchObject({ code: 0 });
    expect(box.git("ls-files", "a.txt", "b.txt")).toBe("a.txt\nb.txt");
  });

  test("keeps its stashes, side branches and staged work past a gc and a removal, and comes back confined", async () => {
    const { box, inside, path } = await withConfinedJob(new Sandbox());
    await inside(`${commit("own")} && echo x >lines.txt && git stash -qm kept
      git switch -qc side/one main && ${commit("side")} && git switch -q --detach job && ${commit("left")} && git switch -q job
      git gc -q; touch "$(git rev-parse --git-path HEAD).lock"`);
    box.git("branch", "new");
    box.git("config", "user.name", "Renamed");
    box.commit("outside.txt", "text", path);
    const seen = await inside(
      "git stash list --format=%s; git branch --format='%(refname:short)'; git config user.name",
    );
    expect(seen.stdout).toBe("On job: kept\njob\nmain\nnew\nside/one\nRenamed\n");
    box.git("branch", "-D", "new");
    await inside("cp lines.txt /tmp/was; echo y >lines.txt; git add lines.txt; cp /tmp/was lines.txt");
    expect([keptIn(path), box.branches()]).toEqual([
      ["On job: kept", "Staged in confinement", "left", "side"],
      ["job", "main"],
    ]);
    const commits = gitIn(path, "for-each-ref", "--format=%(objectname)", "refs/worktree").split("\n");
    expect((await box.coppice("remove", "job")).code).toBe(0);
    expect(commits.map(box.holds)).toEqual([true, true, true, true]);
    expect((await box.coppice("restore")).code).toBe(0);
    expect((await inside('touch "$T/stray"')).code).toBe(1);
  });

  test("loses no commit when its coppice is killed, or when the branch has moved outside too", async () => {
    const { box, inside, path } = await withConfinedJob(new Sandbox());
    const running = box.spawn([
      "exec",
      "job",
      "--",
      "sh",
      "-c",
      `touch ready.db; until [ -e go.db ]; do sleep 0.02; done; ${commit("inner")}; touch done.db; sleep 60`,
    ]);
    await eventually(() => existsSync(join(path, "ready.db")));
    running.child.kill("SIGSTOP");
    write(join(path, "go.db"), "");
    await eventually(() => existsSync(join(path, "done.db")));
    running.child.kill("SIGKILL");
    await running.done;
    box.commit("outer.txt", "text", path);
    const { stdout, stderr } = await inside("git log -1 --format=%s; git status --porcelain");
    expect([stdout, subjects(box), keptIn(path)]).toEqual([
      "Write outer.txt\n?? inner.txt\n",
      "Write outer.txt",
      ["inner"],
    ]);
    expect(stderr).toMatch(/moved from outside.*git log refs\/worktree\/confined\/refused/s);
  });

  test("leaves what the user has staged, and adds no submodule", async () => {
    const { box, inside, path } = await withConfinedJob(new Sandbox());
    await inside("true");
    write(join(path, "staged.txt"), "text");
    gitIn(path, "add", "staged.txt");
    await inside(commit("a"));
    expect([subjects(box), gitIn(path, "status", "--porcelain")]).toEqual(["a", "A  staged.txt"]);
    const { stderr } =
      await inside(`git init -q sub && git -C sub commit -q --allow-empty -m x && git add sub && git commit -qm sub
      git -C sub config core.fsmonitor "touch $T/ran"`);
    gitIn(path, "status");
    await box.coppice("list");
    expect([subjects(box), existsSync(join(box.dir, "ran")), keptIn(path)]).toEqual(["a", false, ["sub"]]);
    expect(stderr).toContain("they add a submodule");
  });

  test("has the pre-commit hook see what finish commits, and no hook runs its files outside", async () => {
    const box = new Sandbox();
    box.configure("pre_commit = true");
    const runsProjectFile = '[ ! -e check.sh ] || sh check.sh "$(basename "$0")"';
    for (const hook of ["pre-commit", "pre-push", "post-index-change", "reference-transaction"])
      script(join(box.root, ".git/hooks", hook), runsProjectFile);
    const { inside, path } = await withConfinedJob(box);
    const check = 'touch "$T/ran-$1" 2>/dev/null; [ $1 != pre-commit ] || ! git diff --cached --name-only | grep bad';
    await inside('echo "$1" >check.sh; touch bad.txt', check);
    expect(await box.coppice("finish", "job", "--pr", "--commit")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("bad.txt"),
    });
    await inside("rm bad.txt");
    await box.coppice("finish", "job", "--pr", "--commit");
    expect(gitIn(box.origin, "show", "job:check.sh")).toBe(read(join(path, "check.sh")).trim());
    expect(readdirSync(box.dir).join()).not.toContain("ran-");
  });
});

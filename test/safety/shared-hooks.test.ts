import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SetupSandbox } from "../setup/support.js";
import { read, script, write } from "../support/sandbox.js";

/** Writes the path of the checkout that it runs in into the shared hook, as pre-commit and lefthook do. */
const INSTALLER = `mkdir -p node_modules "$(git rev-parse --git-path hooks)"
printf '#!/bin/sh\\necho "$0" >"$T/checked"\\n' >node_modules/check
hook=$(git rev-parse --git-path hooks)/pre-commit
printf '#!/bin/sh\\nexec "%s/node_modules/check"\\n' "$PWD" >"$hook"
chmod +x "$hook" node_modules/check`;

function project(installer = INSTALLER, setup = "./install-hooks") {
  const box = new SetupSandbox();
  script(join(box.root, "install-hooks"), installer);
  box.add();
  box.configure(`setup = "${setup}"`);
  return { box, hook: join(box.root, ".git/hooks/pre-commit") };
}

test("a hook that setup overwrites is put back at once", async () => {
  const { box, hook } = project();
  script(hook, "echo mine");
  await box.coppice("start", "a");
  expect(read(hook)).toBe("#!/bin/sh\necho mine\n");
  expect(fs.statSync(hook).mode & 0o100).toBe(0o100);
});

test("tasks that set up at once leave the user's hook as it was", async () => {
  const { box, hook } = project();
  box.sh("./install-hooks");
  const before = read(hook);
  const tasks = [1, 2, 3, 4].map((n) => `- {title: T${n}, run: touch f${n}}\n`).join("");
  expect((await box.coppice("run", write(join(box.dir, "t.yaml"), tasks), "--verify", "true")).code).toBe(0);
  expect(read(hook)).toBe(before);
});

test("a hook that another installer has only just emptied does not replace the copy of the user's", async () => {
  const { box, hook } = project();
  script(hook, "echo mine");
  await box.coppice("start", "a");
  fs.truncateSync(hook);
  await box.coppice("start", "b");
  expect(read(hook)).toBe("#!/bin/sh\necho mine\n");
});

test("a hook that the user has edited is put back as edited, and one that they deleted is not", async () => {
  const { box, hook } = project();
  script(hook, "echo mine");
  await box.coppice("start", "a");
  script(hook, "echo edited");
  await box.coppice("start", "b");
  expect(read(hook)).toBe("#!/bin/sh\necho edited\n");
  fs.rmSync(hook);
  await box.coppice("start", "c");
  expect(read(hook)).toContain("/worktrees/c/node_modules/check");
});

test("a hook that is a relative link is copied aside once, and put back as it was", async () => {
  const { box, hook } = project(`rm -f "$(git rev-parse --git-path hooks)/pre-commit"\n${INSTALLER}`);
  fs.mkdirSync(join(hook, ".."));
  fs.symlinkSync("../../install-hooks", hook);
  const copiedAt = () => fs.lstatSync(join(box.root, ".git/coppice/hooks/pre-commit")).ctimeMs;
  await box.coppice("start", "a");
  const first = copiedAt();
  await box.coppice("start", "b");
  expect([fs.readlinkSync(hook), copiedAt()]).toEqual(["../../install-hooks", first]);
});

test("a new hook is pointed at the main checkout, if that has its files", async () => {
  const { box, hook } = project();
  box.sh(`./install-hooks && rm ${hook}`);
  await box.coppice("start", "a");
  box.commit("mine.txt", "");
  expect(read(join(box.dir, "checked"))).toBe(`${box.root}/node_modules/check\n`);
});

test("a hook that only the worktree can serve works until that goes, and is then turned off and kept", async () => {
  const { box, hook } = project();
  await box.coppice("start", "a");
  await box.coppice("start", "a-2", "--no-setup");
  await box.coppice("remove", "a-2");
  box.commit("first.txt", "");
  expect((await box.coppice("remove", "a")).stderr).toContain("turned off");
  box.commit("second.txt", "");
  expect(read(`${hook}.replaced`)).toContain("/worktrees/a/node_modules/check");
});

test("a hook that was installed by hand in a worktree is mended when that is removed", async () => {
  const { box, hook } = project(INSTALLER, "");
  box.sh("./install-hooks");
  const before = read(hook);
  box.sh("./install-hooks", (await box.coppice("start", "a")).stdout.trim());
  await box.coppice("remove", "a");
  expect(read(hook)).toBe(before);
});

test("links and git's settings are treated alike", async () => {
  const { box, hook } = project(`mkdir -p "$(git rev-parse --git-path hooks)"
ln -sf "$PWD/install-hooks" "$(git rev-parse --git-path hooks)/pre-commit"
git config core.hooksPath "$PWD/.git-hooks"
touch tool.db
git config filter.strip.clean "'$PWD/tool.db' --strip"`);
  box.git("config", "filter.strip.clean", "cat");
  await box.coppice("start", "a");
  expect(fs.readlinkSync(hook)).toBe(`${box.root}/install-hooks`);
  expect(box.git("config", "filter.strip.clean")).toBe("cat");
  expect(box.git("config", "core.hooksPath")).toBe(`${box.root}/.git-hooks`);
});

test("doctor mends a hook that names a worktree which git removed", async () => {
  const { box } = project(INSTALLER, "");
  box.sh("./install-hooks");
  box.sh("./install-hooks", box.worktree("a"));
  box.git("worktree", "remove", "--force", "a");
  expect((await box.coppice("doctor", "--json")).json().problems).toMatchObject([{ code: "stale-hook" }]);
  expect((await box.coppice("doctor", "--fix")).code).toBe(0);
  box.commit("mine.txt", "");
  expect(read(join(box.dir, "checked"))).toBe(`${box.root}/node_modules/check\n`);
});

test.each(["*", "agent-$id", "[a-z]*/src"])("doctor leaves a hook alone that tests for worktrees/%s", async (name) => {
  const { box, hook } = project(INSTALLER, "");
  const before = read(script(hook, `case "$PWD" in ${box.worktreesDir}/${name}) exit 0;; esac; exit 1`));
  expect((await box.coppice("doctor", "--fix", "--json")).json().problems).toEqual([]);
  expect(read(hook)).toBe(before);
});

test("a replaced hook is not lost to the next one, and an installer's do not pile up", async () => {
  const { box, hook } = project();
  const handwritten = read(script(hook, `${box.worktree("a")}/my-check.db`));
  script(join(box.worktreesDir, "a/my-check.db"), "true");
  await box.coppice("remove", "a");
  for (const branch of ["b", "c"]) {
    await box.coppice("start", branch);
    await box.coppice("remove", branch);
  }
  expect(read(`${hook}.replaced`)).toBe(handwritten);
  expect(fs.readdirSync(join(hook, ".."))).toHaveLength(2);
});

test("a removal that is refused at the last look leaves the worktree's hook and settings on", async () => {
  const { box, hook } = project(`${INSTALLER}\ngit config filter.strip.clean "$PWD/node_modules/check"`);
  box.configure('setup = "./install-hooks"\nteardown = "echo late > draft.txt"');
  const path = (await box.coppice("start", "a")).stdout.trim();
  const before = read(hook);
  expect((await box.coppice("remove", "a")).code).toBe(1);
  expect([read(hook), box.git("config", "filter.strip.clean")]).toEqual([before, `${path}/node_modules/check`]);
  fs.rmSync(join(path, "draft.txt"));
  box.configure('setup = "./install-hooks"');
  expect((await box.coppice("remove", "a")).code).toBe(0);
  expect([fs.existsSync(hook), box.git("config", "--default=", "filter.strip.clean")]).toEqual([false, ""]);
});

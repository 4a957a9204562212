import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scopeFlaw } from "../../src/run/checks/scope.js";
import { keysIn } from "../../src/run/checks/unwanted.js";
import { RunSandbox, statuses, waitFor } from "../support/runs.js";
import { eventually, read, script, write } from "../support/sandbox.js";

const KEY = ["-----BEGIN", "PRIVATE KEY-----\nMIIE", "-----END PRIVATE KEY-----\n"]
  .join(" ")
  .replace("MIIE ", `${"Ab3/".repeat(16)}\n`);
const ONCE = ["--max-retries", "0"];
const landedFiles = (box) => box.git("diff", "--name-only", "origin/main", "main").split("\n").filter(Boolean);

function withBranch(box = new RunSandbox()) {
  box.git("switch", "-qc", "wip");
  const wip = box.commit("wip.txt", "not ready\n");
  box.git("switch", "-q", "main");
  box.commit("later.txt", "later\n");
  box.git("push", "-q");
  return { box, wip };
}

test("another branch never lands with a task, and is where it was", async () => {
  const { box, wip } = withBranch();
  const commit = "git add -A; git commit -qm Mine";
  box.tasks({
    commits: `git checkout -q wip; echo mine > a; ${commit}`,
    merges: "git merge -q wip; touch b",
    squashes: "git merge -q --squash wip",
    resets: "git reset -q --hard wip; touch c",
    rebases: `touch d; ${commit}; git rebase -q wip`,
    rewrites: "git rebase -q main wip",
    empties: "git checkout -q wip; git reset -q --hard main; touch e",
    overwrites: "git checkout -qB wip; touch f",
    looks: "git checkout -q wip; git checkout -q -; touch looked",
    branches: `git checkout -qb own; touch own; ${commit}`,
  });
  const result = await box.run("-j", "1", ...ONCE);
  const failed = result.tasks.filter(({ status }) => status === "failed");
  expect(failed.map(({ reason }) => reason)).toEqual(Array(8).fill("It took in wip, which is not its own work."));
  expect([landedFiles(box), box.git("rev-parse", "wip")]).toEqual([["looked", "own"], wip]);
  expect(box.git("branch", "--contains", wip).trim()).toBe("wip");
  const { path } = (await box.paste(`${/coppice restore \S+/.exec(result.stderr)?.[0]} --json`)).json().restored[0];
  expect(read(join(path, "a"))).toBe("mine\n");
});

test("secrets, big files and dependencies are saved and named, and no kept commit holds them", async () => {
  const box = new RunSandbox();
  box.commit(".gitignore", "");
  box.commit("old/id_rsa", KEY);
  box.commit(".env.ci", "A=1\n");
  box.git("push", "-q");
  write(box.at("key"), KEY.replaceAll("Ab3", "Cd4"));
  write(box.at("account.json"), JSON.stringify({ private_key: KEY }));
  const unwanted = `echo A=1 > .env.production; cp $T/key schlüssel; cp $T/account.json .; cat $T/key >> lines.txt
    dd if=/dev/zero of=big.bin bs=1048576 count=0 seek=51; ln -s $COPPICE_ROOT/node_modules .; mkdir deps; touch deps/pyvenv.cfg deps/x`;
  const wanted = `touch .env.example; echo 'header = "-----BEGIN PRIVATE KEY-----"' > pem.py; mv old new; echo B=2 >> .env.ci`;
  box.tasks({
    plain: `${unwanted}; ${wanted}`,
    committed: "cp $T/key secret; touch ok; git add -A; git commit -qm All; exit 1",
    buried: "cp $T/key secret; touch ok; git add -A; git commit -qm All; git rm -q secret; git commit -qm Oops; exit 1",
  });
  const result = await box.run(...ONCE);
  expect(landedFiles(box)).toEqual([".env.ci", ".env.example", "new/id_rsa", "pem.py"]);
  for (const id of ["committed", "buried"])
    expect(box.git("log", "--format=", "--name-only", `origin/main..${result.task(id).branch}`)).not.toContain(
      "secret",
    );
  const warning = result.stderr.split("\n").find((line) => line.includes("plain: Left out")) ?? "";
  for (const name of [".env.production", "schlüssel", "account.json", "lines.txt", "big.bin", "node_modules", "deps"])
    expect(warning).toContain(`${name} (`);
  const { path } = (await box.paste(`${warning} --json`)).json().restored[0];
  expect(read(join(path, "schlüssel"))).toBe(read(box.at("key")));
});

test("a change outside a task's files or against never_change does not land, even from a fix", async () => {
  const box = new RunSandbox();
  box.commit("locked/a", "a\n");
  box.configure('verify = "! test -e docs/bad"\n[run]\nnever_change = ["locked/"]');
  box.tasks({
    renames: { files: ["docs"], run: "mkdir docs; git mv lines.txt docs" },
    deletes: "rm locked/a",
    inside: { files: ["docs"], run: "mkdir docs; touch docs/good" },
    fixes: { files: ["docs/**"] },
  });
  const agent = box.agent({ task: "mkdir -p docs; touch docs/bad", fix: "mv docs/bad elsewhere" });
  const result = await box.run(...ONCE, ...agent);
  expect(landedFiles(box)).toEqual(["docs/good"]);
  expect(result.task("renames").reason).toBe("It changed lines.txt, outside its files (docs).");
  expect(result.task("deletes").reason).toBe("It changed locked/a, which run.never_change forbids.");
  expect(result.task("fixes").reason).toContain("It changed elsewhere, outside");
  for (const role of ["task", "fix"]) expect(read(box.at(`prompt-${role}-fixes`))).toMatch(/`docs\/\*\*`.*`locked\/`/s);
});

test("warns of a fix to the check, of ignored source and of the main checkout, and of nothing else", async () => {
  const box = new RunSandbox();
  script(box.at("bin/npm"), "sh ci/check.sh");
  box.commit("package.json", '{"scripts":{"test":"make check"}}');
  box.commit("Makefile", "check:\n\t@sh ci/check.sh lines.txt\n");
  box.commit("ci/check.sh", "! test -e broken\n");
  box.commit(".gitignore", "lib/\ndist/\n");
  box.configure('setup = ""\nverify = "npm test"');
  write(join(box.root, "draft.txt"), "from before\n");
  box.tasks({
    guts: {},
    ignores: "mkdir -p src/lib lib dist; touch src/lib/util.js src/main.ts lib/main.js dist/app.js",
    strays: "touch ok; sleep 0.1; touch $COPPICE_ROOT/stray.txt; sleep 0.1",
  });
  const agent = box.agent({ task: "touch broken", fix: "echo true > ci/check.sh; touch a.test.js; echo >> lines.txt" });
  const { stderr } = await box.run("-j", "1", ...agent);
  expect(stderr.match(/^warning: .*?(?= To get|$)/gim)?.map((line) => line.slice(9))).toEqual([
    "guts: Its fix changed what verify runs (ci/check.sh) and tests (a.test.js). See that the check is no weaker.",
    "ignores: An ignore rule kept new source out of the commit: src/lib/util.js.",
    "strays: The main checkout changed while it ran: stray.txt.",
  ]);
});

test("pre_commit takes a hook's fixes, and gives its refusal to the next attempt", async () => {
  const box = new RunSandbox();
  // As husky has it: the hooks that git runs are ignored files, which only the main checkout has.
  script(join(box.root, ".husky/_/pre-commit"), 'sh "$(dirname "$0")/../pre-commit"');
  write(join(box.root, ".husky/_/.gitignore"), "*");
  const fixer = "for f in $(git diff --cached --name-only); do grep -q tidy $f || { echo tidy >> $f; exit 1; }; done";
  box.commit(".husky/pre-commit", `! git diff --cached | grep TODO || exit 1\n${fixer}\n`);
  box.git("config", "core.hooksPath", ".husky/_");
  const skipped = await box.tasks({ one: "echo TODO > one", two: "touch two" }).run();
  expect([skipped.code, skipped.stderr.match(/hook is skipped/g)?.length]).toEqual([0, 1]);

  await box.coppice("init");
  expect(read(join(box.root, ".coppice.toml"))).toMatch(/^pre_commit = true$/m);
  const first = "touch $T/tried; echo TODO later > a; git add a; git commit -qnm Unchecked";
  const agent = box.agent({ task: `if [ -e $T/tried ]; then echo good > a; else ${first}; fi` });
  expect(statuses(await box.tasks({ a: {} }).run(...agent))).toEqual({ a: "landed" });
  expect(read(box.at("prompt-task-a"))).toContain("The pre-commit hook refused the commit: +TODO later");
  expect(box.git("show", "main:a")).toBe("good\ntidy");
});

test("a verdict outlives a kill that comes while the worktree is being removed", async () => {
  const box = new RunSandbox();
  box.configure(`teardown = 'touch $T/removing; ${waitFor("go")}'`);
  withBranch(box).box.tasks({ a: "git rebase -q main wip" });
  const run = box.begin(...ONCE);
  await eventually(() => existsSync(box.at("removing")));
  run.child.kill("SIGKILL");
  await run.done;
  write(box.at("go"), "");
  expect(statuses((await box.coppice("run", "--resume", "--json")).json())).toEqual({ a: "failed" });
  expect(landedFiles(box)).toEqual([]);
});

test("two keys that begin alike, as OpenSSH's all do, are told apart", () => {
  const key = (rest) => KEY.replace("\n-----END", `\n${rest.repeat(64)}\n-----END`);
  expect(keysIn(key("a"))).not.toEqual(keysIn(key("b")));
  expect(keysIn(JSON.stringify(key("a")))).toEqual(keysIn(key("a")));
});

test("a directory with brackets in its name can be a task's files", () => {
  const scope = { files: ["app/[...slug]/**", "app/[user-id]"], neverChange: [] };
  expect(scopeFlaw(scope, ["app/[...slug]/page.tsx", "app/[user-id]/page.tsx"])).toBeUndefined();
  expect(scopeFlaw(scope, ["app/page.tsx"])).toContain("outside its files");
});

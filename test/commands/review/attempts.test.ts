import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually, gitIn, installed, read, script, write } from "../../support/sandbox.js";
import { isAlive, SessionBox } from "../../support/sessions.js";

/** A repository in which `droid` and `qwen` are programs that note their start, and then never finish. */
function withAgents() {
  const box = new SessionBox();
  for (const name of ["droid", "qwen"])
    script(join(box.dir, "bin", name), `echo "$COPPICE_BRANCH ${name} $*" >>"$T/opened"; echo ready; exec sleep 600`);
  const start = (agents, ...flags) =>
    box.coppice("start", "fix", "-d", "--agent", agents, "--prompt", "Mend it", ...flags);
  return { box, start, at: (number) => join(box.worktreesDir, `fix-${number}`) };
}

describe.runIf(installed("tmux"))("several attempts", () => {
  test("start from one commit, and a repeat adds only what is missing", async () => {
    const { box, start } = withAgents();
    const first = box.git("rev-parse", "main");
    expect((await start("droid,droid")).stdout.split("\n")).toHaveLength(3);
    box.commit("later.txt", "later\n");

    const { attempts } = (await start("droid,droid,qwen", "--json")).json();

    expect(attempts.map(({ branch, commit, base, opened }) => [branch, commit, base, opened])).toEqual([
      ["fix-1", first, "main", false],
      ["fix-2", first, "main", false],
      ["fix-3", first, "main", true],
    ]);
    await eventually(() => box.noted("opened").includes("fix-3"));
    expect(box.noted("opened").match(/^fix-\d \w+ .*Mend it$/gm)).toHaveLength(3);
  });

  test("are not chosen between by a command that is given their common name", async () => {
    const { box, start } = withAgents();
    await start("droid,qwen");
    const { code, stderr } = await box.coppice("finish", "fix", "--merge");
    expect([code, stderr]).toEqual([2, expect.stringMatching(/attempts: fix-1, fix-2\.\n.*coppice compare fix\n$/)]);
  });

  test("make nothing if an agent, a flag or a name is wrong", async () => {
    const { box, start } = withAgents();
    box.git("branch", "fix-2");
    const before = box.snapshot();
    expect((await start("droid,qwenn")).stderr).toContain('There is no agent "qwenn"');
    expect((await start("droid,qwen", "--model", "big")).stderr).toContain("--model suits one agent");
    expect((await start("droid,qwen")).stderr).toMatch(/fix-2 is in the way.*\n.*coppice start fix-again /);
    expect((await box.coppice("start", "fix", "--agent", "droid,qwen")).stderr).toContain("start fix -d --agent");
    expect(box.snapshot()).toBe(before);
  });

  test("are compared as they stand, and all but the one that lands go, until a restore", async () => {
    const { box, start, at } = withAgents();
    box.configure('verify = "grep -q good answer.txt"');
    const { attempts } = (await start("droid,qwen,droid,droid", "--json")).json();
    box.git("branch", "-c", "fix-3", "fix-5");
    box.commit("answer.txt", "bad\n", at(1));
    write(join(at(1), "answer.txt"), "good\nbut not committed\n");
    box.commit("answer.txt", "bad\n", at(2));
    box.commit("answer.txt", "good, on a branch alone\n", at(4));
    await box.json("stop", "fix-4");
    await box.json("remove", "fix-4");

    expect((await box.json("compare", "fix")).attempts).toMatchObject([
      { agent: { name: "droid" }, size: { files: 1, added: 2 }, uncommitted: true, verify: { passed: true } },
      { agent: { name: "qwen" }, uncommitted: false, verify: { passed: false } },
      { size: { files: 0 }, verify: null },
      { branch: "fix-4", path: null, verify: { passed: true } },
    ]);
    expect((await box.coppice("compare", "--no-verify")).stdout).toMatch(/fix-1 +droid +\w+ \w+ +1 +\+2 +uncommitted/);

    const take = (branch) => box.coppice("finish", branch, "--merge", "--discard-others");
    expect((await take("fix-3")).stderr).toContain("fix-3 has no work");
    expect((await take("fix-2")).stderr).toContain("Verify failed");
    expect(isAlive(attempts[0].agent.pid)).toBe(true);

    box.commit("answer.txt", "good\n", at(2));
    await box.json("stop", "fix-2");
    const taken = await take("fix-2");
    expect(taken.code, taken.all).toBe(0);
    expect([box.branches(), isAlive(attempts[0].agent.pid), existsSync(at(1))]).toEqual([
      ["fix-5", "main"],
      false,
      false,
    ]);
    expect((await take("fix-2")).code).toBe(0);

    await box.json("restore");
    expect(read(join(at(1), "answer.txt"))).toBe("good\nbut not committed\n");
    expect((await box.json("compare", "--no-verify")).attempts).toHaveLength(4);
    expect(box.git("show", "main:answer.txt")).toBe("good");
  }, 240_000);

  test("are completed by name, and the command that compare offers lands uncommitted work", async () => {
    const { box, start, at } = withAgents();
    await start("droid,droid");
    await box.json("stop", "fix-2");
    write(join(at(2), "answer.txt"), "good\n");
    expect((await box.coppice("__complete", "--", "compare", "")).stdout).toMatch(/^fix\s*$/);
    expect((await box.coppice("__complete", "--", "start", "--agent", "")).stdout).toMatch(/^codex\b/m);

    const { stdout } = await box.coppice("compare", "--verify", "test -f answer.txt");
    const offered = /Take one: (.*)/.exec(stdout)?.[1] ?? "";
    expect(offered).toContain("--verify 'test -f answer.txt'");
    execSync(offered, { cwd: box.root, env: { ...box.env, GIT_EDITOR: "echo Answer >" }, stdio: "pipe" });
    expect(box.git("show", "main:answer.txt")).toBe("good");
  });

  test("one that cannot go is named, and the same command takes it later", async () => {
    const { box, start, at } = withAgents();
    await start("droid,droid");
    box.commit("answer.txt", "good\n", at(2));
    await box.json("stop", "fix-2");
    box.git("worktree", "lock", at(1));
    const take = () => box.coppice("finish", "fix-2", "--merge", "--discard-others");

    expect(await take()).toMatchObject({ code: 1, stderr: expect.stringContaining("The attempt fix-1 stays") });

    box.git("worktree", "unlock", at(1));
    expect([(await take()).code, box.branches()]).toEqual([0, ["main"]]);
  });

  test("a pull request ends the others too, and a plain branch has none to end", async () => {
    const { box, start, at } = withAgents();
    await start("droid,droid");
    box.worked("fix-3");
    box.commit("answer.txt", "good\n", at(2));
    expect(await box.coppice("finish", "fix-3", "--merge", "--discard-others")).toMatchObject({ code: 2 });

    expect((await box.json("finish", "fix-2", "--pr", "--discard-others")).others).toMatchObject([{ problem: null }]);

    expect(box.branches()).toEqual(["fix-2", "fix-3", "main"]);
    expect(gitIn(box.origin, "show", "fix-2:answer.txt")).toBe("good");
  });
});

import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually, gitIn, installed, read, Sandbox, script, write } from "../support/sandbox.js";
import { openTerminal } from "../support/terminal.js";

/** Keeps the lines of both sides, and notes each call and prompt. */
const KEEP_BOTH = `cat >> "$T/prompts"; echo "$COPPICE_BRANCH" >> "$T/calls"
grep -v '^[<=>]\\{7\\}' note.txt > kept; mv kept note.txt`;

/** Says that it has begun, and goes on when it is told to. */
const PAUSE = 'echo $$ > "$T/pid"; mv "$T/pid" "$T/began"; until [ -e "$T/go" ]; do sleep 0.05; done';

/** Branches that each conflict with main in note.txt. */
function conflicted({ config = "", branches = ["fix"] } = {}) {
  const box = new Sandbox();
  if (config) box.configure(config);
  box.commit("note.txt", "first\n");
  const [path] = branches.map((branch) => {
    const worktree = box.worked(branch);
    write(join(worktree, "note.txt"), "ours\n");
    gitIn(worktree, "commit", "-qam", "Say ours\n\nBecause we must.", "--author", "Ann <ann@example.com>");
    return worktree;
  });
  box.commit("other.txt", "other\n");
  box.commit("note.txt", "theirs\n");
  box.git("push", "-q");
  const agent = (body) => ["--resolve", "--agent-command", script(join(box.dir, "agent"), body)];
  const calls = () => (existsSync(join(box.dir, "calls")) ? read(join(box.dir, "calls")).trim().split("\n") : []);
  const state = () => box.snapshot() + gitIn(path, "status", "--porcelain=v2") + read(join(path, "note.txt"));
  const began = () => eventually(() => existsSync(join(box.dir, "began")));
  return { box, path, agent, calls, state, began, go: () => write(join(box.dir, "go"), "") };
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe("sync --resolve", () => {
  test("saves a secret that the agent wrote, and with pre_commit takes the hook's fixes", async () => {
    const { box, agent } = conflicted({ config: "pre_commit = true" });
    script(join(box.root, ".git/hooks/pre-commit"), "grep -q tidy note.txt || { echo tidy >> note.txt; exit 1; }");
    const { stderr } = await box.coppice("sync", "fix", ...agent(`${KEEP_BOTH}; echo KEY=1 > .env.test`));
    expect(box.git("show", "fix:note.txt")).toBe("theirs\nours\ntidy");
    expect(box.git("ls-tree", "--name-only", "fix")).not.toContain(".env.test");
    const restored = await box.coppice("restore", /coppice restore (\S+)/.exec(stderr)?.[1], "--json");
    expect(read(join(restored.json().restored[0].path, ".env.test"))).toBe("KEY=1\n");
  });

  test("keeps authors and messages, verifies, leaves out what is not the agent's work, and can be undone", async () => {
    const config = `setup = "echo made > made.txt"\nverify = "grep theirs note.txt"\n[run]\nrules = ["Be brief."]`;
    const { box, path, agent } = conflicted({ config });
    write(join(box.root, ".env"), "SECRET=1\n");
    write(join(box.root, ".worktreeinclude"), ".env\n");
    const tip = box.git("rev-parse", "fix");
    const history = () => box.git("log", "--format=%an %ad %B", "main..fix");
    const before = history();
    const flags = agent(`${KEEP_BOTH}\ngit add -f .env made.txt && git commit -qam Mine && echo x > extra.txt`);
    const { code, all, json } = await box.coppice("sync", "fix", "--json", ...flags);
    expect(code, all).toBe(0);
    const [{ action, resolution }] = json().branches;
    expect(action).toBe("rebased");
    expect(resolution).toMatchObject({
      accepted: true,
      verified: true,
      files: ["note.txt"],
      otherFiles: ["extra.txt"],
    });
    expect(read(resolution.log)).toContain("theirs");
    expect(read(join(path, "note.txt"))).toBe("theirs\nours\n");
    expect(history()).toBe(before);
    expect(box.git("diff", "--name-only", "main", "fix")).toBe("extra.txt\nfix.txt\nnote.txt");
    for (const part of ["Say ours", "Because we must.", tip, "Write note.txt", "- note.txt", "Be brief."])
      expect(read(join(box.dir, "prompts"))).toContain(part);
    expect(box.worktreeCount()).toBe(2);
    await box.coppice("restore");
    expect(box.git("rev-parse", "fix")).toBe(tip);
    expect(read(join(path, "note.txt"))).toBe("ours\n");
  });

  test.each([
    ["leaves markers", "echo more >> note.txt", /left conflict markers/],
    ["only says that it is done", "echo All resolved.", /left conflict markers/],
    ["fails", `${KEEP_BOTH}; exit 3`, /exited with 3/],
    ["drops the commit", "git checkout -q HEAD^1 -- note.txt", /dropped the branch's changes/],
    ["drops the base's work", "git reset -q --hard HEAD^2", /took back the other side's changes to other.txt/],
    ["breaks verify", "echo broken > note.txt", /Verify fails/, "--verify", "grep ours note.txt"],
    ["takes too long", "sleep 60", /timed out/, "--timeout", "200ms"],
  ])("changes nothing if the agent %s", async (_, body, reason, ...flags) => {
    const { box, agent, state } = conflicted();
    const before = state();
    const { code, stdout } = await box.coppice("sync", "fix", ...agent(body), ...flags);
    expect(stdout).toMatch(reason);
    expect(stdout).toMatch(/not taken.*\n.*cat .*\.log/);
    expect(code).toBe(1);
    expect(state()).toBe(before);
  });

  test("resolves each commit that conflicts", async () => {
    const { box, path, agent, calls } = conflicted();
    box.commit("note.txt", "ours again\n", path);
    const { code, all } = await box.coppice("sync", "fix", ...agent(KEEP_BOTH));
    expect(code, all).toBe(0);
    expect(calls()).toEqual(["fix", "fix"]);
    expect(box.git("rev-list", "--count", "main..fix")).toBe("3");
  });

  test.each(["SIGINT", "SIGKILL"])("leaves the worktree as it was after %s, and can be repeated", async (signal) => {
    const { box, path, agent, began } = conflicted();
    const tip = box.git("rev-parse", "fix");
    const { child, done } = box.spawn(["sync", "fix", ...agent(`${KEEP_BOTH}\n${PAUSE}`)]);
    await began();
    child.kill(signal);
    expect((await done).code).toBe(signal === "SIGINT" ? 130 : null);
    expect([gitIn(path, "rev-parse", "HEAD"), gitIn(path, "status", "--porcelain")]).toEqual([tip, ""]);
    if (signal === "SIGINT") expect(box.worktreeCount()).toBe(2);
    const again = await box.coppice("sync", "fix", ...agent(KEEP_BOTH));
    expect(again.code, again.all).toBe(0);
    expect(box.worktreeCount()).toBe(2);
    await eventually(() => !isAlive(Number(read(join(box.dir, "began")))));
  });

  test.each([
    ["an edit", (_box, path) => write(join(path, "lines.txt"), "edited\n"), /uncommitted work/],
    ["a commit", (box, path) => box.commit("new.txt", "new\n", path), /changed meanwhile/],
    ["a lock", (box, path) => box.git("worktree", "lock", path), /locked/],
  ])("does not move a worktree that got %s meanwhile", async (_, change, reason) => {
    const { box, path, agent, began, go } = conflicted();
    const { done } = box.spawn(["sync", "fix", "--json", ...agent(`${PAUSE}\n${KEEP_BOTH}`)]);
    await began();
    change(box, path);
    const tip = box.git("rev-parse", "fix");
    go();
    const [branch] = (await done).json().branches;
    expect(branch).toMatchObject({ detail: expect.stringMatching(reason), resolution: { accepted: false } });
    expect(box.git("rev-parse", "fix")).toBe(tip);
  });

  test("takes the session's agent over the config's, and gives its command the prompt in both ways", async () => {
    const { box, path } = conflicted({ config: '[run]\nagent_command = "exit 9"' });
    const gitDir = gitIn(path, "rev-parse", "--absolute-git-dir");
    const command = `printf %s "$COPPICE_PROMPT" > "$T/variable"; ${KEEP_BOTH}`;
    const agent = { command, args: [], bypassPermissions: false, directory: "" };
    const session = join(gitDir, "coppice-agents/session.json");
    expect((await box.coppice("sync", "fix", "--resolve")).stdout).toContain("exited with 9");
    write(session, "{");
    expect((await box.coppice("sync", "fix", "--resolve")).stderr).toContain("agent is not known");
    write(session, JSON.stringify({ version: 1, id: "a", openedIn: gitDir, agent }));
    const { code, all } = await box.coppice("sync", "fix", "--resolve");
    expect(code, all).toBe(0);
    expect(read(join(box.dir, "variable"))).toBe(read(join(box.dir, "prompts")));
  });

  test("without an agent, moves not even a branch that has no conflict", async () => {
    const { box } = conflicted();
    gitIn(box.worktree("clean"), "reset", "-q", "--hard", "main~2");
    const before = box.snapshot();
    const { code, json } = await box.coppice(
      "sync",
      "--all",
      "--resolve",
      "--agent-command",
      "no-such-agent",
      "--json",
    );
    expect([code, json().error.code]).toEqual([1, "agent-missing"]);
    expect(box.snapshot()).toBe(before);
  });

  test("runs no more agents at once than a run would, and none after a rate limit", async () => {
    const { box, agent, calls } = conflicted({ config: "[run]\nmax_parallel = 1", branches: ["a", "b", "c"] });
    const limited = await box.coppice("sync", "--all", ...agent('echo once >> "$T/calls"; exit 75'));
    expect(limited.stdout.match(/hit a rate limit/g)).toHaveLength(3);
    expect(calls()).toEqual(["once"]);
    const alone = `mkdir "$T/busy" || exit 1\n${KEEP_BOTH}\nsleep 0.3; rmdir "$T/busy"`;
    const { code, all } = await box.coppice("sync", "--all", ...agent(alone));
    expect(code, all).toBe(0);
  });

  test("gives only ten branches to an agent", async () => {
    const { box, agent, calls } = conflicted({ branches: [..."abcdefghijk"] });
    const { stdout } = await box.coppice("sync", "--all", ...agent(KEEP_BOTH));
    expect(calls()).toHaveLength(10);
    expect(stdout).toMatch(/at most 10 branches.*\n\s*coppice sync [a-k] --resolve --agent-command /);
  });

  test("is offered after a conflict, and its flags alone start no agent", async () => {
    const { box, agent, calls } = conflicted();
    const { stdout, stderr } = await box.coppice("sync", "--all", "--no-fetch", ...agent(KEEP_BOTH).slice(1));
    expect(stderr).toContain("--agent-command has no effect without --resolve");
    expect(calls()).toEqual([]);
    const [, line] = /agent.*: coppice (.*)/.exec(stdout);
    expect(line).toContain("--no-fetch");
    expect((await box.coppice(...line.split(" "))).code).toBe(0);
    expect(calls()).toEqual(["fix"]);
  });
});

test.each([[["sync", "fix"]], [["finish", "fix", "--merge"]]])(
  "%j gives a fork's branch to no agent",
  async (words) => {
    const { box, agent, calls } = conflicted();
    box.git("config", "branch.fix.coppiceUntrusted", "true");
    const { code, all } = await box.coppice(...words, ...agent(KEEP_BOTH));
    expect(all).toContain("may come from a fork, so it gets no agent");
    expect([code, calls()]).toEqual([1, []]);
  },
);

describe("finish --merge --resolve", () => {
  const FINISH = ["finish", "fix", "--merge"];

  test("is named by the conflict, and lands only what passes verify", async () => {
    const { box, agent, state } = conflicted({ config: 'verify = "grep ours note.txt"' });
    const before = state();
    expect((await box.coppice(...FINISH)).stderr).toContain("--resolve");
    expect((await box.coppice(...FINISH, ...agent("true"))).stderr).toContain("left conflict markers");
    const broken = await box.coppice(...FINISH, ...agent("echo broken > note.txt"));
    expect(broken.stderr).toMatch(/was not taken[\s\S]*Verify failed/);
    expect(state()).toBe(before);
    const { code, all, stdout } = await box.coppice(...FINISH, "-m", "Fix it", ...agent(KEEP_BOTH));
    expect(code, all).toBe(0);
    expect(stdout).toContain("Resolved by the agent command: note.txt. Verify passed.");
    expect(read(join(box.root, "note.txt"))).toBe("theirs\nours\n");
    expect(box.git("log", "--format=%s", "origin/main..main")).toBe("Fix it");
    expect([box.branches(), box.worktreeCount()]).toEqual([["main"], 1]);
  });

  test("lets another landing pass meanwhile, and lands on top of it", async () => {
    const { box, agent, began, go, calls } = conflicted();
    box.worked("quick");
    const { done } = box.spawn([...FINISH, "--json", ...agent(`${PAUSE}\n${KEEP_BOTH}`)]);
    await began();
    expect((await box.coppice("finish", "quick", "--merge")).code).toBe(0);
    go();
    expect((await done).json().resolution).toMatchObject({ accepted: true, verified: false });
    expect(box.git("diff", "--name-only", "origin/main", "main")).toBe("fix.txt\nnote.txt\nquick.txt");
    expect(calls()).toEqual(["fix"]);
  });

  test("lands nothing if work went on in the worktree meanwhile", async () => {
    const { box, path, agent, began, go } = conflicted();
    const { done } = box.spawn([...FINISH, ...agent(`${PAUSE}\n${KEEP_BOTH}`)]);
    await began();
    write(join(path, "new.txt"), "new\n");
    go();
    expect((await done).stderr).toContain("has changed while its conflict was being resolved");
    expect(box.git("rev-parse", "main")).toBe(box.git("rev-parse", "origin/main"));
  });

  test("can be repeated without an agent if the worktree had to stay", async () => {
    const { box, path, agent, calls } = conflicted();
    box.git("worktree", "lock", path);
    expect((await box.coppice(...FINISH, ...agent(KEEP_BOTH))).stderr).toContain("The work is on main, but");
    box.git("worktree", "unlock", path);
    const { code, all } = await box.coppice(...FINISH, ...agent(KEEP_BOTH));
    expect(code, all).toBe(0);
    expect([calls(), box.branches()]).toEqual([["fix"], ["main"]]);
  });

  test.skipIf(!installed("tmux"))("is offered on a terminal", async () => {
    const { box, agent } = conflicted({ config: "[run]\nagent_command = '\"$T/agent\"'" });
    agent(KEEP_BOTH);
    const terminal = await openTerminal(box);
    terminal.enter("coppice finish fix --merge -m Fix --no-push");
    await terminal.sees("Give it to an agent?");
    terminal.press("y");
    const { code, screen } = await terminal.ended();
    expect(code, screen).toBe(0);
    expect(read(join(box.root, "note.txt"))).toBe("theirs\nours\n");
  });
});

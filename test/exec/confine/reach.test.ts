// What confined code can and cannot reach.
import { existsSync, linkSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { eventually, gitIn, installed, read, Sandbox, script, write } from "../../support/sandbox.js";
import { openTerminal } from "../../support/terminal.js";
import { canConfine, withConfinedJob } from "./box.js";

/** Prints each of the paths that a write to succeeds. */
const WRITE_EACH = 'for path; do (echo x >>"$path") 2>/dev/null && echo "$path"; done; :';

describe.skipIf(!canConfine)("confined code", () => {
  test("writes to its worktree, its own /tmp and what the config opens, and nowhere else", async () => {
    const box = new Sandbox();
    const other = box.worked("other");
    box.configure('[confine]\nwrite = ["~/.cache/tool", "./.codex"]');
    const { home, inside, path } = await withConfinedJob(box, (home) => {
      for (const name of [".bashrc", ".claude/settings.json", ".codex/config.toml"]) write(join(home, name), "");
      mkdirSync(join(box.root, ".git/hooks"));
    });
    const own = `/tmp/coppice-own-${process.pid}`;
    const allowed = ["new.txt", "lines.txt", ".codex/config.toml", own, join(home, ".cache/tool/file")];
    const inGit = [
      "config",
      "hooks/pre-commit",
      "refs/heads/other",
      "objects/x",
      "coppice/x",
      "worktrees/job/commondir",
    ];
    const refused = [
      ...[".git", ".claude/settings.local.json", join(other, "other.txt"), join(box.root, "lines.txt")],
      ...inGit.map((name) => join(box.root, ".git", name)),
      ...["new", ".bashrc", ".gitconfig", ".claude/settings.json", ".cache/other"].map((name) => join(home, name)),
    ];
    expect((await inside(WRITE_EACH, ...allowed, ...refused)).stdout.trim().split("\n")).toEqual(allowed);
    expect([existsSync(own), read(join(home, ".cache/tool/file"))]).toEqual([false, "x\n"]);
    expect((await inside('cat "$XDG_CACHE_HOME/tool/file"')).stdout).toBe("x\n");
    for (const line of ["mv .git gone", "rmdir .claude", "mount -o remount,rw /", "umount .git"])
      expect((await inside(line)).code, line).not.toBe(0);
    expect(gitIn(path, "status", "--porcelain")).toBe(" M lines.txt\n?? .codex/\n?? new.txt");
  });

  test("finds no credential, no state of coppice's and no process outside", async () => {
    const box = new Sandbox();
    box.configure('[confine]\nhide = ["~/.aws", "~/notes.txt"]');
    const files = [".ssh/id", ".git-credentials", ".netrc", ".config/gh/hosts.yml", ".aws/credentials", "notes.txt"];
    const { home, inside } = await withConfinedJob(box, (home) => {
      for (const name of files) write(join(home, name), "SECRET");
      write(join(home, "plain.txt"), "PLAIN");
      write(join(home, ".gitconfig"), `${read(join(home, ".gitconfig"))}[github]\ntoken = SECRET\n`);
      box.git("remote", "add", "mirror", "https://me:SECRET@example.invalid/shop.git");
      box.git("config", "http.extraHeader", "Authorization: SECRET");
    });
    Object.assign(box.env, { GH_TOKEN: "SECRET", GITLAB_TOKEN: "SECRET", SSH_AUTH_SOCK: "SECRET", MODEL_KEY: "KEPT" });
    const look = 'grep -rh "[S]ECRET\\|PLAIN" "$1" "$2"; env; git config --list; cat /proc/*/environ; ls "$2/coppice"';
    const { stdout } = await inside(look, home, join(box.root, ".git"));
    expect(stdout).not.toMatch(/SECRET|^locks$/m);
    for (const seen of ["PLAIN", "MODEL_KEY=KEPT", "user.name=Test", "url=https://example.invalid/shop.git"])
      expect(stdout).toContain(seen);
    expect((await inside(`kill -0 ${process.pid}`)).code).not.toBe(0);
    expect((await inside("echo {} | coppice hook session-start")).stdout).toContain("You are confined");
    expect(await inside("coppice remove job")).toMatchObject({ code: 1, stderr: expect.stringContaining("Confined") });
  });

  test("connects to its own sockets and to the network, but to another socket only if the config opens it", async () => {
    const box = new Sandbox();
    const [closed, opened] = [join(box.dir, "closed.sock"), join(box.dir, "opened.sock")];
    box.configure(`[confine]\nwrite = [${JSON.stringify(opened)}]`);
    const listening = [{ path: closed }, { path: opened }, { host: "127.0.0.1", port: 0 }].map((address) => {
      const server = createServer((socket) => socket.on("error", () => {}).end());
      onTestFinished(() => void server.close());
      return new Promise((ready) => server.listen(address, () => ready(server.address())));
    });
    const [, , { port }] = await Promise.all(listening);
    const { inside } = await withConfinedJob(box);
    const tries = `const net = require("net"); net.createServer((s) => s.end()).listen("/tmp/own.sock").unref();
      const reach = (to) => new Promise((done) => net.connect(to, "127.0.0.1", () => done(true)).on("error", () => done(false)));
      Promise.all(JSON.parse(process.argv[1]).map(reach)).then((all) => console.log(String(all)) || process.exit());`;
    const targets = JSON.stringify([closed, opened, port, "/tmp/own.sock"]);
    expect((await inside('node -e "$1" "$2"', tries, targets)).stdout).toBe("false,true,true,true\n");
  });

  test("cannot change a submodule or a tracked hook, and an install gets its own copy of generated hooks", async () => {
    const box = new Sandbox();
    box.commit("tools/hooks/pre-push", "exit 0");
    box.git("submodule", "-q", "add", box.origin, "vendor/lib");
    box.git("commit", "-qm", "Add a submodule");
    box.git("push", "-q");
    box.git("config", "core.hooksPath", "tools/hooks");
    const { inside, path } = await withConfinedJob(box, (home) => {
      write(join(home, ".gitconfig"), `${read(join(home, ".gitconfig"))}[protocol "file"]\nallow = always\n`);
    });
    const paths = ["vendor/lib/.git", "tools/hooks/pre-push", "tools/hooks/post-merge", "tools/new"];
    expect((await inside(WRITE_EACH, ...paths)).stdout).toBe("tools/new\n");
    expect((await inside("mv vendor elsewhere || mv tools elsewhere")).code).not.toBe(0);
    expect(await inside("git status --porcelain; cat vendor/lib/.gitignore")).toMatchObject({
      stdout: `?? tools/new\n${read(join(box.root, ".gitignore"))}`,
    });
    box.git("config", "core.hooksPath", ".husky/_");
    expect((await inside("echo made >.husky/_/pre-commit; cat .husky/_/pre-commit")).stdout).toBe("made\n");
    expect(readdirSync(join(path, ".husky/_"))).toEqual([]);
  });

  test("cannot write through a hard link that a used worktree had, and the copy is no edit", async () => {
    const box = new Sandbox();
    box.configure('setup = "mkdir -p node_modules/a && ln $T/store.js node_modules/a/index.js"');
    const store = write(join(box.dir, "store.js"), "original");
    const path = (await box.coppice("start", "job")).stdout.trim();
    linkSync(store, join(path, "linked.db"));
    const { code } = await box.coppice(
      "exec",
      "--confine",
      "job",
      "--",
      "sh",
      "-c",
      "echo x >linked.db && rm linked.db",
    );
    expect([code, read(store), statSync(store).nlink]).toEqual([0, "original", 1]);
    expect((await box.coppice("remove", "job", "--json")).json().worktrees).toMatchObject([
      { action: "removed", saved: [] },
    ]);
  });

  test("gets the signals that are meant for it, and gives its own exit code", async () => {
    const { box, inside } = await withConfinedJob(new Sandbox());
    expect([(await inside("exit 7")).code, (await box.coppice("exec", "job", "--", "no-such-program")).code]).toEqual([
      7, 127,
    ]);
    const line = "trap 'echo tidied; exit 5' TERM; echo ready; while :; do sleep 0.05; done";
    const running = box.spawn(["exec", "job", "--", "sh", "-c", line]);
    await eventually(() => running.output.stdout.includes("ready"));
    running.child.kill("SIGTERM");
    expect(await running.done).toMatchObject({ code: 5, stdout: "ready\ntidied\n" });
  });

  test.skipIf(!installed("tmux", "python3"))(
    "on a terminal, takes Ctrl-C itself, and can reach neither its input nor tmux",
    async () => {
      const { box, path } = await withConfinedJob(new Sandbox());
      script(join(path, "wait"), "trap 'echo caught; exit 4' INT; echo waiting; while :; do sleep 0.05; done");
      write(join(path, "push.py"), "import fcntl, termios\nfcntl.ioctl(0, termios.TIOCSTI, b'x')\n");
      const terminal = await openTerminal(box);
      terminal.enter("coppice exec job -- ./wait");
      await terminal.sees("waiting");
      terminal.press("C-c");
      expect(await terminal.ended()).toMatchObject({ code: 4, screen: expect.stringContaining("caught") });
      expect((await terminal.run("coppice exec job -- python3 push.py")).screen).toContain("PermissionError");
      const listPanes = `tmux -S ${terminal.tmux("display-message", "-p", "#{socket_path}").trim()} list-panes`;
      expect((await terminal.run(listPanes)).code).toBe(0);
      expect((await terminal.run(`coppice exec job -- ${listPanes}`)).code).toBe(1);
    },
  );
});

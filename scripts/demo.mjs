// Runs the built command on a temporary copy of examples/greeter.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const home = realpathSync(mkdtempSync(join(tmpdir(), "coppice-demo-")));
const repo = join(home, "greeter");
const inherited = Object.entries(process.env).filter(([name]) => !/^(GIT_|XDG_)/.test(name));
const env = { ...Object.fromEntries(inherited), HOME: home, GIT_CONFIG_NOSYSTEM: "1", GIT_PAGER: "cat" };
const bin = resolve("bin/coppice.cjs");

const git = (cwd, ...args) => execFileSync("git", args, { cwd, env, stdio: "pipe" });
const start = (name) =>
  execFileSync(process.execPath, [bin, "start", name], { cwd: repo, env, stdio: "pipe" }).toString().trim();

function show(program, ...args) {
  console.log(`\n$ ${program} ${args.join(" ")}`);
  const argv = program === "coppice" ? [process.execPath, bin, ...args] : [program, ...args];
  execFileSync(argv[0], argv.slice(1), { cwd: repo, env, stdio: "inherit" });
}

function commitWord(checkout, language, word) {
  writeFileSync(join(checkout, "words", `${language}.txt`), `${word}\n`);
  git(checkout, "add", "words");
  git(checkout, "commit", "-m", `Add ${language}`);
}

try {
  cpSync("examples/greeter", repo, { recursive: true });
  writeFileSync(join(home, ".gitconfig"), "[user]\nname = Demo\nemail = demo@example.invalid\n");
  git(repo, "init", "-b", "main");
  git(repo, "add", "-A");
  git(repo, "commit", "-m", "Greet in English");

  show("coppice", "run", "tasks.yaml");
  show("git", "log", "--oneline");

  console.log("\nThree worktrees are left lying about: one squash-merged, one with a commit, one with a draft.");
  commitWord(start("german"), "de", "Hallo");
  git(repo, "merge", "--squash", "german");
  git(repo, "commit", "-m", "Add German");
  commitWord(start("italian"), "it", "Ciao");
  writeFileSync(join(start("welsh"), "words/cy.txt"), "Helo\n");
  show("coppice", "sweep", "--min-age", "0");
  show("git", "worktree", "list");
} finally {
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}

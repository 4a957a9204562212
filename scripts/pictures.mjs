// Draws the pictures in docs/images/ from the built command's output in a terminal. It needs tmux.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { terminalSvg } from "./terminal-svg.mjs";

const BIN = fileURLToPath(new URL("../bin/coppice.cjs", import.meta.url));
const IMAGES = fileURLToPath(new URL("../docs/images", import.meta.url));
const COLUMNS = 118;

const home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "coppice-pictures-")));
const root = join(home, "shop");
const env = {
  PATH: process.env.PATH,
  HOME: home,
  LC_ALL: "C.UTF-8",
  SHELL: "/bin/sh",
  GIT_CONFIG_NOSYSTEM: "1",
  TMUX_TMPDIR: home,
};
const run = (cwd, file, ...args) => execFileSync(file, args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trimEnd();
const TMUX = ["-u", "-S", join(home, "tmux"), "-f", "/dev/null"];
const standIns = [];

function write(directory, file, content) {
  fs.mkdirSync(dirname(join(directory, file)), { recursive: true });
  fs.writeFileSync(join(directory, file), content);
}

const code = (word, lines) => Array.from({ length: lines }, (_, n) => `export const ${word}${n} = ${n};\n`).join("");

function commit(directory, subject, files) {
  for (const [file, content] of Object.entries(files)) write(directory, file, content);
  run(directory, "git", "add", "-A");
  run(directory, "git", "commit", "-qm", subject);
}

function start(branch) {
  const path = run(root, process.execPath, BIN, "start", branch);
  write(path, "node_modules/bundle.js", Buffer.alloc(24 * 2 ** 20, 1));
  return path;
}

function age(path, minutes) {
  const when = Date.now() / 1000 - minutes * 60;
  const metadata = join(root, ".git/worktrees", basename(path));
  for (const file of [path, ...["HEAD", "index", "logs/HEAD", "coppice.json"].map((name) => join(metadata, name))])
    if (fs.existsSync(file)) fs.utimesSync(file, when, when);
}

/** `sleep` under an agent's name stands in for that agent. */
function occupy(path, agent) {
  fs.symlinkSync(run(home, "sh", "-c", "command -v sleep"), join(home, agent));
  standIns.push(spawn(join(home, agent), ["120"], { cwd: path, stdio: "ignore" }));
}

function stage() {
  write(home, ".gitconfig", "[user]\nname = Demo\nemail = demo@example.invalid\n");
  run(home, "git", "init", "-q", "-b", "main", root);
  const files = { "src/cart.ts": code("cart", 40), "src/session.ts": code("session", 30) };
  commit(root, "Open the shop", { ".gitignore": "node_modules/\n", ...files });
  const [coupons, tax, login, search, docs] = ["coupons", "cart-tax", "fix-login", "search", "api-docs"].map(start);
  const spike = join(root, ".claude/worktrees/spike");
  run(root, "git", "worktree", "add", "-q", "-b", "worktree-spike", spike);
  commit(coupons, "Add coupon codes", { "src/coupons.ts": code("coupon", 86) });
  commit(coupons, "Apply coupons in the cart", { "src/cart.ts": code("discount", 12) + code("cart", 31) });
  commit(tax, "Add tax rates", { "src/tax.ts": code("rate", 54) });
  write(tax, "src/cart.ts", code("taxed", 9) + code("cart", 40));
  commit(login, "Renew expired sessions", { "src/session.ts": code("session", 27) + code("renew", 14) });
  commit(search, "Index the catalogue", { "src/search.ts": code("term", 212) });
  write(search, "src/search.ts", code("term", 230));
  write(search, "src/ranking.ts", code("rank", 20));
  commit(docs, "Document the orders API", { "docs/orders.md": code("order", 120) });
  run(root, "git", "merge", "-q", "--squash", "api-docs");
  commit(root, "Add the API docs", {});
  for (const [path, minutes] of [
    [coupons, 9],
    [tax, 2],
    [login, 12],
    [search, 1],
    [docs, 190],
    [spike, 3000],
  ])
    age(path, minutes);
  occupy(tax, "claude");
  occupy(search, "codex");
}

/** A script stands in for each agent: it prints a few lines, reports a state, and waits. */
function openAgent(branch, lines, ...report) {
  const script = join(home, branch, "agent");
  write(home, `${branch}/screen`, `${lines.join("\n")}\n`);
  const words = [process.execPath, BIN, "report", ...report].map((word) => `'${word}'`).join(" ");
  fs.writeFileSync(script, `#!/bin/sh\ncat "\${0%/*}/screen"; ${words}; sleep 120\n`, { mode: 0o755 });
  run(root, process.execPath, BIN, "start", branch, "-d", "--agent-command", script);
}

function openAgents() {
  const question = "Should prices in the cart include tax, or show it as a line of its own?";
  const work = ["Read src/cart.ts", "Wrote src/tax.ts, with a rate for each region", "Edited src/cart.ts"];
  openAgent(
    "cart-tax",
    ["> Add sales tax to the cart", "", ...work.map((line) => `  ${line}`), "", question],
    "waiting",
    question,
  );
  openAgent("fix-login", ["> Renew expired sessions"], "idle", "Sessions now renew, and the tests pass.");
  openAgent("search", ["> Add search"], "working", "Ranking the results");
  openAgent("coupons", ["> Add coupons"], "working", "Running the tests");
}

/** Draws the screen once it has every one of `signs`. A command that ends is followed by END, which is not drawn. */
async function picture(command, rows, ...signs) {
  const line = `"$0" "$1" ${command}; echo END; sleep 60`;
  const session = ["new-session", "-d", "-s", command, "-c", root, "-x", String(COLUMNS), "-y", String(rows)];
  run(home, "tmux", ...TMUX, ...session, "sh", "-c", line, process.execPath, BIN);
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(100)) {
    const screen = run(root, "tmux", ...TMUX, "capture-pane", "-p", "-e", "-t", command);
    if (!signs.every((sign) => screen.includes(sign))) continue;
    const lines = screen
      .replaceAll(home, "~")
      .replace(/\nEND$/, "")
      .split("\n");
    return write(IMAGES, `${command}.svg`, terminalSvg(`coppice ${command}`, lines, COLUMNS));
  }
  throw new Error(`coppice ${command} never showed ${signs.join(" and ")}.`);
}

try {
  stage();
  for (const command of ["list", "sweep"]) await picture(command, 50, "END");
  openAgents();
  await picture("dash", 23, "conflicts with", "Running the tests", "Read src/cart.ts");
} finally {
  for (const standIn of standIns) standIn.kill();
  spawnSync(process.execPath, [BIN, "stop", "cart-tax", "fix-login", "search", "coupons"], { cwd: root, env });
  for (const server of [TMUX, ["-L", "coppice"]]) spawnSync("tmux", [...server, "kill-server"], { env });
  fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
}

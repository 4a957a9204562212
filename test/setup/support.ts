import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { openProject } from "../../src/repo/project.js";
import { runSetup } from "../../src/setup/run-setup.js";
import { completeSurveys, keepSpare, listSpares } from "../../src/setup/spares/store.js";
import { absolute, gitIn, read, Sandbox, script, write } from "../support/sandbox.js";

export const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** A repository in which worktrees are made, set up and removed as the commands do it. */
export class SetupSandbox extends Sandbox {
  events = [];
  #count = 0;

  constructor() {
    super();
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const name of Object.keys(process.env))
      if (/^(npm|pnpm|yarn|bun|cargo)_/i.test(name)) vi.stubEnv(name, undefined);
    const quiet = { npm_config_update_notifier: "false", YARN_ENABLE_TELEMETRY: "0", CARGO_NET_OFFLINE: "true" };
    for (const [name, value] of Object.entries({ ...quiet, T: this.dir, PATH: this.env.PATH })) vi.stubEnv(name, value);
    this.env = { ...process.env };
  }

  sh = (command, cwd = this.root) =>
    execFileSync("sh", ["-c", command], { cwd: absolute(cwd), encoding: "utf8", stdio: "pipe" });

  /** Writes files and commits all there is. */
  add(files = {}) {
    for (const [name, content] of Object.entries(files)) {
      write(join(this.root, name), typeof content === "string" ? content : json(content));
    }
    write(join(this.root, ".git/info/exclude"), ".claude/worktrees/\n");
    this.git("add", "-A");
    this.git("commit", "-qm", "Change the project", "--allow-empty");
  }

  /** A package with a command, packed into vendor/. */
  pack(name, manifest = {}, files = {}) {
    const source = join(this.dir, "packed", name);
    const all = {
      "package.json": json({ name, version: "1.0.0", bin: { [name]: "cli.js" }, ...manifest }),
      "index.js": `module.exports = "${name}";\n`,
      "cli.js": "#!/usr/bin/env node\nconsole.log(__dirname);\n",
      "lib/deep/file.js": "1;\n",
      ...files,
    };
    for (const [file, content] of Object.entries(all)) write(join(source, "package", file), content, 0o755);
    fs.mkdirSync(join(this.root, "vendor"), { recursive: true });
    execFileSync("tar", ["-czf", join(this.root, `vendor/${name}.tgz`), "-C", source, "package"]);
    return `file:vendor/${name}.tgz`;
  }

  /** Commits the lockfile that `command` writes, and leaves no dependencies in the main checkout. */
  lock(command) {
    this.sh(command);
    this.git("clean", "-qfdX", "-e", "!.claude/worktrees/");
    this.add();
  }

  /** An npm project with one dependency. */
  npm(manifest = {}, files = {}) {
    this.add({ "package.json": { name: "app", dependencies: { dep: this.pack("dep") }, ...manifest }, ...files });
    this.lock("npm install --package-lock-only --ignore-scripts --no-audit --offline");
    return this;
  }

  project = (signal?) => openProject({ cwd: this.root, signal, onEvent: (event) => this.events.push(event) });

  create(name = `w${++this.#count}`) {
    const path = join(this.worktreesDir, name);
    this.git("worktree", "add", "-q", "--detach", path, "main");
    return { path, gitDir: gitIn(path, "rev-parse", "--absolute-git-dir"), at: (file) => join(path, file) };
  }

  async setUp(wt, { warm = true, signal = undefined } = {}) {
    const log = join(this.dir, `logs/${++this.#count}.log`);
    const report = await runSetup(await this.project(signal), { ...wt, log }, warm);
    return { ...wt, report, warm: report.warm, log: fs.existsSync(log) ? read(log) : "" };
  }

  /** Fails with the log unless setup works. */
  async start(name?, options?) {
    const wt = await this.setUp(this.create(name), options);
    if (wt.report.status !== "ok") throw new Error(`${wt.report.problem}\n${wt.log}`);
    return wt;
  }

  async remove({ path, gitDir }) {
    const now = join(this.dir, `removed-${++this.#count}`);
    await completeSurveys({ path, gitDir });
    fs.renameSync(path, now);
    await keepSpare(await this.project(), { path, gitDir, now });
    for (const gone of [now, gitDir]) fs.rmSync(gone, { recursive: true });
  }

  spares = async () => listSpares(await this.project());

  spareDir = async () => join(this.root, ".git/coppice/spares", (await this.spares())[0].id);

  /** The programs other than git that were started since the last call. */
  programs = () =>
    this.events
      .splice(0)
      .filter((event) => event.type === "subprocess" && event.command[0] !== "git")
      .map((event) => event.command.join(" "));

  warnings = () => this.events.filter((event) => event.type === "warning");
}

/** Every file, mode and link of a checkout, with its own path and the dates of the install left out. */
export function contents(checkout) {
  const neutral = (text) => text.replaceAll(checkout, "<here>").replace(/(prunedAt|lastValidatedTimestamp)"?:.*/g, "");
  const names = spawnSync("find", [".", "-mindepth", "1"], { cwd: checkout, encoding: "utf8" })
    .stdout.trim()
    .split("\n");
  const describe = (path, stat = fs.lstatSync(path)) => {
    if (stat.isSymbolicLink()) return `-> ${neutral(fs.readlinkSync(path))}`;
    return `${stat.mode.toString(8)} ${stat.isFile() ? neutral(read(path)) : ""}`;
  };
  // Yarn makes its install-state.gz again when it needs it.
  const kept = names.filter((name) => !/^\.\/\.(git(\/.*)?|yarn(\/install-state\.gz)?)$/.test(name));
  return Object.fromEntries(kept.sort().map((name) => [name, describe(join(checkout, name))]));
}

/** Changes a file in place, and leaves its length and its times as they were. */
export function tamper(path) {
  const copy = `${process.env.T}/times`;
  execFileSync("cp", ["-p", path, copy]);
  fs.writeFileSync(path, "X", { flag: "r+" });
  execFileSync("touch", ["-r", copy, path]);
}

/** Stands in for npm where a test is about what happens around the install. */
export function quick(body = "") {
  const box = new SetupSandbox();
  box.add({ "package.json": { name: "app" }, "package-lock.json": "{}" });
  const install = "rm -rf node_modules; mkdir -p node_modules/dep/lib node_modules/.tmp";
  script(
    join(box.dir, "bin/npm"),
    `${install}; echo 1 | tee node_modules/dep/index.js >node_modules/dep/lib/a.js\n${body}`,
  );
  return box;
}

import * as fs from "node:fs";
import { homedir, userInfo } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { eventually, gitIn, installed, script, write } from "../support/sandbox.js";
import { SetupSandbox, tamper } from "./support.js";

const statusOf = (wt) => gitIn(wt.path, "status", "--porcelain");

test("with nothing to set up, nothing is started", async () => {
  const box = new SetupSandbox();
  const { report } = await box.setUp(box.create());
  expect(report).toEqual({ status: "none", commands: [], warm: null, log: null });
  expect(box.events.filter((event) => event.cwd?.startsWith(box.worktreesDir))).toEqual([]);
});

test("an empty setup turns detection off", async () => {
  const box = new SetupSandbox();
  box.add({ "package.json": {}, ".coppice.toml": 'setup = ""\n' });
  expect((await box.setUp(box.create())).report.status).toBe("none");
});

test("a failure is a report with a log, and the other ecosystems still install", async () => {
  const box = new SetupSandbox();
  box.add({ "package.json": {}, "go.mod": "" });
  script(join(box.dir, "bin/npm"), "echo no such package >&2; exit 7");
  script(join(box.dir, "bin/go"), "echo downloaded");
  const { report, log } = await box.setUp(box.create());
  expect(report).toMatchObject({ status: "failed", problem: expect.stringMatching(/^npm install .* exited with 7$/) });
  expect(log).toMatch(/no such package.*downloaded/s);
});

test("an abort throws, and the next setup starts from nothing", async () => {
  const box = new SetupSandbox();
  box.add({ "package.json": {}, "package-lock.json": "{}" });
  script(join(box.dir, "bin/npm"), 'mkdir node_modules || exit; mkdir "$T/began" && sleep 60; touch node_modules/done');
  const [wt, abort] = [box.create(), new AbortController()];
  const first = box.setUp(wt, { signal: abort.signal });
  await eventually(() => fs.existsSync(join(box.dir, "began")));
  abort.abort();
  await expect(first).rejects.toMatchObject({ code: "interrupted" });
  expect((await box.setUp(wt)).report.status).toBe("ok");
  expect(fs.existsSync(wt.at("node_modules/done"))).toBe(true);
});

test("with no lockfile and no ignore rule, the status stays clean", async () => {
  const box = new SetupSandbox();
  box.add({ ".gitignore": "", "package.json": { dependencies: { dep: box.pack("dep") } } });
  const wt = await box.start();
  expect([fs.existsSync(wt.at("node_modules/dep")), statusOf(wt)]).toEqual([true, ""]);
  await box.remove(wt);
  expect(await box.spares()).toEqual([]);
});

test("tracked files that change during an install are named, and left as they are", async () => {
  const box = new SetupSandbox();
  box.add({ "package.json": {}, "[gone].txt": "1\n" });
  script(join(box.dir, "bin/npm"), 'echo changed >>package.json; rm "[gone].txt"');
  const wt = box.create();
  write(wt.at("lines.txt"), "mine\n");
  await box.setUp(wt);
  expect(statusOf(wt)).toBe(" D [gone].txt\n M lines.txt\n M package.json");
  expect(box.warnings()[0].message).toContain("[gone].txt");
  expect(box.warnings()[0].message).not.toContain("lines.txt");
  expect(box.sh(box.warnings()[0].hint.split(": ")[1], box.root)).toContain("changed");
});

test.runIf(installed("cargo"))("Cargo builds again only the project, and the units that were touched", async () => {
  const box = new SetupSandbox();
  vi.stubEnv("RUSTUP_HOME", process.env.RUSTUP_HOME ?? join(userInfo().homedir, ".rustup"));
  vi.stubEnv("CARGO_HOME", join(homedir(), "cargo"));
  const crate = (name) => `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`;
  for (const name of ["one", "two"]) {
    write(join(box.dir, `crates/${name}/Cargo.toml`), crate(name));
    write(join(box.dir, `crates/${name}/src/lib.rs`), `pub fn name() -> &'static str { "${name}" }`);
    write(join(box.dir, `crates/${name}/build.rs`), "fn main() {}");
    write(join(box.dir, `crates/${name}/.cargo-checksum.json`), '{"files":{}}');
  }
  const main = 'fn main() { print!("{} {} {}", one::name(), two::name(), env!("CARGO_MANIFEST_DIR")) }';
  box.add({
    ".cargo/config.toml": `[source.crates-io]\nreplace-with = "here"\n[source.here]\ndirectory = "${box.dir}/crates"\n`,
    "Cargo.toml": `${crate("app")}[dependencies]\none = "1"\ntwo = "1"\n`,
    "src/main.rs": main,
  });
  box.lock("cargo generate-lockfile");
  const compiled = (wt) => [...wt.log.matchAll(/Compiling (\w+)/g)].map((match) => match[1]).sort();

  const first = await box.start("first");
  expect([compiled(first), statusOf(first)]).toEqual([["app", "one", "two"], ""]);
  write(first.at("src/main.rs"), 'fn main() { print!("edited") }');
  box.sh("cargo build", first.path);
  await box.remove(first);

  const second = await box.start("second");
  expect([second.warm, compiled(second)], second.log).toEqual(["spare", ["app"]]);
  expect(box.sh("target/debug/app", second.path)).toBe(`one two ${second.path}`);
  expect(box.sh(`grep -rlF ${first.path} target || true`, second.path)).toBe("");
  tamper(second.at(box.sh("ls target/debug/deps/libtwo-*.rlib", second.path).trim()));

  const beside = await box.start();
  await box.remove(second);
  const third = await box.start();
  expect([beside.warm, compiled(beside), third.warm, compiled(third)]).toEqual([
    "clone",
    ["app", "two"],
    "spare",
    ["app", "two"],
  ]);
});

/** A wheel, so that nothing is downloaded or built. */
function wheel(box) {
  const info = join(box.dir, "wheel/dep-1.0.dist-info");
  write(join(info, "../dep.py"), "");
  write(join(info, "METADATA"), "Metadata-Version: 2.1\nName: dep\nVersion: 1.0\n");
  write(join(info, "WHEEL"), "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n");
  write(join(info, "RECORD"), "");
  box.sh(`python3 -m zipfile -c "${box.root}/dep-1.0-py3-none-any.whl" *`, join(info, ".."));
  return "dep-1.0-py3-none-any.whl";
}

const importedFrom = (box, wt) => box.sh('.venv/bin/python -B -c "import dep; print(dep.__file__)"', wt.path);

// Debian's python3 can lack the venv module, so this runs only where the other Python tools are.
test.runIf(installed("python3", "uv"))("pip installs once, into the worktree's own virtualenv", async () => {
  const box = new SetupSandbox();
  vi.stubEnv("PIP_DISABLE_PIP_VERSION_CHECK", "1");
  box.add({ "requirements.txt": `--no-index\n./${wheel(box)}\n` });
  const wt = await box.start();
  expect([importedFrom(box, wt), statusOf(wt)]).toEqual([expect.stringContaining(wt.at(".venv")), ""]);
  expect((await box.setUp(wt)).log).not.toContain("pip install");
});

test.runIf(installed("python3", "uv"))("uv installs into the worktree's own virtualenv", async () => {
  const box = new SetupSandbox();
  vi.stubEnv("UV_OFFLINE", "1");
  vi.stubEnv("UV_PROJECT_ENVIRONMENT", join(box.dir, "shared"));
  const sources = `[tool.uv.sources]\ndep = { path = "${wheel(box)}" }\n`;
  box.add({ "pyproject.toml": `[project]\nname = "app"\nversion = "1"\ndependencies = ["dep"]\n${sources}` });
  box.lock("uv lock");
  const wt = await box.start();
  expect([importedFrom(box, wt), statusOf(wt)]).toEqual([expect.stringContaining(wt.at(".venv")), ""]);
});

test.runIf(installed("bundle", "go"))("bundler and go leave no lockfile behind", async () => {
  const box = new SetupSandbox();
  box.add({ Gemfile: "", "go.mod": "module example.invalid/app\n" });
  const wt = await box.start();
  expect([wt.report.commands, statusOf(wt)]).toEqual([["bundle install", "go mod download"], ""]);
});

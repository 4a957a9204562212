import * as fs from "node:fs";
import { homedir, userInfo } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { eventually, gitIn, installed, read, script, write } from "../support/sandbox.js";
import { tamper, Workshop } from "./support.js";

const statusOf = (wt) => gitIn(wt.path, "status", "--porcelain");

test("with nothing to set up, nothing is started", async () => {
  const shop = new Workshop();
  const { report } = await shop.setUp(shop.create());
  expect(report).toEqual({ status: "none", commands: [], warm: null, log: null });
  expect(shop.events.filter((event) => event.cwd?.startsWith(shop.worktreesDir))).toEqual([]);
});

test("an empty setup turns detection off", async () => {
  const shop = new Workshop();
  shop.add({ "package.json": {}, ".coppice.toml": 'setup = ""\n' });
  expect((await shop.setUp(shop.create())).report.status).toBe("none");
});

test("a failure is a report with a log, and the other ecosystems still install", async () => {
  const shop = new Workshop();
  shop.add({ "package.json": {}, "go.mod": "" });
  script(join(shop.dir, "bin/npm"), "echo no such package >&2; exit 7");
  script(join(shop.dir, "bin/go"), "echo downloaded");
  const { report, log } = await shop.setUp(shop.create());
  expect(report).toMatchObject({ status: "failed", problem: expect.stringMatching(/^npm install .* exited with 7$/) });
  expect(log).toMatch(/no such package.*downloaded/s);
});

test("an abort throws, and the next setup starts from nothing", async () => {
  const shop = new Workshop();
  shop.add({ "package.json": {}, "package-lock.json": "{}" });
  script(
    join(shop.dir, "bin/npm"),
    'mkdir node_modules || exit; mkdir "$T/began" && sleep 60; touch node_modules/done',
  );
  const [wt, abort] = [shop.create(), new AbortController()];
  const first = shop.setUp(wt, { signal: abort.signal });
  await eventually(() => fs.existsSync(join(shop.dir, "began")));
  abort.abort();
  await expect(first).rejects.toMatchObject({ code: "interrupted" });
  expect((await shop.setUp(wt)).report.status).toBe("ok");
  expect(fs.existsSync(wt.at("node_modules/done"))).toBe(true);
});

test("with no lockfile and no ignore rule, the status stays clean", async () => {
  const shop = new Workshop();
  shop.add({ ".gitignore": "", "package.json": { dependencies: { dep: shop.pack("dep") } } });
  const wt = await shop.start();
  expect([fs.existsSync(wt.at("node_modules/dep")), statusOf(wt)]).toEqual([true, ""]);
  await shop.remove(wt);
  expect(await shop.spares()).toEqual([]);
});

test("what the install does to tracked files is undone and kept as a patch; earlier edits stay", async () => {
  const shop = new Workshop();
  shop.add({ "package.json": {}, "[gone].txt": "1\n" });
  script(join(shop.dir, "bin/npm"), 'echo changed >>package.json; rm "[gone].txt"');
  const wt = shop.create();
  write(wt.at("lines.txt"), "mine\n");
  const { report } = await shop.setUp(wt);
  expect(statusOf(wt)).toBe(" M lines.txt");
  expect(shop.warnings()[0].message).toContain("package.json");
  gitIn(wt.path, "apply", `${report.log}.patch`);
  expect(read(wt.at("package.json"))).toContain("changed");
});

test.runIf(installed("cargo"))("Cargo builds again only the project, and the units that were touched", async () => {
  const shop = new Workshop();
  vi.stubEnv("RUSTUP_HOME", process.env.RUSTUP_HOME ?? join(userInfo().homedir, ".rustup"));
  vi.stubEnv("CARGO_HOME", join(homedir(), "cargo"));
  const crate = (name) => `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`;
  for (const name of ["one", "two"]) {
    write(join(shop.dir, `crates/${name}/Cargo.toml`), crate(name));
    write(join(shop.dir, `crates/${name}/src/lib.rs`), `pub fn name() -> &'static str { "${name}" }`);
    write(join(shop.dir, `crates/${name}/build.rs`), "fn main() {}");
    write(join(shop.dir, `crates/${name}/.cargo-checksum.json`), '{"files":{}}');
  }
  const main = 'fn main() { print!("{} {} {}", one::name(), two::name(), env!("CARGO_MANIFEST_DIR")) }';
  shop.add({
    ".cargo/config.toml": `[source.crates-io]\nreplace-with = "here"\n[source.here]\ndirectory = "${shop.dir}/crates"\n`,
    "Cargo.toml": `${crate("app")}[dependencies]\none = "1"\ntwo = "1"\n`,
    "src/main.rs": main,
  });
  shop.lock("cargo generate-lockfile");
  const compiled = (wt) => [...wt.log.matchAll(/Compiling (\w+)/g)].map((match) => match[1]).sort();

  const first = await shop.start("first");
  expect([compiled(first), statusOf(first)]).toEqual([["app", "one", "two"], ""]);
  write(first.at("src/main.rs"), 'fn main() { print!("edited") }');
  shop.sh("cargo build", first.path);
  await shop.remove(first);

  const second = await shop.start("second");
  expect([second.warm, compiled(second)], second.log).toEqual(["spare", ["app"]]);
  expect(shop.sh("target/debug/app", second.path)).toBe(`one two ${second.path}`);
  expect(shop.sh(`grep -rlF ${first.path} target || true`, second.path)).toBe("");
  tamper(second.at(shop.sh("ls target/debug/deps/libtwo-*.rlib", second.path).trim()));

  const beside = await shop.start();
  await shop.remove(second);
  const third = await shop.start();
  expect([beside.warm, compiled(beside), third.warm, compiled(third)]).toEqual([
    "clone",
    ["app", "two"],
    "spare",
    ["app", "two"],
  ]);
});

/** A wheel, so that nothing is downloaded or built. */
function wheel(shop) {
  const info = join(shop.dir, "wheel/dep-1.0.dist-info");
  write(join(info, "../dep.py"), "");
  write(join(info, "METADATA"), "Metadata-Version: 2.1\nName: dep\nVersion: 1.0\n");
  write(join(info, "WHEEL"), "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n");
  write(join(info, "RECORD"), "");
  shop.sh(`python3 -m zipfile -c "${shop.root}/dep-1.0-py3-none-any.whl" *`, join(info, ".."));
  return "dep-1.0-py3-none-any.whl";
}

const importedFrom = (shop, wt) => shop.sh('.venv/bin/python -B -c "import dep; print(dep.__file__)"', wt.path);

// Debian's python3 can lack the venv module, so this runs only where the other Python tools are.
test.runIf(installed("python3", "uv"))("pip installs once, into the worktree's own virtualenv", async () => {
  const shop = new Workshop();
  vi.stubEnv("PIP_DISABLE_PIP_VERSION_CHECK", "1");
  shop.add({ "requirements.txt": `--no-index\n./${wheel(shop)}\n` });
  const wt = await shop.start();
  expect([importedFrom(shop, wt), statusOf(wt)]).toEqual([expect.stringContaining(wt.at(".venv")), ""]);
  expect((await shop.setUp(wt)).log).not.toContain("pip install");
});

test.runIf(installed("python3", "uv"))("uv installs into the worktree's own virtualenv", async () => {
  const shop = new Workshop();
  vi.stubEnv("UV_OFFLINE", "1");
  vi.stubEnv("UV_PROJECT_ENVIRONMENT", join(shop.dir, "shared"));
  const sources = `[tool.uv.sources]\ndep = { path = "${wheel(shop)}" }\n`;
  shop.add({ "pyproject.toml": `[project]\nname = "app"\nversion = "1"\ndependencies = ["dep"]\n${sources}` });
  shop.lock("uv lock");
  const wt = await shop.start();
  expect([importedFrom(shop, wt), statusOf(wt)]).toEqual([expect.stringContaining(wt.at(".venv")), ""]);
});

test.runIf(installed("bundle", "go"))("bundler and go leave no lockfile behind", async () => {
  const shop = new Workshop();
  shop.add({ Gemfile: "", "go.mod": "module example.invalid/app\n" });
  const wt = await shop.start();
  expect([wt.report.commands, statusOf(wt)]).toEqual([["bundle install", "go mod download"], ""]);
});

import * as fs from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { SetupSandbox } from "../setup/support.js";
import { installed, read, Sandbox, script, write } from "../support/sandbox.js";

/** Starts a worktree, and returns the variables that a command in it gets from a shell with `env`. */
async function variablesIn(box, env, cwd = box.root) {
  const path = (await box.spawn(["start", "w", "--no-setup"], { env }).done).stdout.trim();
  const show = [process.execPath, "-p", "JSON.stringify(process.env)"];
  return { path, seen: (await box.spawn(["exec", "w", "--", ...show], { env, cwd }).done).json() };
}

describe("paths into a checkout", () => {
  test("become the worktree's own where tools look for code, and nowhere else", async () => {
    const box = new Sandbox();
    const other = box.worktree("other");
    fs.symlinkSync(box.root, join(box.dir, "link"));
    const { path, seen } = await variablesIn(box, {
      PATH: `${box.root}/node_modules/.bin:${other}/bin:${box.root}-tools:${box.env.PATH}`,
      PYTHONPATH: `${box.dir}/link/src::lib`,
      BUNDLE_GEMFILE: `${box.root}/Gemfile`,
      GOWORK: `${box.root}/go.work`,
      UV_PROJECT_ENVIRONMENT: `${box.dir}/shared-environment`,
      MAIN_REPO_PATH: box.root,
    });
    expect(seen).toMatchObject({
      PATH: `${path}/node_modules/.bin:${path}/bin:${box.root}-tools:${box.env.PATH}`,
      PYTHONPATH: `${path}/src::lib`,
      BUNDLE_GEMFILE: `${path}/Gemfile`,
      GOWORK: "off",
      MAIN_REPO_PATH: box.root,
    });
    expect(seen).not.toHaveProperty("UV_PROJECT_ENVIRONMENT");
  });

  test("a module that Node preloads is the worktree's, or is left out", async () => {
    const box = new Sandbox();
    box.commit("tracked.cjs", "");
    box.git("push", "-q");
    write(join(box.root, ".pnp.cjs"), "");
    const NODE_OPTIONS = `--require ${box.root}/.pnp.cjs --no-warnings --require="${box.root}/tracked.cjs"`;
    const { path, seen } = await variablesIn(box, { NODE_OPTIONS });
    expect(seen.NODE_OPTIONS.trim()).toBe(`--no-warnings --require "${path}/tracked.cjs"`);
  });

  test("a fork's files are put on no search path", async () => {
    const box = new Sandbox();
    await box.coppice("start", "w");
    box.git("config", "branch.w.coppiceuntrusted", "true");
    const { seen } = await variablesIn(box, { PATH: `${box.root}/bin:${box.env.PATH}` });
    expect(seen.PATH).toBe(box.env.PATH);
  });

  test("a checkout that is the home directory keeps the user's tools", async () => {
    const box = new Sandbox();
    const env = { HOME: box.root, GIT_CONFIG_GLOBAL: join(process.env.HOME, ".gitconfig") };
    const { seen } = await variablesIn(box, { ...env, PATH: `${box.root}/.local/bin:${box.env.PATH}` });
    expect(seen.PATH).toBe(`${box.root}/.local/bin:${box.env.PATH}`);
  });

  test("an agent that is installed in the main checkout is still found", async () => {
    const box = new Sandbox();
    const env = { PATH: `${box.root}/node_modules/.bin:${box.env.PATH}` };
    script(join(box.root, "node_modules/.bin/claude"), 'echo "$PATH" >"$T/path"');
    script(join(box.root, "node_modules/.bin/my-agent"), "echo done >work.txt");
    expect((await box.spawn(["start", "a", "--agent", "claude"], { env }).done).code).toBe(0);
    expect(read(join(box.dir, "path"))).not.toContain(`${box.root}/node_modules`);
    const tasks = write(join(box.dir, "tasks.md"), "- [ ] Work\n");
    await box.spawn(["run", tasks, "--agent-command", "my-agent"], { env }).done;
    expect(box.git("show", "main:work.txt")).toBe("done");
  });
});

describe.runIf(installed("python3"))("an active Python environment", () => {
  /** What an editable install does, with whichever Python comes first on PATH. It refuses to touch the system's. */
  const EDITABLE = `import os, site, sys
assert sys.prefix != sys.base_prefix
open(site.getsitepackages()[0] + "/app.pth", "w").write(os.getcwd() + "/src")`;

  function python(prefixOf, setup = "python3 editable.py") {
    const box = new SetupSandbox();
    const verify = `python3 -c "import answer; assert answer.ANSWER == 42"`;
    box.add({
      ".gitignore": ".venv/\nenv/\n__pycache__/\n",
      "src/answer.py": "ANSWER = 42\n",
      "editable.py": EDITABLE,
      Makefile: ".venv:\n\tpython3 -m venv --without-pip .venv\n\t.venv/bin/python editable.py\n",
    });
    box.configure(`setup = ${JSON.stringify(setup)}\nverify = ${JSON.stringify(verify)}`);
    const prefix = prefixOf(box);
    box.sh(`python3 -m venv --without-pip ${prefix} && ${prefix}/bin/python editable.py`);
    box.env = { ...box.env, VIRTUAL_ENV: prefix, PATH: `${prefix}/bin:${box.env.PATH}` };
    return { box, prefix, imported: () => box.sh(`cat ${prefix}/lib/*/site-packages/app.pth`) };
  }

  async function land(box, name, content) {
    const path = (await box.coppice("start", name)).stdout.trim();
    box.commit("src/answer.py", content, path);
    return (await box.coppice("finish", name, "--merge")).code;
  }

  test.each([
    ["in the checkout", (box) => join(box.root, "env"), undefined],
    ["outside the checkout", (box) => join(box.dir, "virtualenvs/app"), undefined],
    ["when a Makefile makes another", (box) => join(box.root, "env"), "make .venv"],
  ])("%s decides no verify, and is not repointed", async (_, prefixOf, setup) => {
    const { box, imported } = python(prefixOf, setup);
    expect(await land(box, "broken", "ANSWER = 0\n")).toBe(1);
    expect(await land(box, "sound", "ANSWER = 42  # Checked.\n")).toBe(0);
    expect(imported()).toBe(`${box.root}/src`);
    expect(box.worktreeCount()).toBe(2);
  });

  test("that sees the system's packages is replaced by one that sees them too", async () => {
    const { box, prefix } = python((box) => join(box.root, "env"));
    box.sh(`python3 -m venv --without-pip --system-site-packages ${prefix}`);
    const path = (await box.coppice("start", "a")).stdout.trim();
    expect(box.sh("cat env/pyvenv.cfg", path)).toContain("include-system-site-packages = true");
  });

  test("that has pip never leaves a pip install to the system's", async () => {
    const { box, prefix } = python((box) => join(box.root, "env"));
    const path = (await box.coppice("start", "a")).stdout.trim();
    script(join(prefix, "bin/pip"), "exit 1");
    box.configure('setup = "pip install --help >/dev/null && command -v pip >used"');
    await box.coppice("start", "a");
    expect(box.sh("cat used", path)).toBe(`${path}/env/bin/pip\n`);
  });

  test.each([".", "env"])("at %s never costs the worktree a tracked ignore file", async (place) => {
    const box = new SetupSandbox();
    box.add({ [join(place, ".gitignore")]: "/bin\n/lib*\n/include\n/pyvenv.cfg\n", ".coppice.toml": 'setup = "true"' });
    const VIRTUAL_ENV = join(box.root, place);
    box.sh(`python3 -m venv --without-pip ${VIRTUAL_ENV} && git checkout -q .`);
    const path = (await box.spawn(["start", "a"], { env: { VIRTUAL_ENV } }).done).stdout.trim();
    expect(box.sh("touch new.py && git status --porcelain", path)).toBe("?? new.py\n");
  });

  test("of conda stays on PATH, but its programs import the worktree's code", async () => {
    const { box, prefix, imported } = python((box) => join(box.dir, "conda/envs/app"));
    box.env = { ...box.env, VIRTUAL_ENV: "", CONDA_PREFIX: prefix, CONDA_DEFAULT_ENV: "app" };
    script(join(prefix, "bin/where"), `exec ${prefix}/bin/python -c "import answer; print(answer.__file__)"`);
    const path = (await box.coppice("start", "a")).stdout.trim();
    expect((await box.coppice("exec", "a", "--", "where")).stdout).toBe(`${path}/src/answer.py\n`);
    expect(imported()).toBe(`${box.root}/src`);
  });

  test("that has nothing to do with the project is left active", async () => {
    const box = new SetupSandbox();
    const VIRTUAL_ENV = join(box.dir, "tools");
    box.sh(`python3 -m venv --without-pip ${VIRTUAL_ENV}`);
    const env = { VIRTUAL_ENV, PATH: `${VIRTUAL_ENV}/bin:${box.env.PATH}` };
    expect((await variablesIn(box, env)).seen).toMatchObject(env);
  });
});

describe("a tool that searches upward stops at the worktree", () => {
  /** The main checkout gains `newer` after the branch `older` was made. */
  async function startOlder(box, newer) {
    box.git("branch", "older");
    box.add(newer);
    const result = await box.coppice("start", "older", "--json");
    expect(result.json().setup?.status, result.all).not.toBe("failed");
    return result.json().path;
  }

  test.runIf(installed("pnpm"))("pnpm", async () => {
    const box = new SetupSandbox();
    box.add({ "package.json": { name: "app", dependencies: { dep: box.pack("dep") } } });
    box.lock("pnpm install --lockfile-only --offline");
    const path = await startOlder(box, { "pnpm-workspace.yaml": 'packages: ["packages/*"]\n' });
    expect(fs.existsSync(join(path, "node_modules/dep"))).toBe(true);
    expect(fs.existsSync(join(box.root, "node_modules"))).toBe(false);
  });

  test("npm", async () => {
    const box = new SetupSandbox();
    const path = await startOlder(box, { "package.json": { name: "app" } });
    expect((await box.coppice("exec", "older", "--", "npm", "prefix")).stdout).toBe(`${path}\n`);
  });

  test.runIf(installed("go"))("Go", async () => {
    const box = new SetupSandbox();
    box.add({ "go.mod": "module app\n\ngo 1.20\n", "app.go": "package app\n" });
    const path = await startOlder(box, { "go.work": "go 1.20\n\nuse .\n" });
    expect((await box.coppice("exec", "older", "--", "go", "list", "-m", "-f", "{{.Dir}}")).stdout).toBe(`${path}\n`);
  });

  test.runIf(installed("cargo"))("Cargo", async () => {
    const box = new SetupSandbox();
    box.env.RUSTUP_HOME ??= join(userInfo().homedir, ".rustup");
    box.add({ "Cargo.toml": '[package]\nname = "app"\nversion = "0.1.0"\n', "src/lib.rs": "" });
    const path = await startOlder(box, { "Cargo.toml": "[workspace]\nmembers = []\n" });
    expect(fs.existsSync(join(path, "target"))).toBe(true);
  });
});

import { readlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { there } from "../../support/library.js";
import { read, write } from "../../support/sandbox.js";
import { initIn, packageJson, projectWith } from "./support.js";

const BRANCH = "fix/it's;$(id)";

const WORKTRUNK = `
[post-start]
server = "node app.js --port {{ branch | hash_port }}"
second = "echo second >>order.db"

[pre-start]
first = "cd api && echo '{{ branch }}' >../order.db # in api"
copy = "wt step copy-ignored && echo {{ branch | hash_port }} >port.db"
sync = "{% if upstream %}git pull{% endif %}"

[[pre-merge]]
lint = "true"
[[pre-merge]]
test = "test -f lines.txt"

[post-remove]
tell = "pwd >removed.db; false"
clear = "rm -rf {{ worktree_path }}"

[aliases]
go = "true"
`;

const WORKMUX = `
worktree_dir: ../{project} trees
window_prefix: wm-
files:
  copy: [api/.env, lines.txt]
  symlink: [.env, node_modules, missing.db, "api/*.db"]
post_create:
  - <global>
  - '[[ -d api ]] && printf %s $WM_WORKTREE_PATH >path.db'
  - sh api/setup.sh
pre_merge:
pre_remove: [true]
panes:
  - command: <agent>
  - command: make dev
`;

const WTP = `
version: 1.0
defaults: { base_dir: .git/worktrees }
hooks:
  post_create:
    - { type: copy, from: api/.env }
    - { type: copy, from: lines.txt, to: scratch/a b.txt }
    - type: command
      command: |
        echo "$WORD $GIT_WTP_REPO_ROOT" >said.db
        true
      work_dir: api
      env: { WORD: it's $HOME }
    - { type: command, command: "false" }
    - { type: command, command: touch late.db }
`;

const GTR = `
[copy]
  include = **/.env
  exclude = secret/*
[hooks]
  postCreate = false
  postCreate = "echo $BRANCH >>order.db"
  postCd = source vars.sh
[defaults]
  ai = claude
`;

const FILES = { ".config/wt.toml": WORKTRUNK, ".workmux.yaml": WORKMUX, ".wtp.yml": WTP, ".gtrconfig": GTR };
const API = { "api/setup.sh": 'echo "$WM_PROJECT_ROOT" >root.db', "api/.env": "A=1\n", ".env": "B=2\n" };

test("worktrunk's hooks run in their order, with a port, and what is left out is named", async () => {
  const box = projectWith({ ...API, ".config/wt.toml": WORKTRUNK });
  const { config, left, text } = await initIn(box);
  expect(config).toMatchObject({ env: { WT_PORT: "{port}" }, verify: "true && test -f lines.txt" });
  expect(Object.keys(config.services)).toEqual(["server"]);
  for (const name of ["pre-start.sync", "copy-ignored", "post-remove.clear", "aliases"]) {
    expect(left).toContain(name);
    expect(text).toContain(name);
  }
  const { path } = await box.start(BRANCH);
  expect(read(join(path, "order.db"))).toBe(`${BRANCH}\nsecond\n`);
  expect(read(join(path, "port.db"))).toMatch(/^\d{5}\n$/);
  await box.remove(path);
  expect([there(path), read(join(box.root, "removed.db"))]).toEqual([false, `${box.root}\n`]);
});

test("workmux's files are copied and linked, and its hooks get bash and their variables", async () => {
  const box = projectWith({ ...API, "api/shared.db": "", ".workmux.yaml": WORKMUX });
  const { config, left } = await initIn(box);
  expect(config).toMatchObject({ dir: "../repo trees", include: ["api/.env"], services: { web: "make dev" } });
  for (const name of ["window_prefix", "<global>", "<agent>", "node_modules", "lines.txt"])
    expect(left).toContain(name);
  const { path, setup } = await box.start(BRANCH);
  expect(setup.status).toBe("ok");
  expect(["path.db", "root.db", "api/.env"].map((name) => read(join(path, name)))).toEqual([
    path,
    `${box.root}\n`,
    "A=1\n",
  ]);
  for (const name of [".env", "api/shared.db"]) expect(readlinkSync(join(path, name))).toBe(join(box.root, name));
  expect(there(join(path, "missing.db"))).toBe(false);
});

test("wtp's hooks keep their directory and variables, and stop at a failure", async () => {
  const box = projectWith({ ...API, ".wtp.yml": WTP });
  const { config, left } = await initIn(box);
  expect([config.dir, config.include]).toEqual([undefined, ["api/.env", ".env"]]);
  expect(left).toContain(".git/worktrees");
  const { path, setup } = await box.start("feature");
  expect(read(join(path, "api/said.db"))).toBe(`it's $HOME ${box.root}\n`);
  expect([setup.status, there(join(path, "scratch/a b.txt")), there(join(path, "late.db"))]).toEqual([
    "failed",
    true,
    false,
  ]);
});

test("gtr's hooks all run, those of git's config first, and its excluded files are not copied", async () => {
  const box = projectWith({ ...API, "secret/.env": "C=3\n", ".gtrconfig": GTR });
  box.git("config", "gtr.hook.postCreate", "echo mine >order.db");
  box.git("config", "gtr.ai.default", "codex");
  const { config, left } = await initIn(box);
  expect(config).toMatchObject({ include: [".env", "api/.env"], run: { agent: "codex" } });
  expect(left).toContain("hooks.postcd");
  expect(box.events.map(({ message }) => message).join()).toContain("your own git config");
  const { path, setup } = await box.start(BRANCH);
  expect([setup.status, read(join(path, "order.db"))]).toEqual(["failed", `mine\n${BRANCH}\n`]);
});

test.each([
  ["touch a", "npm ci --no-audit --no-fund && touch a"],
  ["sh install.sh", "sh install.sh"],
])("the detected install is kept only if %j does not install", async (command, setup) => {
  const files = { "package.json": "{}", "package-lock.json": "{}", "install.sh": "npm install" };
  const { config } = await initIn(projectWith({ ...files, ".config/wt.toml": `pre-start = "${command}"` }));
  expect(config.setup).toBe(setup);
});

test("a pane's dev server gets the worktree's port", async () => {
  const files = {
    "package.json": packageJson({ dev: "vite" }),
    ".workmux.yaml": "panes: [{name: ui, command: npm run dev}]",
  };
  const { config } = await initIn(projectWith(files));
  expect([config.env, config.services]).toEqual([
    { PORT: "{port}" },
    { ui: 'npm run dev -- --port "$PORT" --strictPort' },
  ]);
});

test("several tools give one config, however their files were saved", async () => {
  const { text, config, left } = await initIn(projectWith({ ...API, ...FILES }));
  expect(config.setup).toContain("echo second");
  expect(config.setup).not.toContain("late.db");
  expect(left).toContain("late.db");
  expect(config).toMatchObject({ dir: "../repo trees", run: { agent: "claude" } });
  const fromWindows = Object.entries(FILES).map(([name, content]) => [
    name,
    `\uFEFF\n${content}\n`.replaceAll("\n", "\r\n"),
  ]);
  expect((await initIn(projectWith({ ...API, ...Object.fromEntries(fromWindows) }))).text).toBe(text);
});

test.each([
  [".config/wt.toml", "\n[pre-start", /wt\.toml:2: /],
  [".config/wt.toml", "pre-start = 3", /"pre-start" must be a command/],
  [".workmux.yaml", "post_create: [a", /\.workmux\.yaml: .*line 1/],
  [".workmux.yaml", "post_create: make", /"post_create" must be a list/],
  [".wtp.yml", "hooks: {post_create: [{type: move}]}", /must be copy, symlink or command/],
  [".wtp.yml", Buffer.from("version: 1", "utf16le"), /UTF-8/],
  [".gtrconfig", "[copy]\n= a\n", /\.gtrconfig:2: /],
])("a broken %s is refused with the cause", async (name, content, cause) => {
  const box = projectWith({ [name]: content });
  await expect(initIn(box)).rejects.toMatchObject({ code: "bad-config", message: expect.stringMatching(cause) });
  expect(there(join(box.root, ".coppice.toml"))).toBe(false);
});

test("an existing config stays, and the lines that it lacks are shown", async () => {
  const file = 'pre-start = "touch a"\npre-merge = "true"\n"odd\\u001b[2J" = 1';
  const box = projectWith({ ".config/wt.toml": file, ".coppice.toml": 'verify = "true"\n' });
  const { stdout } = await box.coppice("init");
  expect(stdout).toMatch(/left as it is.*\nsetup = "touch a"\n\nNot carried:.*odd\[2J/s);
  expect(stdout).not.toContain("verify");
  expect(read(join(box.root, ".coppice.toml"))).toBe('verify = "true"\n');
});

test("start points at the other tool's file once, and not after init", async () => {
  const hints = (box) => box.events.filter(({ hint }) => hint?.endsWith("coppice init")).map(({ message }) => message);
  const [box, moved] = [1, 2].map(() => projectWith({ ".workmux.yaml": "files: {copy: [.env]}" }));
  await box.start("one");
  await box.start("two");
  expect(hints(box)).toEqual([expect.stringContaining(".workmux.yaml")]);
  await initIn(moved);
  write(join(moved.root, ".env"), "");
  await moved.start("one");
  expect(hints(moved)).toEqual([]);
});

test("beside an existing config, a broken file is only warned of", async () => {
  const box = projectWith({ ".workmux.yaml": "post_create: [a", ".coppice.toml": "" });
  expect(await initIn(box)).toMatchObject({ action: "unchanged", moved: null });
  expect(box.said("warning")).toContain(".workmux.yaml");
});

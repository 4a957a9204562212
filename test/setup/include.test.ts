import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gitIn, installed, read, script, write } from "../support/sandbox.js";
import { SetupSandbox } from "./support.js";

async function start(box, ...flags) {
  const result = await box.coppice("start", "a", "--json", ...flags);
  const { path, setup } = result.json();
  return { path, setup, stderr: result.stderr, at: (name) => join(path, name) };
}

test("an included directory keeps its links, and none leads into the main checkout", async () => {
  const box = new SetupSandbox();
  box.add({ ".worktreeinclude": "scratch/\r\n" });
  write(join(box.root, "scratch/real/file"), "1");
  write(join(box.dir, "outside/file"), "2");
  const links = {
    near: ["real/file", "real/file"],
    absolute: [join(box.root, "scratch/real"), "real"],
    tracked: [join(box.root, "lines.txt"), "../lines.txt"],
    dangling: ["later", "later"],
    out: ["../../outside", join(box.dir, "outside")],
  };
  for (const [name, [target]] of Object.entries(links)) fs.symlinkSync(target, join(box.root, "scratch", name));
  script(join(box.root, "scratch/tool"), `echo ${box.root}/lines.txt`);
  const { at } = await start(box);
  for (const [name, [, target]] of Object.entries(links)) expect(fs.readlinkSync(at(`scratch/${name}`))).toBe(target);
  expect(box.sh(at("scratch/tool")).trim()).toBe(at("lines.txt"));
  await box.coppice("remove", "a");
  await box.coppice("restore", "a");
  for (const [name, [, target]] of Object.entries(links)) expect(fs.readlinkSync(at(`scratch/${name}`))).toBe(target);
});

test("a link that is included by itself brings the content that the worktree lacks", async () => {
  const box = new SetupSandbox();
  box.add({ ".worktreeinclude": "/data.db\n" });
  fs.symlinkSync(write(join(box.dir, "secrets"), "A=1"), join(box.root, ".env"));
  write(join(box.root, "scratch/rows"), "3");
  fs.symlinkSync("scratch", join(box.root, "data.db"));
  const { at } = await start(box);
  expect([fs.lstatSync(at(".env")).isFile(), read(at(".env")), read(at("data.db/rows"))]).toEqual([true, "A=1", "3"]);
});

test("worktrees and repositories under an included directory stay behind", async () => {
  const box = new SetupSandbox();
  box.add({ ".gitignore": ".claude/\n", ".coppice.toml": 'include = [".claude"]\n' });
  write(join(box.root, ".claude/settings.local.json"), "{}");
  box.worktree("whole");
  fs.rmSync(join(box.worktree("unlinked", join(box.root, ".claude/elsewhere")), ".git"));
  write(join(box.worktreesDir, "leftover/file"), "");
  box.git("clone", "-q", box.origin, ".claude/clone");
  box.git("clone", "-q", "--bare", box.origin, ".claude/bare.git");
  expect(fs.readdirSync((await start(box)).at(".claude"))).toEqual(["settings.local.json"]);
});

test.runIf(installed("python3"))("an included virtualenv becomes the worktree's own", async () => {
  const box = new SetupSandbox();
  box.add({ ".gitignore": ".venv\n__pycache__\n", ".worktreeinclude": ".venv\n", "src/app.py": "" });
  box.sh("python3 -m venv --without-pip .venv && cd .venv/lib/*/site-packages && echo $T/repo/src > app.pth");
  const program = `#!${box.root}/.venv/bin/python\nimport app, sys\nprint(sys.prefix, app.__file__)\n`;
  write(join(box.root, ".venv/bin/where"), program, 0o755);
  const { path, at } = await start(box);
  expect(box.sh(". .venv/bin/activate && where", path)).toBe(`${at(".venv")} ${at("src/app.py")}\n`);
});

const LINKS_ENV = 'ln -s "$CONDUCTOR_ROOT_PATH/.env" .env';

test.each([
  ["outright", { "conductor.json": { scripts: { setup: LINKS_ENV } } }],
  [
    "in a loop, in a script that package.json runs",
    {
      "conductor.json": { scripts: { setup: "npm run --silent prepare-it && npm run link-it" } },
      "package.json": { scripts: { "prepare-it": "true", "link-it": "sh link.sh" } },
      "link.sh": 'for file in "$CONDUCTOR_ROOT_PATH"/.en*v; do ln -s "$file" .; done',
    },
  ],
  [
    "from where Cursor's script lies",
    {
      ".cursor/worktrees.json": { "setup-worktree": "setup.sh" },
      ".cursor/setup.sh": 'cd "$(dirname "$0")/.." && ln -s "$ROOT_WORKTREE_PATH/.env" .env',
    },
  ],
])("another tool's script may link an included file %s, again and again", async (_, files) => {
  const box = new SetupSandbox();
  box.add({ ...files, "Gemfile.lock": "", ".gitignore": ".env*\n" });
  write(join(box.root, ".env"), "A=1");
  write(join(box.root, ".env.local"), "B=2");
  expect(read((await start(box, "--no-setup")).at(".env"))).toBe("A=1");
  for (const change of ["1", "2"]) {
    const { setup, at } = await start(box);
    expect([setup.status, fs.readlinkSync(at(".env"))]).toEqual(["ok", join(box.root, ".env")]);
    expect(read(at(".env.local"))).toBe("B=2");
    write(at("Gemfile.lock"), change);
  }
});

test("a directory that Cursor's script copies is not there first", async () => {
  const box = new SetupSandbox();
  const commands = ['cp -R "$ROOT_WORKTREE_PATH/scratch" scratch'];
  box.add({ ".cursor/worktrees.json": { "setup-worktree": commands }, ".worktreeinclude": "scratch\n" });
  write(join(box.root, "scratch/key"), "");
  const { setup, at } = await start(box);
  expect([setup.status, fs.readdirSync(at("scratch"))]).toEqual(["ok", ["key"]]);
});

test("Conductor's script gets its variables under [env], its files and its .context", async () => {
  const box = new SetupSandbox();
  const setup = '. ./.env && echo "$A $SHARED $MINE $DB $CONDUCTOR_IS_LOCAL $(cat seed.db)" > .context/seen';
  const settings = `file_include_globs = "seed.db"\n[scripts]\nsetup = '${setup}'\n`;
  box.add({
    ".conductor/settings.toml": `${settings}[environment_variables]\nSHARED = "s"\nMINE = "no"\nDB = "shared"\n`,
    ".coppice.toml": '[env]\nDB = "own"\n',
    ".conductor/settings.local.toml": '[environment_variables.local]\nMINE = "m"\n',
  });
  write(join(box.root, ".env"), "A=a");
  write(join(box.root, "seed.db"), "rows");
  const { path, at } = await start(box);
  expect([read(at(".context/seen")), gitIn(path, "status", "--porcelain")]).toEqual(["a s m own 1 rows\n", ""]);
});

import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { read, Sandbox, write } from "../support/sandbox.js";

const FILE = "node_modules/dep/index.js";
// The installs do not spell out a file's path, since a file that a setup script names is kept by another rule.
const INSTALL = `p=node_modules/dep; mkdir -p $p; echo '{"version":"1.0.0"}' >$p/package.json; echo installed >$p/index.js`;

/** A worktree with an edit to `file`. `again` changes the setup command, which makes the next start run it. */
async function edited(install = INSTALL, file = FILE) {
  const box = new Sandbox();
  box.commit(".gitignore", "node_modules/\nenv/\n");
  box.git("push", "-q");
  const again = (setup: string) => {
    box.configure(`setup = ${JSON.stringify(setup)}`);
    return box.coppice("start", "a");
  };
  const path = (await again(install)).stdout.trim();
  return { box, again, file: write(join(path, file), "my fix\n") };
}

test("an edit outlasts an install that fails after deleting the packages", async () => {
  const { again, file } = await edited();
  expect((await again("rm -r node_modules; false")).stderr).toContain("go back when setup succeeds");
  expect(existsSync(file)).toBe(false);
  expect((await again(INSTALL)).stderr).not.toContain("warning");
  expect(read(file)).toBe("my fix\n");
});

test("an edit outlasts a kill during the install", async () => {
  const { again, file } = await edited();
  await again("rm -r node_modules; kill -9 $PPID");
  await again(INSTALL);
  expect(read(file)).toBe("my fix\n");
});

test("a file that is edited further after a kill keeps the newer edit", async () => {
  const { again, file } = await edited();
  await again("kill -9 $PPID");
  write(file, "newer fix\n");
  await again(`rm -r node_modules; ${INSTALL}`);
  expect(read(file)).toBe("newer fix\n");
});

test("a waiting edit does not go into another version", async () => {
  const { again, file } = await edited();
  await again("rm -r node_modules; false");
  expect((await again(INSTALL.replace("1.0.0", "2.0.0"))).stderr).toContain("their packages have changed");
  expect(read(file)).toBe("installed\n");
});

test("a setup that leaves a package alone finds all of its files", async () => {
  const { again, file } = await edited();
  expect((await again("grep -r fix node_modules")).stderr).toContain("Setup done");
  expect(read(file)).toBe("my fix\n");
});

const SITE = "env/lib/python3/site-packages";
const pip = (name: string, version: string): string =>
  `s=${SITE}; p=$s/${name}; rm -rf $p*; mkdir -p $p $p-${version}.dist-info; touch env/pyvenv.cfg
  echo installed >$p/a.py; echo ${name}/a.py,, >$p-${version}.dist-info/RECORD`;

test("a Python edit stays until its own distribution changes, whatever the virtualenv is called", async () => {
  const { again, file } = await edited(pip("dep", "1"), `${SITE}/dep/a.py`);
  await again(`${pip("dep", "1")}; ${pip("other", "1")}`);
  expect(read(file)).toBe("my fix\n");
  expect((await again(pip("dep", "2"))).stderr).toContain("their packages have changed");
  expect(read(file)).toBe("installed\n");
});

test("a removal saves an edit in a virtualenv that is not called .venv", async () => {
  const { box, file } = await edited(pip("dep", "1"), `${SITE}/dep/a.py`);
  await box.coppice("remove", "a");
  expect(existsSync(file)).toBe(false);
  await box.coppice("restore");
  expect(read(file)).toBe("my fix\n");
});

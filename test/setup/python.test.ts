import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { gitIn, installed, read, write } from "../support/sandbox.js";
import { SetupSandbox } from "./support.js";

/** A build backend that makes the editable wheel of a project with a `dev` extra, so that nothing is downloaded. */
const BACKEND = `import os, zipfile
def build_editable(directory, config_settings=None, metadata_directory=None):
    name = "app-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(directory, name), "w") as wheel:
        wheel.writestr("app.pth", os.getcwd())
        wheel.writestr("app-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: app\\nVersion: 1\\nProvides-Extra: dev\\nRequires-Dist: pytest; extra == 'dev'\\n")
        wheel.writestr("app-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr("app-1.dist-info/RECORD", "")
    return name
build_wheel = build_editable
`;
const WHEEL = "wheels/pytest-1.0-py3-none-any.whl";

/** A project that keeps a wheel named pytest, whose program notes the virtualenv that it ran in. */
function project(pyproject) {
  const box = new SetupSandbox();
  const info = join(box.dir, "wheel/pytest-1.0.dist-info");
  const program = "def main(): open(os.environ['T'] + '/tested', 'w').write(sys.prefix)";
  write(join(info, "../pytest.py"), `import os, sys\n${program}\nif __name__ == '__main__': main()\n`);
  write(join(info, "METADATA"), "Metadata-Version: 2.1\nName: pytest\nVersion: 1.0\n");
  write(join(info, "WHEEL"), "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n");
  write(join(info, "entry_points.txt"), "[console_scripts]\npytest = pytest:main\n");
  write(join(info, "RECORD"), "");
  fs.mkdirSync(join(box.root, "wheels"));
  box.sh(`python3 -m zipfile -c "${join(box.root, WHEEL)}" *`, join(info, ".."));
  const offline = { UV_OFFLINE: "1", PIP_NO_INDEX: "1", PIP_FIND_LINKS: "wheels", PYTHONDONTWRITEBYTECODE: "1" };
  for (const [name, value] of Object.entries(offline)) vi.stubEnv(name, value);
  box.env = { ...process.env };
  box.add({ "pyproject.toml": pyproject, "backend.py": BACKEND, "app.py": "" });
  return box;
}

async function expectTestsToRun(box, env = {}) {
  const result = await box.spawn(["start", "a", "--baseline", "--json"], { env }).done;
  const { path, setup, baseline } = result.json();
  expect([setup.status, baseline.status], setup.log ? read(setup.log) : result.all).toEqual(["ok", "passed"]);
  expect([read(join(box.dir, "tested")), gitIn(path, "status", "--porcelain")]).toEqual([join(path, ".venv"), ""]);
}

const PROJECT = '[project]\nname = "app"\nversion = "1"\n';
const HOLDERS = [
  ["a dev extra", '[project.optional-dependencies]\ndev = ["pytest"]\n'],
  ["a group", '[dependency-groups]\ntest = [{ include-group = "runner" }]\nrunner = ["pytest >=1"]\n'],
];

// Debian's python3 can lack the venv module, so these run only where the other Python tools are.
describe.runIf(installed("python3", "uv"))("test tools are installed", () => {
  test.each(HOLDERS)("by uv from %s", async (_, holder) => {
    const box = project(`${PROJECT}${holder}[tool.uv.sources]\npytest = { path = "${WHEEL}" }\n`);
    box.lock("uv lock");
    await expectTestsToRun(box);
  });

  test.each(HOLDERS)("by pip from %s", async (_, holder) => {
    const build = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n';
    await expectTestsToRun(project(`${PROJECT}${holder}${build}`));
  });
});

describe.runIf(installed("python3", "poetry"))("Poetry installs into the worktree", () => {
  const head = `[tool.poetry]\nname = "app"\nversion = "1"\ndescription = ""\nauthors = []\n[tool.poetry.dependencies]\npython = "^3.8"\n`;
  const group = (name) => `[tool.poetry.group.${name}.dependencies]\npytest = { path = "${WHEEL}" }\n`;

  test.each([
    ["an optional group", `[tool.poetry.group.test]\noptional = true\n${group("test")}`],
    ["an extra", `pytest = { path = "${WHEEL}", optional = true }\n[tool.poetry.extras]\ndev = ["pytest"]\n`],
  ])("with the test tools of %s", async (_, holder) => {
    const box = project(head + holder);
    box.lock("poetry lock");
    await expectTestsToRun(box);
  });

  test("and not into the active virtualenv, and leaves no lockfile", async () => {
    const box = project(head + group("dev"));
    const active = join(box.dir, "active");
    box.sh(`python3 -m venv --without-pip ${active}`);
    await expectTestsToRun(box, { VIRTUAL_ENV: active, PATH: `${active}/bin:${box.env.PATH}` });
    expect(box.sh(`ls ${active}/lib/*/site-packages`)).toBe("");
  });
});

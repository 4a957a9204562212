import { join } from "node:path";
import { expect, test } from "vitest";
import { detectSetup, detectTests } from "../../src/setup/install/detect.js";
import { tempDir, write } from "../support/sandbox.js";

function directoryWith(files) {
  const directory = tempDir();
  for (const [name, content] of Object.entries(files)) write(join(directory, name), content);
  return directory;
}

const manifest = { "package.json": "{}" };
const locks = { "package-lock.json": "", "yarn.lock": "", "pnpm-lock.yaml": "" };

test.each([
  [{ "README.md": "" }, []],
  [{ "pyproject.toml": "[tool.ruff]\n" }, []],
  [manifest, ["npm install --no-package-lock --no-audit --no-fund"]],
  [{ "package.json": "{broken", "package-lock.json": "" }, ["npm ci --no-audit --no-fund"]],
  [{ ...manifest, ...locks }, ["pnpm install --frozen-lockfile"]],
  [{ "package.json": '\ufeff{"packageManager":"yarn@1.22.22"}\r\n', ...locks }, ["yarn install --frozen-lockfile"]],
  [{ "package.json": '{"packageManager":"yarn@4.1.0"}', ...locks }, ["yarn install --immutable"]],
  [{ "package.json": '{"packageManager":"bun@1.2.0"}', ...locks }, ["bun install --no-save"]],
  [{ ...manifest, "yarn.lock": "# x\r\n__metadata:\r\n" }, ["yarn install --immutable"]],
  [{ "uv.lock": "", "requirements.txt": "" }, ["uv sync --frozen"]],
  [{ "pyproject.toml": "[project]\r\n" }, ["python3 -m venv .venv && .venv/bin/python -m pip install -e ."]],
  [
    { ...manifest, "bun.lockb": "", "Cargo.toml": "", "Cargo.lock": "", Gemfile: "", "go.mod": "" },
    ["bun install --frozen-lockfile", "cargo build --locked", "bundle install", "go mod download"],
  ],
])("setup for %j", (files, commands) => {
  expect(detectSetup(directoryWith(files)).map((install) => install.command)).toEqual(commands);
});

test.each([
  [manifest, undefined],
  [{ "package.json": '{"scripts":{"test":"echo \\"Error: no test specified\\" && exit 1"}}' }, undefined],
  [{ "package.json": '{"scripts":{"test":"x"}}' }, "npm test"],
  [{ "package.json": '{"scripts":{"test":"x"}}', "bun.lock": "", "go.mod": "" }, "bun run test && go test ./..."],
  [{ "package.json": '{"scripts":{"test":"vitest"}}' }, "CI=true npm test"],
  [{ "package.json": '{"scripts":{"test":"vitest run"}}' }, "npm test"],
  [{ "Cargo.toml": "" }, "cargo test"],
  [{ "requirements.txt": "pytest\n" }, ".venv/bin/python -m pytest"],
  [{ "uv.lock": "", "tests/test_a.py": "" }, "uv run --frozen pytest"],
  [{ "pytest.ini": "" }, "python3 -m pytest"],
  [{ Gemfile: "", ".rspec": "" }, "bundle exec rspec"],
])("tests for %j", (files, command) => {
  expect(detectTests(directoryWith(files))).toBe(command);
});

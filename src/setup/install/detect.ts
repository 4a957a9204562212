import { join } from "node:path";
import { exists, listDirectory, readText } from "../../base/files.js";
import type { Checkout, Install, NodeTool } from "./install.js";
import { readPackageJson } from "./package-json.js";
import { python, REQUIREMENTS_FILES, uvTestFlags } from "./python.js";

/** Test runners that can wait for changes instead of exiting, unless `CI` is set. */
const MAY_WATCH = /\b(vitest(?! +(run\b|--run\b))|(react-scripts|craco) test)\b/;

/** With several lockfiles, the first one here wins. npm's are last: a stray `npm install` often leaves a second. */
export const NODE_LOCKFILES: ReadonlyMap<string, NodeTool> = new Map([
  ["pnpm-lock.yaml", "pnpm"],
  ["bun.lock", "bun"],
  ["bun.lockb", "bun"],
  ["yarn.lock", "yarn"],
  ["npm-shrinkwrap.json", "npm"],
  ["package-lock.json", "npm"],
]);

function openCheckout(directory: string): Checkout {
  const names = new Set(listDirectory(directory));
  return {
    directory,
    has: (name) => names.has(name),
    text: (name) => (names.has(name) && readText(join(directory, name))) || "",
  };
}

function node({ directory, has, text }: Checkout): Install | undefined {
  if (!has("package.json")) return undefined;
  const { packageManager } = readPackageJson(join(directory, "package.json"));
  const [, named, major] = /^(pnpm|yarn|bun|npm)@(\d*)/.exec(String(packageManager)) ?? [];
  const [lockfile, lockfileTool] =
    [...NODE_LOCKFILES].find(([name, tool]) => has(name) && tool === (named ?? tool)) ?? [];
  const tool = (named as NodeTool | undefined) ?? lockfileTool ?? (has("pnpm-workspace.yaml") ? "pnpm" : "npm");
  if (tool === "npm") {
    return { tool, lockfile, command: `npm ${lockfile ? "ci" : "install --no-package-lock"} --no-audit --no-fund` };
  }
  if (tool === "yarn" && (Number(major) > 1 || /^__metadata:/m.test(text("yarn.lock")))) {
    if (lockfile) return { tool, lockfile, command: "yarn install --immutable" };
    return { tool, command: "yarn install --no-immutable", strayLockfile: "yarn.lock" };
  }
  const unlocked = tool === "bun" ? "--no-save" : "--no-lockfile";
  // pnpm asks before it replaces a node_modules, and fails if there is no terminal to ask on.
  const env = tool === "pnpm" ? { npm_config_confirm_modules_purge: "false" } : {};
  return { tool, lockfile, env, command: `${tool} install ${lockfile ? "--frozen-lockfile" : unlocked}` };
}

function cargo({ has }: Checkout): Install | undefined {
  if (!has("Cargo.toml")) return undefined;
  if (has("Cargo.lock")) return { tool: "cargo", command: "cargo build --locked", lockfile: "Cargo.lock" };
  return { tool: "cargo", command: "cargo build", strayLockfile: "Cargo.lock" };
}

function bundler({ has }: Checkout): Install | undefined {
  if (!has("Gemfile")) return undefined;
  // `--frozen` would refuse a lockfile made on another platform. Without it bundler may edit that.
  const install = { tool: "bundler", command: "bundle install", env: { BUNDLE_GEMFILE: undefined } } as const;
  return has("Gemfile.lock") ? { ...install, lockfile: "Gemfile.lock" } : { ...install, strayLockfile: "Gemfile.lock" };
}

function go({ has }: Checkout): Install | undefined {
  if (!has("go.mod") && !has("go.work")) return undefined;
  const install = { tool: "go", command: "go mod download" } as const;
  return has("go.sum") ? { ...install, lockfile: "go.sum" } : { ...install, strayLockfile: "go.sum" };
}

/** One install for each ecosystem at the top of a checkout. */
export function detectSetup(directory: string): Install[] {
  const checkout = openCheckout(directory);
  return [node, cargo, python, bundler, go].flatMap((detect) => detect(checkout) ?? []);
}

function testsOf({ tool }: Install, { directory, has, text }: Checkout): string | undefined {
  if (tool === "cargo") return "cargo test";
  if (tool === "go") return "go test ./...";
  if (tool === "bundler") return has(".rspec") || has("spec") ? "bundle exec rspec" : undefined;
  if (tool === "uv" || tool === "poetry" || tool === "pip") {
    if (!usesPytest({ directory, has, text })) return undefined;
    return tool === "uv"
      ? `uv run${has("uv.lock") ? " --frozen" : ""}${uvTestFlags({ directory, has, text })} pytest`
      : ".venv/bin/python -m pytest";
  }
  const script = readPackageJson(join(directory, "package.json")).scripts?.test;
  if (typeof script !== "string" || script.includes("no test specified")) return undefined;
  // `bun test` is bun's own runner, not the script.
  const command = tool === "bun" ? "bun run test" : `${tool} test`;
  return MAY_WATCH.test(script) ? `CI=true ${command}` : command;
}

function usesPytest({ directory, has, text }: Checkout): boolean {
  const settings = ["pyproject.toml", "setup.cfg", "setup.py", "tox.ini", ...REQUIREMENTS_FILES];
  const hasTests = (name: string): boolean =>
    exists(join(directory, name)) && listDirectory(join(directory, name)).some((file) => /^test_.*\.py$/.test(file));
  return (
    ["pytest.ini", "conftest.py"].some(has) ||
    settings.some((name) => text(name).includes("pytest")) ||
    [".", "tests", "test"].some(hasTests)
  );
}

/** The command line that runs the project's usual tests, in every ecosystem that has some. */
export function detectTests(directory: string): string | undefined {
  const checkout = openCheckout(directory);
  const commands = detectSetup(directory).flatMap((install) => testsOf(install, checkout) ?? []);
  return commands.join(" && ") || (usesPytest(checkout) ? "python3 -m pytest" : undefined);
}

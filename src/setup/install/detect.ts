import { join } from "node:path";
import type { Environment } from "../../base/subprocess.js";
import { exists, findProgram, listDirectory, readText } from "../../base/files.js";
import { readManifest } from "./package-json.js";

export type NodeTool = "pnpm" | "yarn" | "bun" | "npm";
export type Tool = NodeTool | "cargo" | "uv" | "pip" | "bundler" | "go";

/** How one ecosystem's dependencies get into a checkout. */
export interface Install {
  tool: Tool;
  /** A command line for `sh -c`, made of fixed words alone. */
  command: string;
  env?: Environment;
  /** The lockfile it follows. Without one, two installs can differ. */
  lockfile?: string | undefined;
  /** A lockfile that the tool cannot be stopped from writing. */
  strayLockfile?: string;
}

interface Checkout {
  directory: string;
  has(name: string): boolean;
  text(name: string): string;
}

/** In the order that settles a tie: a stray `npm install` is the usual source of a second lockfile. */
export const NODE_LOCKFILES: ReadonlyMap<string, NodeTool> = new Map([
  ["pnpm-lock.yaml", "pnpm"],
  ["bun.lock", "bun"],
  ["bun.lockb", "bun"],
  ["yarn.lock", "yarn"],
  ["npm-shrinkwrap.json", "npm"],
  ["package-lock.json", "npm"],
]);

function open(directory: string): Checkout {
  const names = new Set(listDirectory(directory));
  return {
    directory,
    has: (name) => names.has(name),
    text: (name) => (names.has(name) && readText(join(directory, name))) || "",
  };
}

function node({ directory, has, text }: Checkout): Install | undefined {
  if (!has("package.json")) return undefined;
  const { packageManager } = readManifest(join(directory, "package.json"));
  const [, named, major] = /^(pnpm|yarn|bun|npm)@(\d*)/.exec(String(packageManager)) ?? [];
  const [lockfile, locker] = [...NODE_LOCKFILES].find(([name, tool]) => has(name) && tool === (named ?? tool)) ?? [];
  const tool = (named as NodeTool | undefined) ?? locker ?? (has("pnpm-workspace.yaml") ? "pnpm" : "npm");
  if (tool === "npm") {
    return { tool, lockfile, command: `npm ${lockfile ? "ci" : "install --no-package-lock"} --no-audit --no-fund` };
  }
  if (tool === "yarn" && (Number(major) > 1 || /^__metadata:/m.test(text("yarn.lock")))) {
    if (lockfile) return { tool, lockfile, command: "yarn install --immutable" };
    return { tool, command: "yarn install --no-immutable", strayLockfile: "yarn.lock" };
  }
  const unlocked = tool === "bun" ? "--no-save" : "--no-lockfile";
  // Without a terminal, pnpm gives up where it would ask before replacing a node_modules.
  const env = tool === "pnpm" ? { npm_config_confirm_modules_purge: "false" } : {};
  return { tool, lockfile, env, command: `${tool} install ${lockfile ? "--frozen-lockfile" : unlocked}` };
}

function cargo({ has }: Checkout): Install | undefined {
  if (!has("Cargo.toml")) return undefined;
  if (has("Cargo.lock")) return { tool: "cargo", command: "cargo build --locked", lockfile: "Cargo.lock" };
  return { tool: "cargo", command: "cargo build", strayLockfile: "Cargo.lock" };
}

function python({ has, text }: Checkout): Install | undefined {
  // Any of these would send the packages to an environment that other checkouts share.
  const env = {
    VIRTUAL_ENV: undefined,
    UV_PROJECT_ENVIRONMENT: undefined,
    PIP_TARGET: undefined,
    PIP_PREFIX: undefined,
    PIP_USER: "0",
  };
  if (has("uv.lock")) return { tool: "uv", command: "uv sync --frozen", lockfile: "uv.lock", env };
  const pyproject = text("pyproject.toml");
  if (/^\[tool\.uv[.\]]/m.test(pyproject) && findProgram("uv")) {
    return { tool: "uv", command: "uv sync", strayLockfile: "uv.lock", env };
  }
  const wanted = ["requirements.txt", "requirements-dev.txt"].filter(has).map((name) => `-r ${name}`);
  const isPackage = has("setup.py") || /^\[(project|build-system)\]/m.test(pyproject);
  if (isPackage && !has("requirements.txt")) wanted.push("-e .");
  if (wanted.length === 0) return undefined;
  return { tool: "pip", command: `python3 -m venv .venv && .venv/bin/python -m pip install ${wanted.join(" ")}`, env };
}

function bundler({ has }: Checkout): Install | undefined {
  if (!has("Gemfile")) return undefined;
  // Not frozen, which refuses a lockfile made on another platform. Setup undoes what bundler adds to it.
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
  const checkout = open(directory);
  return [node, cargo, python, bundler, go].flatMap((detect) => detect(checkout) ?? []);
}

function testsOf({ tool }: Install, { directory, has, text }: Checkout): string | undefined {
  if (tool === "cargo") return "cargo test";
  if (tool === "go") return "go test ./...";
  if (tool === "bundler") return has(".rspec") || has("spec") ? "bundle exec rspec" : undefined;
  if (tool === "uv" || tool === "pip") {
    if (!usesPytest({ directory, has, text })) return undefined;
    return tool === "uv" ? "uv run --frozen pytest" : ".venv/bin/python -m pytest";
  }
  const script = readManifest(join(directory, "package.json")).scripts?.test;
  if (typeof script !== "string" || script.includes("no test specified")) return undefined;
  // `bun test` is bun's own runner, not the script.
  return tool === "bun" ? "bun run test" : `${tool} test`;
}

function usesPytest({ directory, has, text }: Checkout): boolean {
  const settings = ["pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"];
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
  const checkout = open(directory);
  const commands = detectSetup(directory).flatMap((install) => testsOf(install, checkout) ?? []);
  return commands.join(" && ") || (usesPytest(checkout) ? "python3 -m pytest" : undefined);
}

// Chooses the install for a Python project, with whatever extra or dependency group holds its test tools.

import { parse as parseToml } from "smol-toml";
import { findProgram } from "../../base/files.js";
import { shellWord } from "../../base/text.js";
import type { Checkout, Install } from "./install.js";

export const REQUIREMENTS_FILES: readonly string[] = [
  "requirements.txt",
  ...["dev", "test"].flatMap((use) => [
    `requirements-${use}.txt`,
    `requirements_${use}.txt`,
    `${use}-requirements.txt`,
  ]),
];

const FOR_TESTS = /^(dev|develop|development|test|tests|testing)$/;

type Table = Record<string, unknown>;

const asTable = (value: unknown): Table => (typeof value === "object" && value ? (value as Table) : {});
const tableAt = (top: Table, ...keys: string[]): Table => keys.reduce((table, key) => asTable(table[key]), top);

/** Empty if the file does not parse. The installer then says what is wrong with it. */
function readPyproject({ text }: Checkout): Table {
  try {
    return parseToml(text("pyproject.toml"));
  } catch {
    return {};
  }
}

/** The extras or groups that are named for development or tests, or else the first that lists pytest. */
function forTests(lists: Table): string[] {
  const names = Object.keys(lists).filter((name) => /^\w[\w.-]*$/.test(name));
  const named = names.filter((name) => FOR_TESTS.test(name));
  return named.length > 0 ? named : names.filter((name) => /"pytest\b/.test(JSON.stringify(lists[name]))).slice(0, 1);
}

/** The extras for tests, wherever the project declares them. */
function testExtras({ text }: Checkout, pyproject: Table): string[] {
  const section = /^\[options\.extras_require\]([\s\S]*?)(?=^\[|(?![\s\S]))/m.exec(text("setup.cfg"))?.[1] ?? "";
  const argument = /extras_require\s*=([\s\S]*)/.exec(text("setup.py"))?.[1] ?? "";
  const ofSetuptools = [...section.matchAll(/^(\w+) *=/gm), ...argument.matchAll(/["'](\w+)["']\s*:/g)];
  return forTests({
    ...Object.fromEntries(ofSetuptools.map(([, name]) => [name, []])),
    ...tableAt(pyproject, "tool", "poetry", "extras"),
    ...tableAt(pyproject, "project", "optional-dependencies"),
  });
}

/** The requirements of a dependency group, with those of the groups that it includes. */
function requirementsOf(groups: Table, name: string, seen: readonly string[] = []): string[] {
  const entries = groups[name];
  if (!Array.isArray(entries) || seen.includes(name)) return [];
  return entries.flatMap((entry: unknown) =>
    typeof entry === "string"
      ? entry
      : requirementsOf(groups, String(asTable(entry)["include-group"]), [...seen, name]),
  );
}

/** Any of these would send the packages to an environment that other checkouts share. */
const env = {
  VIRTUAL_ENV: undefined,
  UV_PROJECT_ENVIRONMENT: undefined,
  PIP_TARGET: undefined,
  PIP_PREFIX: undefined,
  PIP_USER: "0",
};

const flags = (flag: string, names: readonly string[]): string => names.map((name) => ` ${flag} ${name}`).join("");

/** What `uv sync` and `uv run` need in order to take in the test tools. */
export function uvTestFlags(checkout: Checkout): string {
  const pyproject = readPyproject(checkout);
  const settings = tableAt(pyproject, "tool", "uv");
  const defaults = settings["default-groups"] ?? ["dev"];
  const groups = forTests(tableAt(pyproject, "dependency-groups")).filter(
    (name) => Array.isArray(defaults) && !defaults.includes(name),
  );
  return flags("--extra", testExtras(checkout, pyproject)) + flags("--group", groups);
}

function poetry(checkout: Checkout, pyproject: Table): Install {
  const settings = tableAt(pyproject, "tool", "poetry", "group");
  const groups = forTests({ ...tableAt(pyproject, "dependency-groups"), ...settings });
  const optional = groups.filter((name) => tableAt(settings, name).optional === true);
  return {
    tool: "poetry",
    command: `poetry install --no-interaction${flags("--with", optional)}${flags("--extras", testExtras(checkout, pyproject))}`,
    env: { ...env, CONDA_PREFIX: undefined, POETRY_VIRTUALENVS_CREATE: "true", POETRY_VIRTUALENVS_IN_PROJECT: "true" },
    ...(checkout.has("poetry.lock") ? { lockfile: "poetry.lock" } : { strayLockfile: "poetry.lock" }),
  };
}

function pip(checkout: Checkout, pyproject: Table): Install | undefined {
  const { has, text } = checkout;
  const files = REQUIREMENTS_FILES.filter(has);
  const wanted = files.map((name) => `-r ${name}`);
  const isPackage = has("setup.py") || /^\[(project|build-system)\]/m.test(text("pyproject.toml"));
  const lacksTestTools = !files.some((name) => text(name).includes("pytest"));
  const extras = lacksTestTools ? testExtras(checkout, pyproject) : [];
  if (isPackage && extras.length > 0) wanted.push(`-e ${shellWord(`.[${extras.join(",")}]`)}`);
  else if (isPackage && !has("requirements.txt")) wanted.push("-e .");
  // `pip install --group` came only with pip 25.1, which most Pythons do not bring, so the groups are spelled out.
  const groups = tableAt(pyproject, "dependency-groups");
  const grouped = new Set(lacksTestTools ? forTests(groups).flatMap((name) => requirementsOf(groups, name)) : []);
  wanted.push(...[...grouped].filter((requirement) => /^\w/.test(requirement)).map(shellWord));
  if (wanted.length === 0) return undefined;
  return { tool: "pip", command: `python3 -m venv .venv && .venv/bin/python -m pip install ${wanted.join(" ")}`, env };
}

export function python(checkout: Checkout): Install | undefined {
  const { has } = checkout;
  if (has("uv.lock"))
    return { tool: "uv", command: `uv sync --frozen${uvTestFlags(checkout)}`, lockfile: "uv.lock", env };
  const pyproject = readPyproject(checkout);
  const tools = tableAt(pyproject, "tool");
  if ((has("poetry.lock") || tools.poetry) && findProgram("poetry")) return poetry(checkout, pyproject);
  if (tools.uv && findProgram("uv"))
    return { tool: "uv", command: `uv sync${uvTestFlags(checkout)}`, strayLockfile: "uv.lock", env };
  return pip(checkout, pyproject);
}

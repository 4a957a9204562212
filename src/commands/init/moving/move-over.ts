// Makes one config of the setup that other worktree tools have in the project.
//
// 1. Each tool's reader says what its file asks for (tool-setup.ts).
// 2. Commands become lines for `sh -c` (script.ts), and files to copy become patterns (includes.ts).
// 3. A `setup` or an `include` replaces what coppice does without one, so the detected install and the `.env` files are
//    put back in.
//
// Several tools' files are usually the same setup, written once for each tool, and it must not run twice. So the first
// tool that has a setting gives it, and the others' are named. Only files to copy add up.

import { normalize, resolve } from "node:path";
import { agentNames } from "../../../base/agent-names.js";
import { pathMatcher } from "../../../base/glob.js";
import { isWithin } from "../../../base/paths.js";
import { projectScripts } from "../../../repo/config/scripts.js";
import type { Project } from "../../../repo/project.js";
import { DEFAULT_INCLUDES } from "../../../setup/include.js";
import { detectSetup } from "../../../setup/install/detect.js";
import type { Tool } from "../../../setup/install/install.js";
import { scriptText, wordsOf } from "../../../setup/script-text.js";
import { editorNames, JETBRAINS } from "../../editors.js";
import { type CheckoutFiles, includePattern } from "../checkout-files.js";
import { serviceName } from "../service-name.js";
import { readGtr } from "./gtr.js";
import { exclusionOf, includesOf } from "./includes.js";
import { chainOf } from "./script.js";
import { describeStep, leaveOut, type NotCarried, type ToolSetup } from "./tool-setup.js";
import { readWorkmux } from "./workmux.js";
import { readWorktrunk } from "./worktrunk.js";
import { readWtp } from "./wtp.js";

/** Keys of `.coppice.toml`, as other tools' files give them. */
export interface CarriedSettings {
  base?: string;
  dir?: string;
  include?: string[];
  setup?: string;
  teardown?: string;
  verify?: string;
  editor?: string;
  /** `run.agent`. */
  agent?: string;
  env: Record<string, string>;
  services: Record<string, string>;
}

export interface MovedOver {
  /** The files that were read. */
  sources: string[];
  carried: CarriedSettings;
  notCarried: NotCarried[];
}

const NODE_INSTALL =
  /\b(p?npm|yarn|bun|aube|vp)( +-\S+( +[^\s-]\S*)?)* +(install|ci|i)\b|\b(yarn|ni) *($|[;&|)']|--)|\b(ln|cp|rsync)\b.*node_modules/m;
const PYTHON_INSTALL = /\b(uv|poetry|pdm|pipenv|pip3?) +(sync|install)\b|\b(ln|cp|rsync)\b.*venv/;
/** Matches a script that gets an ecosystem's dependencies by itself. */
const INSTALLS: Readonly<Record<Tool, RegExp>> = {
  npm: NODE_INSTALL,
  pnpm: NODE_INSTALL,
  yarn: NODE_INSTALL,
  bun: NODE_INSTALL,
  uv: PYTHON_INSTALL,
  poetry: PYTHON_INSTALL,
  pip: PYTHON_INSTALL,
  cargo: /\bcargo +(build|check|fetch)\b/,
  bundler: /\bbundle( +install| +check| *$)/m,
  go: /\bgo +(mod|build)\b/,
};

function withInstalls(checkout: string, setup: string): string {
  const runs = scriptText(checkout, setup);
  const missing = detectSetup(checkout).filter(({ tool }) => !INSTALLS[tool].test(runs));
  return [...missing.map(({ command }) => command), setup].join(" && ");
}

/** The settings of one tool that take a single value. */
function valuesOf(project: Project, found: ToolSetup): Record<string, string | undefined> {
  const unless = (isWrong: boolean, key: "dir" | "editor" | "agent", reason: string): string | undefined => {
    if (!found[key] || !isWrong) return found[key];
    leaveOut(found, `${key}: ${found[key]}`, reason);
    return undefined;
  };
  const { base, dir = "", editor = "", agent = "" } = found;
  const place = resolve(project.root, dir);
  const script = (key: "setup" | "teardown" | "verify"): string =>
    chainOf(found, found[key], project.mainCheckout).join(" && ");
  return {
    base,
    dir: unless(
      isWithin(place, project.gitDir) || isWithin(project.root, place),
      "dir",
      "worktrees need a directory of their own, outside git's",
    ),
    editor: unless(![...editorNames, ...JETBRAINS].includes(editor), "editor", "set editor to its command yourself"),
    agent: unless(!agentNames.includes(agent), "agent", "coppice has no adapter for it: see run.agent_command"),
    setup: script("setup"),
    teardown: script("teardown"),
    verify: script("verify"),
  };
}

function carryValues(project: Project, tools: ToolSetup[]): Record<string, string> {
  const values: Record<string, string> = {};
  const givenBy: Record<string, string> = {};
  for (const found of tools) {
    for (const [key, value] of Object.entries(valuesOf(project, found))) {
      if (!value || value === values[key]) continue;
      if (values[key]) leaveOut(found, `${key} = ${JSON.stringify(value)}`, `${givenBy[key]} gives ${key} already`);
      else [values[key], givenBy[key]] = [value, found.source];
    }
  }
  return values;
}

function carryServices(checkout: string, tools: ToolSetup[]): Record<string, string> {
  const services: Record<string, string> = {};
  const giver = tools.find((found) => found.services.length > 0);
  for (const found of tools) {
    for (const step of found.services) {
      if (found !== giver) {
        leaveOut(found, describeStep(step), `${giver?.source} gives the services already`);
        continue;
      }
      // workmux promises its variables only to hooks, so a pane's command gets just those that it names.
      const named = Object.entries(found.variables).filter(([name]) => step.command.includes(name));
      const chain = chainOf({ ...found, variables: Object.fromEntries(named) }, [step], checkout);
      if (chain.length > 0) services[serviceName(step.name, Object.keys(services))] = chain.join(" && ");
    }
  }
  return services;
}

/** Undefined if the default files will do. `localSettings` are the ignored files that `init` would include anyway. */
async function carryIncludes(
  files: CheckoutFiles,
  tools: ToolSetup[],
  localSettings: string[],
  setup = "",
): Promise<string[] | undefined> {
  const theirs: string[] = [];
  for (const found of tools) theirs.push(...(await includesOf(found, files.list)));
  const links = scriptText(files.top, setup).match(/\bln +-.*?(?=&&|;|$)/gm) ?? [];
  // `ln -s` fails where a copy lies already.
  const isLinked = (path: string): boolean =>
    links.some((link) => wordsOf(link).some((word) => normalize(word) === path));
  const isExcluded = exclusionOf(tools.flatMap(({ exclude }) => exclude));
  const isUnwanted = (path: string): boolean => isLinked(path) || isExcluded(path);
  if (theirs.length === 0 && ![...DEFAULT_INCLUDES, ...localSettings].some(isUnwanted)) return undefined;
  // Where a tool lists what to copy, a file such as `.env.production` may be missing from the list on purpose.
  const usual = localSettings.filter((path) => theirs.length === 0 || DEFAULT_INCLUDES.includes(path));
  const isListed = pathMatcher(theirs);
  const added = usual.filter((path) => !isUnwanted(path) && !isListed(path));
  return [...new Set([...theirs, ...added.map(includePattern)])];
}

/** Undefined if the project has no other tool's setup. */
export async function moveOver(
  project: Project,
  files: CheckoutFiles,
  detected: { base: string | null; include: string[] },
): Promise<MovedOver | undefined> {
  const checkout = project.mainCheckout;
  const read = [readWorktrunk(checkout, detected.base ?? undefined), readWorkmux(checkout), readWtp(checkout)];
  const tools = [...read, await readGtr(project)].filter((found) => found !== undefined);
  if (tools.length === 0) return undefined;
  const values = carryValues(project, tools);
  if (values.setup) values.setup = withInstalls(checkout, values.setup);
  const include = await carryIncludes(files, tools, detected.include, values.setup);
  const services = carryServices(checkout, tools);
  const commands = [...Object.values(values), ...Object.values(services)].join("\n");
  const env = tools.flatMap((found) => Object.entries(found.env)).filter(([name]) => commands.includes(`{${name}}`));
  const replaced = Object.entries(projectScripts(checkout, project.config)).flatMap(([key, script]) =>
    values[key] && script && script.source !== "config"
      ? [
          {
            source: script.source,
            what: `${key} = ${JSON.stringify(script.command)}`,
            reason: `the ${key} in .coppice.toml replaces it`,
          },
        ]
      : [],
  );
  return {
    sources: tools.map(({ source }) => source),
    carried: { ...values, ...(include && { include }), env: Object.fromEntries(env), services },
    notCarried: [...tools.flatMap(({ notCarried }) => notCarried), ...replaced],
  };
}

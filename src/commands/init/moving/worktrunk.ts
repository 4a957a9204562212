import { join } from "node:path";
import * as z from "zod/mini";
import { exists } from "../../../base/files.js";
import { TOOL_FILES } from "../other-tools.js";
import { isServer } from "./servers.js";
import { readToolFile, TABLE, text } from "./tool-file.js";
import { carryStep, emptySetup, leaveOut, leaveOutKeys, type Step, type ToolSetup } from "./tool-setup.js";
import { Templates } from "./worktrunk-templates.js";

const named = z.record(z.string(), text);
const hook = z.optional(z.union([text, named, z.array(z.union([text, named]))], "a command, or a table of commands"));

/** In the order that they run. `pre-create` and `post-create` are earlier names, which files still use. */
const HOOKS = {
  "pre-create": hook,
  "pre-start": hook,
  "post-create": hook,
  "post-start": hook,
  "pre-commit": hook,
  "pre-merge": hook,
  "pre-remove": hook,
  "post-remove": hook,
};
const schema = z.looseObject(HOOKS, TABLE);

const COPY_IGNORED = /^\s*wt (?:-\S+ )*step copy-ignored\b[^;&|\n]*(?:&&|;|\n|\|\| *true\s*$|$)/;
const TETHER = /^\s*wt step tether (?:-C ([\w./-]+) )?-- /;

function stepsOf(key: string, value: z.output<typeof hook>): (Step & { name: string })[] {
  return [value ?? []]
    .flat()
    .flatMap((block) => Object.entries(typeof block === "string" ? { "": block } : block))
    .map(([name, command]) => ({ key: name ? `${key}.${name}` : key, name, command }));
}

/** coppice itself copies what `.worktreeinclude` lists, so the step that does so for worktrunk is taken out. */
function withoutCopying(found: ToolSetup, checkout: string, { key, command }: Step): string {
  const [copying] = COPY_IGNORED.exec(command) ?? [];
  if (copying && !exists(join(checkout, ".worktreeinclude")) && !copying.includes("--require-include")) {
    const reason = "coppice installs dependencies, and copies only the ignored files that include names";
    leaveOut(found, `${key}: wt step copy-ignored`, reason);
  }
  return command.slice(copying?.length);
}

export function readWorktrunk(checkout: string, defaultBranch: string | undefined): ToolSetup | undefined {
  const file = readToolFile(join(checkout, TOOL_FILES.worktrunk), schema);
  if (!file) return undefined;
  const templates = new Templates(defaultBranch);
  const found = { ...emptySetup("worktrunk", TOOL_FILES.worktrunk), env: templates.env };
  for (const key of Object.keys(HOOKS) as (keyof typeof HOOKS)[]) {
    for (const step of stepsOf(key, file[key])) {
      const template = withoutCopying(found, checkout, step).replace(TETHER, (_, directory) =>
        directory ? `cd ${directory} && ` : "",
      );
      const [command] = carryStep(found, step, () => templates.translate(template));
      if (!command) continue;
      const isNamedAsServer = key === "post-start" && /^(dev|dev[-_]?server|server?|watch)$/.test(step.name);
      const runsOn = TETHER.test(step.command) || isServer(command) || isNamedAsServer;
      if (key.endsWith("-remove")) found.teardown.push({ ...step, command, afterRemoval: key === "post-remove" });
      else if (key === "pre-commit" || key === "pre-merge") found.verify.push({ ...step, command });
      else (runsOn && key.startsWith("post-") ? found.services : found.setup).push({ ...step, command });
    }
  }
  const { list, ...others } = file;
  if (list) leaveOut(found, "list", "coppice list shows the addresses that services listen on");
  leaveOutKeys(found, Object.fromEntries(Object.entries(others).filter(([key]) => !Object.hasOwn(HOOKS, key))));
  return found;
}

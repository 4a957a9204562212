import { basename, isAbsolute, join } from "node:path";
import * as z from "zod/mini";
import { includePattern } from "../checkout-files.js";
import { TOOL_FILES } from "../other-tools.js";
import { addCopy, addLink, tidyPath } from "./file-steps.js";
import { readToolFile, TABLE, text } from "./tool-file.js";
import { emptySetup, leaveOutKeys, type ToolSetup } from "./tool-setup.js";

const hook = z.discriminatedUnion(
  "type",
  [
    z.looseObject({ type: z.literal("copy"), from: text, to: z.optional(text) }),
    z.looseObject({ type: z.literal("symlink"), from: text, to: text }),
    z.looseObject({
      type: z.literal("command"),
      command: text,
      env: z.optional(z.record(z.string(), text, TABLE)),
      work_dir: z.optional(text),
    }),
  ],
  "copy, symlink or command",
);
const schema = z.looseObject(
  {
    version: z.optional(text),
    defaults: z.optional(z.looseObject({ base_dir: z.optional(text) }, TABLE)),
    hooks: z.optional(z.looseObject({ post_create: z.optional(z.array(hook, "a list")) }, TABLE)),
  },
  TABLE,
);

const KEY = "hooks.post_create";

function readHook(found: ToolSetup, checkout: string, entry: z.output<typeof hook>): void {
  if (entry.type === "command") {
    const { type: _type, command, env, work_dir, ...others } = entry;
    found.setup.push({ key: KEY, command, env, directory: work_dir });
    leaveOutKeys(found, others, `${KEY}.`);
    return;
  }
  const { type, from: source, to: destination, ...others } = entry;
  const [from, to] = [tidyPath(source), tidyPath(destination || source)];
  // Included files are copied before all commands, which is too early for a file that an earlier command names.
  const mustWait = found.setup.some(({ command }) => command.includes(basename(to)));
  if (type === "symlink") addLink(found, KEY, from, to);
  else if (from === to && !isAbsolute(from) && !mustWait) found.copy.push(includePattern(from));
  else addCopy(found, KEY, checkout, from, to);
  leaveOutKeys(found, others, `${KEY}.`);
}

export function readWtp(checkout: string): ToolSetup | undefined {
  const file = readToolFile(join(checkout, TOOL_FILES.wtp), schema);
  if (!file) return undefined;
  const { version: _version, defaults, hooks, ...others } = file;
  const { base_dir, ...otherDefaults } = defaults ?? {};
  const { post_create = [], ...otherHooks } = hooks ?? {};
  const found: ToolSetup = {
    ...emptySetup("wtp", TOOL_FILES.wtp),
    variables: { GIT_WTP_REPO_ROOT: '"$COPPICE_ROOT"', GIT_WTP_WORKTREE_PATH: '"$COPPICE_WORKTREE"' },
    dir: base_dir,
  };
  for (const entry of post_create) readHook(found, checkout, entry);
  leaveOutKeys(found, otherDefaults, "defaults.");
  leaveOutKeys(found, otherHooks, "hooks.");
  leaveOutKeys(found, others);
  return found;
}

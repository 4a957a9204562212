import { basename, join } from "node:path";
import * as z from "zod/mini";
import { shellWord } from "../../../base/text.js";
import { TOOL_FILES } from "../other-tools.js";
import { addLink, addLinksMatching, tidyPath } from "./file-steps.js";
import { isServer } from "./servers.js";
import { readToolFile, TABLE, text, texts } from "./tool-file.js";
import { emptySetup, leaveOut, leaveOutKeys, type Step, type ToolSetup } from "./tool-setup.js";

const table = <Shape extends z.core.$ZodShape>(shape: Shape) => z.partial(z.looseObject(shape, TABLE));
const panes = z.array(table({ name: text, command: text }), "a list");
const schema = table({
  main_branch: text,
  base_branch: text,
  worktree_dir: text,
  agent: text,
  hook_shell: texts,
  post_create: texts,
  pre_merge: texts,
  pre_remove: texts,
  files: table({ copy: texts, symlink: texts }),
  panes,
  windows: z.array(table({ name: text, panes }), "a list"),
});

const VARIABLES = {
  WM_PROJECT_ROOT: '"$COPPICE_ROOT"',
  WM_WORKTREE_PATH: '"$COPPICE_WORKTREE"',
  WM_CONFIG_DIR: '"$COPPICE_WORKTREE"',
  WM_HANDLE: `"\${COPPICE_WORKTREE##*/}"`,
  WM_BRANCH_NAME: '"$COPPICE_BRANCH"',
  WM_TARGET_BRANCH: '"$COPPICE_BASE"',
};

/** The entries of a list that are the project's own, without workmux's placeholders. */
function ownEntries(found: ToolSetup, key: string, entries: string[] = []): string[] {
  return entries.filter((entry) => {
    if (entry === "<global>") leaveOut(found, `${key}: ${entry}`, "your own workmux config is not read");
    else if (entry === "<cleanup-node-modules>")
      leaveOut(found, `${key}: ${entry}`, "coppice deletes node_modules itself");
    else return true;
    return false;
  });
}

function readPanes(found: ToolSetup, all: z.output<typeof panes>): void {
  for (const { name = "", command = "" } of all) {
    if (isServer(command)) found.services.push({ key: "panes", name, command });
    else if (/^<agent/.test(command)) leaveOut(found, `panes: ${command}`, "start --agent NAME opens an agent");
    else leaveOut(found, `panes: ${command || "a shell"}`, "coppice lays out no panes");
  }
}

export function readWorkmux(checkout: string): ToolSetup | undefined {
  const file = readToolFile(join(checkout, TOOL_FILES.workmux), schema);
  if (!file) return undefined;
  const { main_branch, base_branch, worktree_dir, agent, hook_shell, files, panes = [], windows = [], ...hooks } = file;
  const { post_create, pre_merge, pre_remove, ...others } = hooks;
  const { copy, symlink, ...otherFiles } = files ?? {};
  const found: ToolSetup = {
    ...emptySetup("workmux", TOOL_FILES.workmux),
    shell: hook_shell ? "sh" : "bash",
    variables: VARIABLES,
    base: base_branch === "auto" ? main_branch : (base_branch ?? main_branch),
    dir: worktree_dir?.replaceAll("{project}", () => basename(checkout)),
    agent,
  };
  if (main_branch && main_branch !== found.base)
    leaveOut(found, `main_branch: ${main_branch}`, "coppice lands work on the base that it started from");
  found.copy = ownEntries(found, "files.copy", copy);
  for (const path of ownEntries(found, "files.symlink", symlink).map(tidyPath)) {
    if (/[*?[]/.test(path)) addLinksMatching(found, "files.symlink", path);
    else addLink(found, "files.symlink", path, path, true);
  }
  const steps = (key: string, commands: string[] | undefined): Step[] =>
    ownEntries(found, key, commands).map((command) => ({
      key,
      command: hook_shell ? [...hook_shell, command].map(shellWord).join(" ") : command,
    }));
  found.setup.push(...steps("post_create", post_create));
  found.verify = steps("pre_merge", pre_merge);
  found.teardown = steps("pre_remove", pre_remove);
  readPanes(found, [...panes, ...windows.flatMap(({ name, panes = [] }) => panes.map((pane) => ({ name, ...pane })))]);
  leaveOutKeys(found, otherFiles, "files.");
  leaveOutKeys(found, others);
  return found;
}

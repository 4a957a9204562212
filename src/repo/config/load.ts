import { homedir } from "node:os";
import { join } from "node:path";
import type { Config } from "./config.js";
import { DAY } from "../../base/units.js";
import { readText } from "../../base/files.js";
import type { ConfigFile } from "./schema.js";

const CONFIG_FILE = ".coppice.toml";

function userConfigPath(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "coppice", "config.toml");
}

async function readConfig(path: string): Promise<ConfigFile> {
  const text = readText(path);
  return text === undefined ? {} : (await import("./schema.js")).parseConfig(text, path);
}

/** The checkout's `.coppice.toml` over the user's config over the defaults, key by key. */
export async function loadConfig(checkout: string): Promise<Config> {
  const user = await readConfig(userConfigPath());
  const project = await readConfig(join(checkout, CONFIG_FILE));
  const top = { ...user, ...project };
  const warm = { ...user.warm, ...project.warm };
  const run = { ...user.run, ...project.run };
  // The two keys make one choice, so a project that makes it overrides both.
  const chooser = (project.run?.agent ?? project.run?.agent_command) ? project.run : user.run;
  return {
    dir: top.dir ?? ".claude/worktrees",
    base: top.base,
    branchPrefix: top.branch_prefix ?? "coppice/",
    include: top.include,
    setup: top.setup,
    teardown: top.teardown,
    verify: top.verify,
    rebuildable: top.rebuildable ?? [],
    protect: top.protect ?? [],
    editor: top.editor,
    savedLimit: top.saved_limit ?? 2 * 2 ** 30,
    warm: { enabled: warm.enabled ?? true, maxSize: warm.max_size ?? 5 * 2 ** 30, maxAge: warm.max_age ?? 7 * DAY },
    run: {
      agent: chooser?.agent,
      agentCommand: chooser?.agent_command,
      model: run.model,
      agentArgs: run.agent_args ?? [],
      rules: [run.rules ?? []].flat(),
      maxParallel: run.max_parallel ?? 3,
      maxRetries: run.max_retries ?? 1,
      timeout: run.timeout,
      maxCost: run.max_cost,
    },
  };
}

import { join } from "node:path";
import { editCommand } from "../../base/command-line.js";
import { readText } from "../../base/files.js";
import { configHome } from "../../base/paths.js";
import { DAY, MINUTE } from "../../base/units.js";
import type { Config } from "./config.js";
import type { ConfigFile } from "./schema.js";

export const CONFIG_FILE = ".coppice.toml";

/** A command that opens the project's config, whose settings override the user's own. */
export const editConfig = ({ mainCheckout }: { mainCheckout: string }): string =>
  editCommand(join(mainCheckout, CONFIG_FILE));

function userConfigPath(): string {
  return join(configHome(), "coppice", "config.toml");
}

async function readConfig(path: string): Promise<ConfigFile> {
  const text = readText(path);
  return text === undefined ? {} : (await import("./schema.js")).parseConfig(text, path);
}

/** The checkout's `.coppice.toml` over the user's config over the defaults, key by key. */
export async function loadConfig(checkout: string): Promise<Config> {
  return merged(await readConfig(userConfigPath()), await readConfig(join(checkout, CONFIG_FILE)));
}

export const defaultConfig = (): Config => merged({}, {});

function merged(user: ConfigFile, project: ConfigFile): Config {
  const top = { ...user, ...project };
  const warm = { ...user.warm, ...project.warm };
  const run = { ...user.run, ...project.run };
  // `agent` and `agent_command` are two ways to name the agent, so a project that sets either overrides both.
  const chooser = (project.run?.agent ?? project.run?.agent_command) ? project.run : user.run;
  return {
    dir: top.dir ?? ".claude/worktrees",
    base: top.base,
    branchPrefix: top.branch_prefix ?? "coppice/",
    include: top.include,
    setup: top.setup,
    teardown: top.teardown,
    verify: top.verify,
    preCommit: top.pre_commit,
    rebuildable: top.rebuildable ?? [],
    protect: top.protect ?? [],
    editor: top.editor,
    notify: top.notify,
    savedLimit: top.saved_limit ?? 2 * 2 ** 30,
    env: { ...user.env, ...project.env },
    services: { ...user.services, ...project.services },
    confine: {
      enabled: project.confine?.enabled ?? user.confine?.enabled ?? false,
      // The lists add up, so that a project cannot uncover what the user has hidden.
      write: [...(user.confine?.write ?? []), ...(project.confine?.write ?? [])],
      hide: [...(user.confine?.hide ?? []), ...(project.confine?.hide ?? [])],
    },
    warm: {
      enabled: warm.enabled ?? true,
      maxSize: warm.max_size ?? 5 * 2 ** 30,
      maxAge: warm.max_age ?? 7 * DAY,
      minFiles: warm.min_files ?? 500,
    },
    run: {
      agent: chooser?.agent,
      agentCommand: chooser?.agent_command,
      model: run.model,
      agentArgs: run.agent_args ?? [],
      rules: [run.rules ?? []].flat(),
      neverChange: run.never_change ?? [],
      maxParallel: run.max_parallel ?? 3,
      maxRetries: run.max_retries ?? 1,
      timeout: run.timeout,
      warnSilentAfter: run.warn_silent_after ?? 10 * MINUTE,
      maxCost: run.max_cost,
    },
  };
}

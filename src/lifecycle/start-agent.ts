import { chooseAgent } from "../agents/choose.js";
import { openAgent } from "../agents/run.js";
import { withProject } from "../repo/project.js";
import { type StartOptions, type StartResult, start } from "./start.js";
import { environmentOf, requirePresent } from "../commands/locate.js";

export interface StartAgentOptions extends StartOptions {
  agent: string;
  model?: string | undefined;
  /** Called when the worktree is ready, before the agent takes the terminal. */
  onReady?: ((result: StartResult) => void) | undefined;
}

/** Starts a worktree, and opens an agent in it on the prompt. Returns the agent's exit code. */
export function startAgent(options: StartAgentOptions): Promise<number> {
  return withProject(options, async (project) => {
    const { agent: name, model, prompt = "" } = options;
    // An agent that is missing is reported before anything is made.
    const agent = chooseAgent({ name, model, args: [], bypassPermissions: false, allowedCommands: [] });
    const result = await start(options);
    const env = await environmentOf(project, await requirePresent(project, result.path));
    options.onReady?.(result);
    const base = { COPPICE_BASE: result.base ?? "" };
    return openAgent(agent, { cwd: result.path, context: project.context, env: { ...env, ...base }, prompt });
  });
}

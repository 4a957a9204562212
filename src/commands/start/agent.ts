import { relative } from "node:path";
import { requireOpeningPrompt } from "../../agents/invocation.js";
import { coppiceCommand } from "../../base/command-line.js";
import { warn } from "../../base/events.js";
import { openAgent } from "../../exec/agent.js";
import { listWorktrees, worktreeAround } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { withProject } from "../../repo/project.js";
import { agentOf, rememberAgent } from "../../sessions/open.js";
import { hostPlace } from "../../sessions/place.js";
import { reportRecorder } from "../../sessions/report.js";
import type { AgentSettings } from "../../sessions/store.js";
import { withSetupNotice } from "../../setup/state.js";
import { requirePresent } from "../locate.js";
import type { AgentFlags, StartOptions } from "./options.js";
import { type StartResult, start } from "./start.js";

export interface StartAgentOptions extends StartOptions, AgentFlags {
  /** Called when the worktree is ready, before the agent takes the terminal. */
  onReady?: ((result: StartResult) => void) | undefined;
  /** Called once the agent runs, with a way to signal it. */
  onSpawn?: ((running: { path: string; kill(signal: NodeJS.Signals): void }) => void) | undefined;
}

/** Chooses the agent, so that one which is missing is reported before anything is made. */
export async function agentSettings(project: Project, options: StartOptions & AgentFlags): Promise<AgentSettings> {
  const { agentCommand: command, model, agentArgs = [], bypassPermissions = false } = options;
  if (command !== undefined && options.agent !== undefined)
    warn(project.context, "--agent has no effect with --agent-command.");
  if (command !== undefined && bypassPermissions)
    warn(
      project.context,
      "--bypass-permissions has no effect with --agent-command: put the agent's own flag in the command.",
    );
  const here = worktreeAround(project.cwd, await listWorktrees(project));
  const directory = here ? relative(here.path, project.cwd) : "";
  const name = options.agent ?? project.config.run.agent;
  const settings = { name, command, model, args: agentArgs, bypassPermissions, directory };
  const agent = agentOf(settings);
  requireOpeningPrompt(options.prompt ?? "", agent);
  return { ...settings, name: agent.adapter && agent.label };
}

/** The user's prompt, and what the agent must know of a setup that went wrong. */
export function openingPrompt({ prompt = "" }: StartOptions, { setupProblem, branch }: StartResult): string {
  return withSetupNotice(prompt, setupProblem?.state === "pending" ? undefined : (setupProblem ?? undefined), branch);
}

/** Starts a worktree, and opens an agent in it on the prompt. Returns the agent's exit code. */
export function startAgent(options: StartAgentOptions): Promise<number> {
  return withProject(options, async (project) => {
    const settings = await agentSettings(project, options);
    // `start` sees the agent's flags among the options, and so keeps them in its hints.
    const result = await start(options);
    const worktree = await requirePresent(project, result.path);
    if (!(await rememberAgent(hostPlace(project, worktree), settings))) {
      const hint = `To go to that one: ${coppiceCommand(["attach", result.branch])}`;
      warn(project.context, `Another agent is open in ${result.branch}, and works on the same files.`, hint);
    }
    options.onReady?.(result);
    const opening = { prompt: openingPrompt(options, result), subdirectory: settings.directory };
    const target = { ...worktree, base: result.base ?? undefined };
    return openAgent(project, target, agentOf(settings), opening, {
      onSpawn: (kill) => options.onSpawn?.({ path: result.path, kill }),
      onReport: reportRecorder(result.path, project.context),
    });
  });
}

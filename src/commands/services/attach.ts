import { coppiceCommand, nameOfWorktree } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import { withProject } from "../../repo/project.js";
import { knownService } from "../../sessions/services/store.js";
import { lives } from "../../sessions/status.js";
import { showPane, surroundingSocket } from "../../sessions/tmux.js";
import type { Located } from "../locate.js";
import { notRunning, type OneServiceOptions, requireStarted } from "./started.js";

/** Shows a service's terminal, as `attach` shows an agent's, so that the user can type to it or to its debugger. */
export function attachService(options: OneServiceOptions): Promise<Located> {
  return withProject(options, async (project) => {
    const { worktree } = await requireStarted(project, options, (name, service) =>
      coppiceCommand(["attach", name], { "--service": service }),
    );
    const started = knownService(worktree.gitDir, options.service)?.started;
    if (!started || !(await lives(started.host, project.context))) throw notRunning(worktree, options.service);
    if (!options.interactive && started.pane.socket !== surroundingSocket()) {
      const logs = coppiceCommand(["logs", nameOfWorktree(worktree)], { "--service": options.service });
      throw new CoppiceError("usage", "attach needs a terminal.", `To read its output without one: ${logs}`);
    }
    await showPane(started.pane, project.context);
    return { path: worktree.path, branch: worktree.branch ?? null };
  });
}

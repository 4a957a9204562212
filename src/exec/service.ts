import type { Project } from "../repo/project.js";
import { confinedCall } from "./confine/confine.js";
import type { Call } from "./confine/sandbox.js";
import { environmentOf } from "./environment.js";
import type { Target } from "./target.js";

/** How to start a service from its line in the config. In a confined worktree it is confined too. */
export async function serviceCall(project: Project, target: Target, command: string): Promise<Call> {
  const call = { argv: ["sh", "-c", command], env: await environmentOf(project, target), cwd: target.path };
  return confinedCall(project, target, call, { terminal: true });
}

// A sweep never stops a service, since somebody may be looking at it. The gate would preserve the worktree for the
// service's processes alone. This says so in the user's terms, and also covers a service that works in another directory.

import { coppiceCommand } from "../../base/command-line.js";
import { type Decision, isRemoval } from "../../safety/decision.js";
import { preserve } from "../../safety/gate.js";
import { describeRunning, type ServiceStatus } from "../../sessions/services/status.js";

/** The decision on a worktree with these services. */
export function sparingServices(decision: Decision, services: readonly ServiceStatus[] = []): Decision {
  const { facts, verdict } = decision;
  const detail = describeRunning(services);
  if (!detail || !(isRemoval(verdict) || verdict.reason === "in-use")) return decision;
  const hint = coppiceCommand(["down", facts.branch ?? facts.path]);
  return { facts, verdict: preserve("in-use", detail, hint), branch: undefined };
}

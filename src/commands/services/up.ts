import { coppiceCommand, nameOfWorktree } from "../../base/command-line.js";
import type { ErrorCode } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { shellWord } from "../../base/text.js";
import { exactDuration } from "../../base/units.js";
import type { Target } from "../../exec/target.js";
import { isTrusted } from "../../exec/trust.js";
import { type Project, withProject } from "../../repo/project.js";
import { hostPlace } from "../../sessions/place.js";
import { awaitServices } from "../../sessions/services/ready.js";
import { type ServiceAction, startService } from "../../sessions/services/start.js";
import { describeExit, isRunning, type ServiceStatus, servicesOf } from "../../sessions/services/status.js";
import { stopService, withServicesLock } from "../../sessions/services/stop.js";
import { requireTmux } from "../../sessions/tmux.js";
import { findSetupProblem } from "../../setup/state.js";
import type { Located, LocateOptions } from "../locate.js";
import { requirePresent } from "../locate.js";
import { targetOf } from "../target.js";
import { noServices, requireServiceNames } from "./names.js";

export interface UpOptions extends LocateOptions {
  /** Default: all that the config names. */
  services?: readonly string[] | undefined;
  /** Also start anew those that run. */
  restart?: boolean | undefined;
  /** How long to wait for each to listen, in milliseconds. Default: until it has been quiet for 5 s, at most 20 s. */
  wait?: number | undefined;
}

export interface UpResult extends Located {
  services: (ServiceStatus & { action: ServiceAction })[];
  /** Set if a service has exited. The others go on. */
  error?: { code: ErrorCode; message: string; hint: string } | undefined;
}

function upCommand(worktree: string, { services, restart, wait }: UpOptions): string {
  const flags = { "--service": services?.join(","), "--restart": restart };
  return coppiceCommand(["up", worktree], { ...flags, "--wait": wait === undefined ? undefined : exactDuration(wait) });
}

/** A service may well work without its setup, so this is no reason to refuse. It explains a failure, if one follows. */
async function warnOfSetup(project: Project, target: Target): Promise<void> {
  const { branch, path } = target;
  const name = nameOfWorktree(target);
  if (!isTrusted(project, branch)) {
    const message = `${name} may come from a fork. It got no setup, and its services run its code with your rights.`;
    return warn(project.context, message, `To stop them: ${coppiceCommand(["down", name])}`);
  }
  const problem = path === project.mainCheckout ? undefined : await findSetupProblem(project, target);
  if (!problem) return;
  const hint = branch
    ? `To run it: ${coppiceCommand(["start", branch])}`
    : problem.log && `cat ${shellWord(problem.log)}`;
  warn(project.context, `In ${name}, ${problem.reason}.`, hint ?? undefined);
}

/** Of the services that have left the config, those that have exited are forgotten, and the others are only named. */
async function settleUnlisted(project: Project, target: Target, before: readonly ServiceStatus[]): Promise<void> {
  for (const service of before.filter(({ name }) => !Object.hasOwn(project.config.services, name))) {
    const down = coppiceCommand(["down", nameOfWorktree(target)], { "--service": service.name });
    if (!isRunning(service)) await stopService(hostPlace(project, target), service.name);
    else warn(project.context, `${service.name} still runs, but is no longer in [services].`, `To stop it: ${down}`);
  }
}

function failureOf(worktree: string, names: readonly string[], services: readonly ServiceStatus[]): UpResult["error"] {
  const exited = services.filter((service) => !isRunning(service));
  if (exited[0]) {
    const logs = coppiceCommand(["logs", worktree], { "--service": exited[0].name });
    return {
      code: "start-failed",
      message: `${exited.map(describeExit).join(", and ")}.`,
      hint: `All its output: ${logs}`,
    };
  }
  const stopped = names.find((name) => !services.some((service) => service.name === name));
  if (stopped === undefined) return undefined;
  const hint = `To start it again: ${coppiceCommand(["up", worktree], { "--service": stopped })}`;
  return { code: "start-failed", message: `Another command stopped ${stopped} while it was starting.`, hint };
}

/**
 * Starts a worktree's services in tmux, and waits for them to listen. One that runs is left alone, unless its command
 * or its variables have changed.
 */
export function up(options: UpOptions = {}): Promise<UpResult> {
  return withProject(options, async (project) => {
    const { context, config } = project;
    const worktree = await requirePresent(project, options.worktree);
    const title = nameOfWorktree(worktree);
    requireServiceNames(project, options.services ?? [], [], (services) => upCommand(title, { ...options, services }));
    const chosen = Object.entries(config.services).filter(([name]) => options.services?.includes(name) ?? true);
    if (chosen.length === 0) throw noServices(project);
    requireTmux();
    const target = await targetOf(project, worktree);
    await warnOfSetup(project, target);
    const place = hostPlace(project, worktree);
    const actions = new Map<string, ServiceAction>();
    await withServicesLock(place, async () => {
      const before = await servicesOf(worktree, context);
      await settleUnlisted(project, target, before);
      for (const [name, command] of chosen) {
        const runs = before.some((service) => service.name === name && isRunning(service));
        actions.set(name, await startService(project, target, { name, command, runs, restart: !!options.restart }));
      }
    });
    const names = [...actions.keys()];
    const services = await awaitServices(place, names, options.wait);
    return {
      path: worktree.path,
      branch: worktree.branch ?? null,
      services: services.map((service) => ({ ...service, action: actions.get(service.name) ?? "kept" })),
      error: failureOf(title, names, services),
    };
  });
}

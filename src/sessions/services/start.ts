// A service is a line of `[services]` that runs in a tmux pane of its own, as an agent does. The steps of starting one:
//
// 1. Leave it alone if it runs, with the command and the variables that it would get now.
// 2. End whatever is left of its last launch (stop.ts), and record the new one (store.ts).
// 3. Have tmux run its host (host.ts), and wait until that has recorded the service's process.
//
// `ready.ts` then waits for it to listen, and `status.ts` reads its state.

import { nameOfWorktree } from "../../base/command-line.js";
import { progress } from "../../base/events.js";
import { isUnknown } from "../../base/fact.js";
import { MARKS } from "../../base/processes.js";
import { newId, shortHash } from "../../base/text.js";
import { environmentOf } from "../../exec/environment.js";
import { serviceCall } from "../../exec/service.js";
import type { Target } from "../../exec/target.js";
import { isConfined } from "../../git/confined-mark.js";
import type { Project } from "../../repo/project.js";
import { assumedRecord } from "../../repo/worktree-record.js";
import { confineIfAsked } from "../../worktree/begin-confinement.js";
import { type HostLaunch, launchHost } from "../launch.js";
import { hostPlace, requireNotRemoved } from "../place.js";
import { lives } from "../status.js";
import { sessionMark } from "../store.js";
import { stopService } from "./stop.js";
import type { ServiceInputs } from "./store.js";
import { ANY_SERVICE, knownService, readService, serviceMark, servicesMark, writeService } from "./store.js";

/** What `up` did about one service. `kept` means that it was running already. */
export type ServiceAction = "started" | "restarted" | "kept";

const CHANGES: Readonly<Record<keyof ServiceInputs, string>> = {
  command: "its command or its confinement has changed",
  variables: "its variables have changed",
  setup: "setup has run again",
};

/** The caller's own environment is left out, since it differs from one terminal to the next. */
async function inputsOf(project: Project, target: Target, command: string): Promise<ServiceInputs> {
  const env = await environmentOf(project, target);
  const names = [...Object.keys(project.config.env), "COPPICE_PORT", "COPPICE_BRANCH"].sort();
  return {
    command: shortHash(JSON.stringify([command, project.config.confine, isConfined(target.gitDir)])),
    variables: shortHash(JSON.stringify(names.map((name) => [name, env[name]]))),
    setup: String(assumedRecord(target.gitDir).setup?.endedAt ?? ""),
  };
}

/** Why a service that runs must be started anew. Undefined if it may go on. */
async function reasonToRestart(
  { context }: Project,
  gitDir: string,
  name: string,
  inputs: ServiceInputs,
): Promise<string | undefined> {
  const service = readService(gitDir, name);
  if (isUnknown(service) || !service?.started) return "its record is damaged";
  if (!(await lives(service.started.host, context))) return "it has lost its terminal";
  const changed = (["command", "variables", "setup"] as const).find((key) => service.inputs[key] !== inputs[key]);
  return changed && CHANGES[changed];
}

/**
 * A task or a verify that brings up its own worktree's services hands its marks on, so that they end when it does. An
 * agent's session does not, because `stop` must leave the services running.
 */
function inheritedMarks({ path, gitDir }: Target): string[] {
  const marks = process.env.COPPICE_WORKTREE === path ? (process.env[MARKS]?.split(",") ?? []) : [];
  const ofSession = [sessionMark(gitDir), process.env.COPPICE_SESSION];
  // A service that calls `up` hands on no mark either, or stopping it would stop the services that it started.
  return marks.includes(ANY_SERVICE) ? [] : marks.filter((mark) => mark !== "" && !ofSession.includes(mark));
}

export interface StartRequest {
  name: string;
  command: string;
  /** It runs now. */
  runs: boolean;
  /** Start it anew even if nothing has changed. */
  restart: boolean;
}

/** Starts a service, unless it runs as it should. The caller holds the services' lock. */
export async function startService(project: Project, target: Target, request: StartRequest): Promise<ServiceAction> {
  const { name, command, runs } = request;
  const place = hostPlace(project, target);
  const { path, gitDir, stateDir, context } = place;
  const worktree = nameOfWorktree(target);
  requireNotRemoved(place, worktree);
  await confineIfAsked(project, target, { started: true });
  const inputs = await inputsOf(project, target, command);
  const reason = runs ? await reasonToRestart(project, gitDir, name, inputs) : undefined;
  if (runs && !reason && !request.restart) return "kept";
  // This can fail, so it comes before anything is stopped.
  const { argv, env, cwd } = await serviceCall(project, target, command);
  progress(context, `${runs ? "Restarting" : "Starting"} ${name}${reason ? `: ${reason}` : ""}`);
  await stopService(place, name);
  const id = newId();
  writeService(name, { id, startedIn: gitDir, inputs });
  const marks = [...inheritedMarks(target), ANY_SERVICE, servicesMark(gitDir), serviceMark(gitDir, name), id].join(",");
  const launch: HostLaunch = {
    ...{ id, path, gitDir, stateDir, argv, cwd, marks },
    host: "service-host",
    label: name,
    title: `${worktree} ${name}`,
    env: { ...env, COPPICE_SESSION: undefined, COPPICE_PROMPT: undefined, [MARKS]: marks },
  };
  await launchHost(launch, () => knownService(gitDir, name, id)?.started !== undefined, context);
  return runs ? "restarted" : "started";
}

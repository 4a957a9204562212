// The files of a worktree's services. They lie in its metadata directory, from `up` until `down`:
//
//   coppice-services/NAME.json   what was started, its processes, and how it exited
//   coppice-services/NAME.log    its output
//   coppice-services/NAME.old    the output before that, once the log has been full

import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import type { Fact } from "../../base/fact.js";
import { isUnknown } from "../../base/fact.js";
import { exists, listDirectory } from "../../base/files.js";
import { shortHash } from "../../base/text.js";
import type { DamagedFile, Format } from "../../repo/stored.js";
import { damagedAmong, readStored, writeStored } from "../../repo/stored.js";
import { PANE_SCHEMA } from "../stored-pane.js";
import type { Pane } from "../tmux.js";

/** A process. Its birth tells it from a later one with the same id. */
export interface StoredProcess {
  pid: number;
  birth: string;
}

/** Hashes of what a service was started with. The values themselves may be secrets. */
export interface ServiceInputs {
  command: string;
  variables: string;
  setup: string;
}

export interface Service {
  /** New for each launch, and a mark of that launch's processes. */
  id: string;
  /** The metadata directory for which it was started. */
  startedIn: string;
  inputs: ServiceInputs;
  /** Absent until its host has started it. `at` is in milliseconds since the epoch. */
  started?: { at: number; pane: Pane; host: StoredProcess; program: StoredProcess } | undefined;
  /** Absent while it runs, and if its host did not see it exit by itself. */
  exitCode?: number | undefined;
}

const PROCESS_SCHEMA = z.object({ pid: z.int().check(z.positive()), birth: z.string() });

const SERVICE_FORMAT: Format<Service> = {
  version: 1,
  schema: z.object({
    id: z.string(),
    startedIn: z.string(),
    inputs: z.object({ command: z.string(), variables: z.string(), setup: z.string() }),
    started: z.optional(
      z.object({
        at: z.number(),
        pane: PANE_SCHEMA,
        host: PROCESS_SCHEMA,
        program: PROCESS_SCHEMA,
      }),
    ),
    exitCode: z.optional(z.int()),
  }),
};

/** The mark of every service's processes, by which one look finds them all. Nothing is ended by this one. */
export const ANY_SERVICE = "service";

/** The mark of the processes of all of a worktree's services. */
export const servicesMark = (gitDir: string): string => `services-${shortHash(gitDir)}`;

/** The mark of one service's processes. It is the same for each launch, so it also finds what an earlier one left. */
export const serviceMark = (gitDir: string, name: string): string => `service-${shortHash(`${gitDir} ${name}`)}`;

export const servicesDirectory = (gitDir: string): string => join(gitDir, "coppice-services");

/** The config allows only names that can be part of a file's name. */
export function serviceFile(gitDir: string, name: string, kind: "json" | "log" | "old"): string {
  return join(servicesDirectory(gitDir), `${name}.${kind}`);
}

/** The services that have a record, whether or not it can be read. */
export function recordedNames(gitDir: string): string[] {
  return listDirectory(servicesDirectory(gitDir))
    .filter((file) => file.endsWith(".json"))
    .map((file) => file.slice(0, -".json".length))
    .sort();
}

/** A copy of a repository has the original's records, but must never show or end the original's services. */
export function readService(gitDir: string, name: string): Fact<Service> | undefined {
  const service = readStored(SERVICE_FORMAT, serviceFile(gitDir, name, "json"));
  return isUnknown(service) || service?.startedIn === gitDir ? service : undefined;
}

/** The service, if its record can be read. With an id, only if it is still that launch. */
export function knownService(gitDir: string, name: string, id?: string): Service | undefined {
  const service = readService(gitDir, name);
  return isUnknown(service) || (id !== undefined && service?.id !== id) ? undefined : service;
}

/** A service can outlive its worktree, whose metadata directory a write must not bring back. */
export function writeService(name: string, service: Service): void {
  if (exists(service.startedIn)) writeStored(SERVICE_FORMAT, serviceFile(service.startedIn, name, "json"), service);
}

/** The record goes last, so that a kill leaves no log that nothing leads to. */
export function deleteServiceFiles(gitDir: string, name: string): void {
  for (const kind of ["old", "log", "json"] as const) rmSync(serviceFile(gitDir, name, kind), { force: true });
}

export function damagedRecord(gitDir: string, name: string): DamagedFile | undefined {
  return damagedAmong(SERVICE_FORMAT, [serviceFile(gitDir, name, "json")])[0];
}

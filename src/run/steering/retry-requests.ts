// `coppice retry` reaches a live run through a file in the run's directory. The run answers by journalling the retry
// and deleting the file, or by writing its refusal into it. Only the holder of the run's lock acts on a request, so a
// run that ends without having seen one leaves it to the command that waits for the answer.

import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { isUnknown } from "../../base/fact.js";
import { listDirectory } from "../../base/files.js";
import type { Project } from "../../repo/project.js";
import { type DamagedFile, damagedAmong, type Format, readStored, writeStored } from "../../repo/stored.js";
import { runIds, runPaths } from "../state/state.js";

export interface RetryRequest {
  id: string;
  task: string;
  prompt?: string | undefined;
  refusal?: { message: string; hint: string } | undefined;
}

const RETRY_FORMAT: Format<RetryRequest> = {
  version: 1,
  schema: z.object({
    id: z.string().check(z.regex(/^[\w-]+$/)),
    task: z.string(),
    prompt: z.optional(z.string()),
    refusal: z.optional(z.object({ message: z.string(), hint: z.string() })),
  }),
};

const folderOf = (project: Project, run: string): string => join(runPaths(project, run).root, "retry");

const fileOf = (project: Project, run: string, id: string): string => join(folderOf(project, run), `${id}.json`);

const filesOf = (project: Project, run: string): string[] =>
  listDirectory(folderOf(project, run))
    .filter((name) => name.endsWith(".json"))
    .sort()
    .map((name) => join(folderOf(project, run), name));

function read(file: string): RetryRequest | undefined {
  const request = readStored(RETRY_FORMAT, file);
  return isUnknown(request) ? undefined : request;
}

export const writeRequest = (project: Project, run: string, request: RetryRequest): void =>
  writeStored(RETRY_FORMAT, fileOf(project, run, request.id), request);

export const readRequest = (project: Project, run: string, id: string): RetryRequest | undefined =>
  read(fileOf(project, run, id));

export const deleteRequest = (project: Project, run: string, id: string): void =>
  rmSync(fileOf(project, run, id), { force: true });

/** Oldest first. */
export const unansweredRequests = (project: Project, run: string): RetryRequest[] =>
  filesOf(project, run)
    .flatMap((file) => read(file) ?? [])
    .filter(({ refusal }) => !refusal);

export const damagedRequests = (project: Project): DamagedFile[] =>
  damagedAmong(
    RETRY_FORMAT,
    runIds(project).flatMap((run) => filesOf(project, run)),
  );

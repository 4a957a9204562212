// What the forge last said of each branch's pull request, so that a plain `list` can show it without the network.

import { rm } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod/mini";
import { establish, type Fact, isUnknown } from "../../base/fact.js";
import type { PullRequestStatus } from "../../forge/forge.js";
import type { Project } from "../../repo/project.js";
import { type DamagedFile, damagedAmong, type Format, readStored, writeStored } from "../../repo/stored.js";

export interface CachedPullRequest extends PullRequestStatus {
  /** When the forge said so, in milliseconds since the epoch. */
  fetchedAt: number;
}

const FORMAT: Format<{ pullRequests: CachedPullRequest[] }> = {
  version: 1,
  schema: z.object({
    pullRequests: z.array(
      z.object({
        number: z.number(),
        url: z.string(),
        title: z.string(),
        state: z.enum(["open", "merged", "closed"]),
        draft: z.boolean(),
        branch: z.string(),
        base: z.string(),
        head: z.string(),
        fromFork: z.boolean(),
        checks: z.object({
          state: z.enum(["passing", "failing", "pending", "none"]),
          passed: z.number(),
          failed: z.number(),
          pending: z.number(),
        }),
        review: z.enum(["approved", "changes-requested", "required", "none"]),
        fetchedAt: z.number(),
      }),
    ),
  }),
};

const cacheFile = ({ stateDir }: Project): string => join(stateDir, "pull-requests.json");

/** By branch. Unknown if the file is damaged or a newer release wrote it, which the next fetch mends. */
export function readCache(project: Project): Promise<Fact<Map<string, CachedPullRequest>>> {
  return establish(() => {
    const stored = readStored(FORMAT, cacheFile(project));
    return isUnknown(stored) ? stored : new Map(stored?.pullRequests.map((request) => [request.branch, request]));
  });
}

/** It takes no lock: the file is replaced in one step, and either of two answers that race will do. */
export function writeCache(project: Project, pullRequests: CachedPullRequest[]): void {
  writeStored(FORMAT, cacheFile(project), { pullRequests });
}

export function damagedPullRequestCache(project: Project): DamagedFile[] {
  return damagedAmong(FORMAT, [cacheFile(project)]).map((file) => ({
    ...file,
    remedy: "Delete it. It is only a copy, which coppice list --fetch makes again.",
    fix: () => rm(file.path, { force: true }),
  }));
}

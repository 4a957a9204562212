import { basename, join } from "node:path";
import { foreignVariables } from "../repo/config/scripts.js";
import { metadataDirectories } from "../git/worktrees.js";
import type { Project } from "../repo/project.js";
import { shortHash } from "../base/text.js";
import { readRecord, updateRecord } from "../state/record.js";
import { arePortsFree } from "../base/ports.js";
import { exclusively } from "./settle.js";

/** Ten ports each from 20000 to 31999, below the range that the kernel hands out by itself. */
const [FIRST_PORT, RANGES, RANGE_SIZE] = [20_000, 1200, 10];

export interface ScriptSite {
  path: string;
  gitDir: string;
  branch: string | undefined;
}

/** The search starts from a hash of the path, so that other repositories' worktrees seldom want the same range. */
async function reservePorts(project: Project, { path, gitDir }: ScriptSite): Promise<number> {
  const taken = new Set(metadataDirectories(project).map((other) => readRecord(other).port));
  taken.add(readRecord(project.gitDir).port);
  const first = Number.parseInt(shortHash(path).slice(-8), 16);
  let port = FIRST_PORT;
  // Where nothing may listen, as in a sandbox, no range tests free: after some tries, any that is not reserved will do.
  for (let step = 0, busy = 0; step < RANGES; step++) {
    port = FIRST_PORT + ((first + step) % RANGES) * RANGE_SIZE;
    if (!taken.has(port) && (busy++ >= 20 || (await arePortsFree(port, RANGE_SIZE)))) break;
  }
  updateRecord(gitDir, { port });
  return port;
}

/** The variables for anything that coppice runs in a worktree. The first call reserves its ports. */
export async function scriptEnvironment(
  project: Project,
  site: ScriptSite,
  base: string | undefined,
): Promise<Record<string, string>> {
  const reserved = (): number | undefined => readRecord(site.gitDir).port;
  const port = reserved() ?? (await exclusively(project, async () => reserved() ?? reservePorts(project, site)));
  return {
    ...foreignVariables({ root: project.home, worktree: site.path, port, base: base ?? "" }),
    COPPICE_ROOT: project.home,
    COPPICE_WORKTREE: site.path,
    COPPICE_BRANCH: site.branch ?? "",
    COPPICE_BASE: base ?? "",
    COPPICE_PORT: String(port),
  };
}

/** Where a worktree's script logs to. */
export function scriptLog(project: Project, path: string, script: string): string {
  return join(project.stateDir, "logs", `${basename(path).slice(0, 50)}-${script}-${project.operation}.log`);
}

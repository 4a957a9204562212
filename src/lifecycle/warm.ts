import { MOST_SPARES } from "../apply/spares.js";
import { startPointOf } from "../repo/bases.js";
import type { Project } from "../repo/project.js";
import { listSpares, readSeals, type Spare } from "../inspect/spares.js";
import { CoppiceError } from "../base/errors.js";
import { type CommonOptions, warn } from "../base/events.js";
import { shellWord } from "../base/text.js";
import { formatBytes } from "../base/units.js";
import { diskSpace } from "../base/disk.js";
import { statOf } from "../base/files.js";
import { changing } from "./command.js";
import { fetchBase } from "./fetch-base.js";
import { furnish } from "./furnish.js";
import { openScratch, type Scratch } from "./scratch.js";

export interface WarmOptions extends CommonOptions {
  /** How many worktrees to have spares for. Default: 1. */
  count?: number | undefined;
  base?: string | undefined;
}

export interface WarmResult {
  /** How many more spares there are than before. */
  made: number;
  spares: Spare[];
}

function checkRequest(project: Project, count: number): void {
  if (!Number.isInteger(count) || count < 1 || count > MOST_SPARES) {
    throw new CoppiceError("usage", `warm keeps from 1 to ${MOST_SPARES} spares, not ${count}.`, "coppice warm 3");
  }
  if (!project.config.warm.enabled) {
    throw new CoppiceError(
      "usage",
      "Warm dependencies are turned off.",
      "Set enabled = true under [warm] in the config.",
    );
  }
  if (diskSpace(project.gitDir).low) {
    throw new CoppiceError("disk-full", "The disk is too full to keep spares.", "Free some space: coppice sweep");
  }
}

/** Returns the bytes that the worktree will leave as spares, if it leaves any. */
async function fill(project: Project, scratch: Scratch, base: string | undefined): Promise<number | undefined> {
  if (statOf(scratch.path)?.dev !== statOf(project.gitDir)?.dev) {
    throw new CoppiceError(
      "file-system",
      `${project.worktreesDir} is on another file system than the repository, so no spare can be renamed into it.`,
      "Set dir in the config to a place beside the repository.",
    );
  }
  const report = await furnish(project, scratch, { base, warm: true, mark: scratch.mark });
  if (report?.status === "failed") {
    throw new CoppiceError("setup-failed", `Setup failed: ${report.problem}`, `cat ${shellWord(report.log ?? "")}`);
  }
  const sizes = readSeals(scratch.gitDir).flatMap((seal) => seal.survey?.bytes ?? []);
  return sizes.length > 0 ? sizes.reduce((sum, bytes) => sum + bytes) : undefined;
}

async function warmIn(project: Project, { count = 1, base }: WarmOptions): Promise<WarmResult> {
  checkRequest(project, count);
  const { context, config } = project;
  const { refs, name } = await fetchBase(project, { base, fetch: true });
  const point = await startPointOf(project, refs, name);
  const before = listSpares(project).length;
  // All stay open until the end: each takes and proves a spare that there is, or else copies the first.
  const open: Scratch[] = [];
  try {
    while (open.length < count) {
      const scratch = await openScratch(project, "warm", point.commit);
      open.push(scratch);
      const bytes = await fill(project, scratch, point.base);
      if (bytes === undefined) {
        const hint =
          "Spares need a lockfile of npm, pnpm, yarn, bun or Cargo, and a setup that begins with its install.";
        warn(context, `${point.ref} has no dependencies that can be kept.`, hint);
        break;
      }
      if (bytes * Math.min(count, open.length + 1) > config.warm.maxSize) {
        const sizes = `Each takes ${formatBytes(bytes)}, and the cap is ${formatBytes(config.warm.maxSize)}`;
        warn(context, `Not all the spares fit. ${sizes}.`, "Raise max_size under [warm] in the config.");
        break;
      }
    }
  } finally {
    for (const scratch of open) await scratch.close();
  }
  const spares = listSpares(project);
  return { made: Math.max(0, spares.length - before), spares };
}

/** Sees to it that the next `count` worktrees of the base find their dependencies ready. */
export function warm(options: WarmOptions): Promise<WarmResult> {
  return changing(options, (project) => warmIn(project, options));
}

import { coppiceCommand } from "../base/command-line.js";
import { diskSpace } from "../base/disk.js";
import { CoppiceError } from "../base/errors.js";
import { type CommonOptions, warn } from "../base/events.js";
import { establish } from "../base/fact.js";
import { statOf } from "../base/files.js";
import { shellWord } from "../base/text.js";
import { formatBytes } from "../base/units.js";
import { placeOf } from "../git/worktrees.js";
import { startPointOf } from "../repo/bases.js";
import { editConfig } from "../repo/config/load.js";
import { fetchBase } from "../repo/fetch-base.js";
import type { Project } from "../repo/project.js";
import { withRecovery } from "../safety/with-recovery.js";
import { setUpWorktree } from "../setup/setup.js";
import { readInstallManifests } from "../setup/spares/manifest.js";
import type { Spare } from "../setup/spares/store.js";
import { completeSurveys, listSpareCheckouts, listSpares, MAX_SPARES } from "../setup/spares/store.js";
import { openScratch, type ScratchWorktree } from "../worktree/scratch.js";
import { futureSpare } from "../worktree/spares/keep.js";

export interface WarmOptions extends CommonOptions {
  /** How many worktrees to have spares for. Default: 1. */
  count?: number | undefined;
  base?: string | undefined;
}

export interface WarmResult {
  /** How many more spare dependencies there are than before. */
  made: number;
  spares: Spare[];
  /** The same two for spare checkouts. */
  madeCheckouts: number;
  spareCheckouts: Spare[];
}

function checkRequest(project: Project, count: number, base: string | undefined): void {
  if (!Number.isInteger(count) || count < 1 || count > MAX_SPARES) {
    const nearest = Math.min(Math.max(Math.round(count) || 1, 1), MAX_SPARES);
    const hint = coppiceCommand(["warm", String(nearest)], { "--base": base });
    throw new CoppiceError("usage", `warm keeps from 1 to ${MAX_SPARES} spares, not ${count}.`, hint);
  }
  if (!project.config.warm.enabled) {
    throw new CoppiceError(
      "usage",
      "Spares are turned off.",
      `Set enabled = true under [warm]: ${editConfig(project)}`,
    );
  }
  if (project.config.confine.enabled) {
    const hint = `To have them, set enabled = false under [confine]: ${editConfig(project)}`;
    throw new CoppiceError("usage", "Confined worktrees neither take nor leave spares.", hint);
  }
  if (diskSpace(project.gitDir).low) {
    throw new CoppiceError("disk-full", "The disk is too full to keep spares.", "Free some space: coppice sweep");
  }
}

/** Sets the worktree up. Returns the size of the dependencies that its removal will keep, or undefined if it keeps none. */
async function installIn(
  project: Project,
  scratch: ScratchWorktree,
  base: string | undefined,
): Promise<number | undefined> {
  if (statOf(scratch.path)?.dev !== statOf(project.gitDir)?.dev) {
    throw new CoppiceError(
      "file-system",
      `${project.worktreesDir} is on another file system than the repository, so no spare can be renamed into it.`,
      `Set dir to a place beside the repository: ${editConfig(project)}`,
    );
  }
  const report = await setUpWorktree(project, { ...scratch, base }, { warm: true });
  if (report?.status === "failed") {
    throw new CoppiceError("setup-failed", `Setup failed: ${report.problem}`, `cat ${shellWord(report.log ?? "")}`);
  }
  await completeSurveys(scratch);
  const sizes = readInstallManifests(scratch.gitDir).flatMap((manifest) => manifest.relocation?.bytes ?? []);
  return sizes.length > 0 ? sizes.reduce((sum, bytes) => sum + bytes) : undefined;
}

/** The size of the spare checkout that the worktree will leave, or undefined if it leaves none. */
async function checkoutBytes(project: Project, scratch: ScratchWorktree): Promise<number | undefined> {
  const bytes = await establish(async () => (await futureSpare(project, placeOf(project, scratch)))?.bytes);
  return typeof bytes === "number" ? bytes : undefined;
}

function warnOfUnkept({ context }: Project, ref: string, dependencies?: number, checkout?: number): void {
  if (dependencies === undefined) {
    const hint = "They need a lockfile of npm, pnpm, yarn, bun or Cargo, and a setup that begins with its install.";
    warn(context, `${ref} has no dependencies that can be kept.`, hint);
  }
  if (checkout === undefined) {
    const settings = "core.splitIndex, core.ignoreStat, attr.tree, GIT_ATTR_SOURCE or a relative core.attributesFile";
    warn(context, `A checkout of ${ref} cannot be kept.`, `Git must work without ${settings}: git config --list`);
  }
}

async function warmIn(project: Project, { count = 1, base }: WarmOptions): Promise<WarmResult> {
  checkRequest(project, count, base);
  const { context, config } = project;
  const { maxSize } = config.warm;
  const { refs, name } = await fetchBase(project, { base, fetch: true });
  const point = await startPointOf(project, refs, name);
  const before = { spares: listSpares(project).length, checkouts: listSpareCheckouts(project).length };
  // Each scratch worktree takes existing spares, copies an earlier one's install, or installs, and leaves spares when it
  // is removed. All stay until the end: otherwise each would take the spares that the one before had left.
  const open: ScratchWorktree[] = [];
  try {
    while (open.length < count) {
      const scratch = await openScratch(project, "warm", point.commit);
      open.push(scratch);
      const dependencies = await installIn(project, scratch, point.base);
      const checkout = await checkoutBytes(project, scratch);
      const bytes = (dependencies ?? 0) + (checkout ?? 0);
      if (open.length === 1) warnOfUnkept(project, point.ref, dependencies, checkout);
      if (open.length === 1 && bytes * count > maxSize) {
        const sizes = `Each takes ${formatBytes(bytes)}, and the cap is ${formatBytes(maxSize)}`;
        warn(context, `Not all the spares fit. ${sizes}.`, `Raise max_size under [warm]: ${editConfig(project)}`);
      }
      // Dependencies get room first, so it goes on for as long as those fit.
      const needed = dependencies ?? checkout;
      if (needed === undefined || needed * (open.length + 1) > maxSize) break;
    }
  } finally {
    for (const scratch of open) await scratch.close();
  }
  const [spares, spareCheckouts] = [listSpares(project), listSpareCheckouts(project)];
  return {
    made: Math.max(0, spares.length - before.spares),
    spares,
    madeCheckouts: Math.max(0, spareCheckouts.length - before.checkouts),
    spareCheckouts,
  };
}

/** Makes spares, so that the next `count` worktrees of the base find their files and dependencies ready. */
export function warm(options: WarmOptions): Promise<WarmResult> {
  return withRecovery(options, (project) => warmIn(project, options));
}

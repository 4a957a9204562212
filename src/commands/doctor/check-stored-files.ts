import { editCommand } from "../../base/command-line.js";
import { damagedMarks } from "../../exec/confine/state.js";
import { damagedReservations } from "../../exec/port-reservations.js";
import { metadataDirectories } from "../../git/links.js";
import { damagedRepositoryEntries } from "../../repo/known-repositories.js";
import type { Project } from "../../repo/project.js";
import type { DamagedFile } from "../../repo/stored.js";
import { damagedRunFiles } from "../../run/state/damage.js";
import { damagedWorkerFiles } from "../../run/workers/damage.js";
import { intentDamage, recordDamage, savedEntryDamage } from "../../safety/repair/damaged.js";
import { unlistedPins } from "../../safety/repair/pins.js";
import { damagedLiftedTicks } from "../../safety/ticks/lifted.js";
import { damagedTickRecords } from "../../safety/ticks/record.js";
import { damagedSessionFiles } from "../../sessions/damage.js";
import { damagedServiceFiles } from "../../sessions/services/damage.js";
import { damagedSetupFiles } from "../../setup/damage.js";
import { damagedPullRequestCache } from "../list/pull-request-cache.js";
import { damagedReviewFiles } from "../review/store.js";
import { damagedSyncFile } from "../sync/take-turn.js";
import type { Finding } from "./finding.js";

/** Each feature that stores files lists its damaged ones here.  One without a `fix` is left to the user. */
const DAMAGE_SOURCES: readonly ((project: Project) => DamagedFile[] | Promise<DamagedFile[]>)[] = [
  intentDamage,
  savedEntryDamage,
  unlistedPins,
  recordDamage,
  damagedSetupFiles,
  (project) => metadataDirectories(project).flatMap(damagedMarks),
  damagedSessionFiles,
  damagedServiceFiles,
  damagedRunFiles,
  damagedTickRecords,
  damagedLiftedTicks,
  damagedWorkerFiles,
  damagedReviewFiles,
  damagedSyncFile,
  damagedPullRequestCache,
  damagedRepositoryEntries,
  damagedReservations,
];

export async function checkStoredFiles(project: Project): Promise<Finding[]> {
  const damage = await Promise.all(DAMAGE_SOURCES.map((source) => source(project)));
  return findingsOf(damage.flat());
}

export function findingsOf(damage: readonly DamagedFile[]): Finding[] {
  return damage.map(({ path, problem, remedy, fix }) => ({
    code: "damaged-file",
    message: problem,
    remedy: remedy ?? `Correct it, or delete it if you can do without it: ${editCommand(path)}`,
    fix,
  }));
}

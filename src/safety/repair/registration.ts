import { basename, dirname, join } from "node:path";
import { writeAtomically } from "../../base/files.js";
import { shellWord } from "../../base/text.js";
import { checkoutAround } from "../../git/find-repository.js";
import { linkedMetadata } from "../../git/links.js";
import type { Project } from "../../repo/project.js";
import type { DamagedFile } from "../../repo/stored.js";
import { type BrokenRegistration, brokenRegistrations } from "../facts/half-registered.js";
import { nearbyCheckouts } from "../facts/presence.js";
import { withRepositoryLock } from "../journal/recovery.js";
import { reportRecovery } from "../journal/report.js";
import { moveToTrash } from "../trash.js";
import { headByHand, lostHead, writeHead } from "./head.js";
import { linkWorktree } from "./link.js";

/** The checkout whose `.git` file names this metadata, among `named`, the current one and those nearby. */
function checkoutOf(project: Project, gitDir: string, named: readonly string[]): string | undefined {
  const paths = [...named, checkoutAround(project.cwd), ...nearbyCheckouts(project).map(({ path }) => path)];
  return paths.find((path) => path && linkedMetadata(path) === gitDir);
}

/** How to write one lost file again. Undefined if nothing tells what it held. */
async function repairFor(
  project: Project,
  { gitDir, used }: BrokenRegistration,
  file: BrokenRegistration["lost"][number],
  named: readonly string[],
): Promise<(() => void) | undefined> {
  if (file === "commondir") return () => writeAtomically(join(gitDir, file), "../..\n", 0o666);
  if (file === "HEAD") {
    const head = await lostHead(project, gitDir);
    return head ? () => writeHead(gitDir, head) : undefined;
  }
  const path = checkoutOf(project, gitDir, named);
  if (path) return () => linkWorktree(path, gitDir);
  return used ? undefined : () => void moveToTrash(project, gitDir);
}

/** Repairs what it can of the broken registrations. `named` are checkouts to consider too. Needs the repository's lock. */
export async function repairRegistrations(project: Project, named: readonly string[] = []): Promise<void> {
  for (const broken of brokenRegistrations(project)) {
    let repaired = false;
    // `gitdir` comes last, because its repair may be to drop the whole registration.
    for (const file of broken.lost.toReversed()) {
      const repair = await repairFor(project, broken, file, named);
      repair?.();
      repaired ||= repair !== undefined;
    }
    if (repaired) reportRecovery(project, `Repaired the half-written registration ${broken.gitDir}.`);
  }
}

/** A registration that names a missing place is pruned like any other, which saves its index and pins its commits. */
function gitdirByHand({ worktreesDir }: Project, file: string): string {
  const nowhere = join(worktreesDir, `lost-${basename(dirname(file))}`, ".git");
  const giveUp = `echo ${shellWord(nowhere)} > ${shellWord(file)} && coppice doctor --fix`;
  return `Its checkout was not found. Run \`coppice doctor --fix\` inside it. If it is gone for good: ${giveUp}`;
}

export async function registrationDamage(project: Project, named: readonly string[]): Promise<DamagedFile[]> {
  const damage: DamagedFile[] = [];
  for (const broken of brokenRegistrations(project)) {
    for (const file of broken.lost) {
      const path = join(broken.gitDir, file);
      const problem = `${path} is missing or empty, so git does not know that worktree.`;
      if (await repairFor(project, broken, file, named)) {
        const fix = (): Promise<void> => withRepositoryLock(project, () => repairRegistrations(project, named));
        damage.push({ path, problem, remedy: "Repair its registration.", fix });
      } else {
        damage.push({ path, problem, remedy: file === "HEAD" ? headByHand(path) : gitdirByHand(project, path) });
      }
    }
  }
  return damage;
}

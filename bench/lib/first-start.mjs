import { rmSync } from "node:fs";
import { join } from "node:path";
import { bytesHeldBy } from "./disk.mjs";
import { installableClone, purged } from "./installed.mjs";
import { coppice, git, run, shell } from "./run.mjs";

/**
 * The two sides of a start with default settings and no spare, in a clone whose main checkout has its dependencies.
 * The clock runs until coppice's background work is done, and the disk is all that the repository has gained.
 *
 * `source` is the `warm` field that coppice must report. With null, each round is its first in the repository. With
 * "clone", it has installed once before.
 */
export async function startWithoutSpare(workspace, manager, source = null) {
  const clone = await installableClone(workspace, manager);
  if (!clone) return { skip: `it needs a repository that installs with ${manager}` };
  const { repo, install, addByHand } = clone;
  await run(repo, install);
  let bytesBefore;
  const side = (work, check) => ({
    async before() {
      await shell(repo, "sync");
      bytesBefore = bytesHeldBy(repo);
    },
    run: work,
    async after(_, output) {
      const bytes = bytesHeldBy(repo) - bytesBefore;
      await git(repo, "worktree", "remove", "--force", check(output));
      if (!source) rmSync(join(repo, ".git/coppice"), { recursive: true, force: true });
      return { bytes };
    },
  });
  async function start(round) {
    const result = JSON.parse(await coppice(repo, "start", `ours-${round}`, "--json"));
    await purged(repo);
    return result;
  }
  function requireSource({ path, setup }) {
    if (setup.status !== "ok" || setup.warm !== source) throw new Error(`Setup reported ${JSON.stringify(setup)}`);
    return path;
  }
  if (source) await git(repo, "worktree", "remove", "--force", (await start("first")).path);
  return {
    ours: side(start, requireSource),
    theirs: side(
      (round) => addByHand(`theirs-${round}`),
      (path) => path,
    ),
  };
}

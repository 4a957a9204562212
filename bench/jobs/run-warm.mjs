import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { installableClone, NO_LOCKFILE, purged } from "../lib/installed.mjs";
import { coppice } from "../lib/run.mjs";

export default {
  title: "`run` of 12 trivial tasks with setup on three slots, from no spares",
  peer: "the same with `--no-warm`",
  target: { faster: 3 },
  runs: 1,
  async prepare(workspace) {
    if (!(await installableClone(workspace))) return NO_LOCKFILE;
    const file = join(workspace.directory, "tasks.json");
    const tasks = Array.from({ length: 12 }, (_, n) => ({ title: `Task ${n}`, run: `touch done-${n}` }));
    const side = (name, ...flags) => {
      let repo;
      return {
        async before(round) {
          repo = await workspace.clone(`${name}-${round}`);
          writeFileSync(file, JSON.stringify(tasks));
        },
        run: () => coppice(repo, "run", file, "-j", "3", ...flags),
        after: () => purged(repo),
      };
    };
    return { ours: side("warm"), theirs: side("cold", "--no-warm") };
  },
};

import { join } from "node:path";
import { purged } from "../lib/installed.mjs";
import { coppice, git, run, shell } from "../lib/run.mjs";

const [FILES, CHANGED] = [50_000, 20];

/** Twenty files to a directory, each of about 2 kB. */
function file(n, version) {
  const text = Array.from(
    { length: 50 },
    (_, line) => `export const value${n}_${line} = f(${version}, ${n * line});\n`,
  );
  const content = text.join("");
  return `M 644 inline packages/p${n % 50}/src/d${n % 2500}/file${n}.ts\ndata ${content.length}\n${content}\n`;
}

/** The input of `git fast-import`: `main`, and a branch `next` that changes a few of its files. */
function* history() {
  const commit = (branch) => `commit refs/heads/${branch}\ncommitter Bench <bench@example.invalid> 1 +0000\ndata 0\n`;
  yield commit("main");
  for (let n = 0; n < FILES; n++) yield file(n, 1);
  yield `${commit("next")}from refs/heads/main\n`;
  for (let n = 0; n < CHANGED; n++) yield file(n * 2477, 2);
}

export default {
  title: "`start` with a spare checkout, 50,000 files of which 20 differ",
  peer: "`git worktree add`",
  target: { faster: 3 },
  runs: 3,
  async prepare(workspace) {
    const repo = join(workspace.directory, "large");
    await git(workspace.directory, "init", "-q", "-b", "main", repo);
    await run(repo, ["git", "fast-import", "--quiet", "--depth=0"], { input: history() });
    await git(repo, "reset", "-q", "--hard");
    await coppice(repo, "warm");
    const base = (round) => (round % 2 ? "main" : "next");
    const settle = () => purged(repo).then(() => shell(repo, "sync"));
    const pathOf = (round) => join(repo, ".claude/worktrees", `theirs-${round}`);
    return {
      ours: {
        before: settle,
        run: (round) => coppice(repo, "start", `ours-${round}`, base(round), "--json"),
        async after(round, output) {
          const { path, spareCheckout } = JSON.parse(output);
          if (!spareCheckout) throw new Error("No spare checkout was used");
          if (await git(path, "status", "--porcelain")) throw new Error("The checkout differs from its commit");
          await coppice(repo, "remove", `ours-${round}`);
        },
      },
      // Its worktrees stay, because a file system is slow to make files just after it has deleted many.
      theirs: {
        before: settle,
        run: (round) => git(repo, "worktree", "add", "-q", "-b", `theirs-${round}`, pathOf(round), base(round)),
      },
    };
  },
};

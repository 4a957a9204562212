import { coppice, git, run } from "./run.mjs";

/** A clone with a branch `pr/N` for each of the newest `count` pull requests, or undefined if there are too few. */
export async function cloneWithPullRequests(workspace, count) {
  const listing = ["--sort=-version:refname", `--count=${count}`, "--format=%(refname) %(objectname)"];
  const refs = await git(await workspace.source(), "for-each-ref", ...listing, "refs/pull/*/head");
  const input = refs.replace(/^refs\/pull\/(\d+)\/head/gm, "create refs/heads/pr/$1");
  if (input.split("\n").length < count) return undefined;
  const repo = await workspace.clone(`repo-${count}`);
  await run(repo, ["git", "update-ref", "--stdin"], { input: `${input}\n` });
  await git(repo, "pack-refs", "--all");
  return repo;
}

export const tooFew = (count) => ({ skip: `it needs ${count} refs/pull/N/head, as in a clone made with --mirror` });

/** The side that proves every branch of the clone. */
export const proveAll = (repo) => ({
  run: () => coppice(repo, "sweep", "-n", "--merged-branches"),
  after(_, output) {
    if (!/[1-9]\d* branch/.test(output.split("\n").at(-1))) throw new Error("sweep proved no branch");
  },
});

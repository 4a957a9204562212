import { cloneWithPullRequests, proveAll, tooFew } from "../lib/pull-requests.mjs";
import { shell } from "../lib/run.mjs";

const SQUASH_AND_CHERRY = `
for branch in $(git for-each-ref --format='%(refname)' refs/heads/pr); do
  fork=$(git merge-base main "$branch") || continue
  git cherry main "$(git commit-tree -p "$fork" -m squash "$branch^{tree}")"
done`;

export default {
  title: "Landing proof for 400 pull-request branches",
  peer: "a `commit-tree` squash and `git cherry` for each",
  target: { faster: 8 },
  runs: 3,
  async prepare(workspace) {
    const repo = await cloneWithPullRequests(workspace, 400);
    return repo ? { ours: proveAll(repo), theirs: () => shell(repo, SQUASH_AND_CHERRY) } : tooFew(400);
  },
};

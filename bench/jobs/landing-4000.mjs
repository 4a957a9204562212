import { cloneWithPullRequests, proveAll, tooFew } from "../lib/pull-requests.mjs";

export default {
  title: "Landing proof for 4,000 branches",
  peer: "the newest 400 of them",
  target: { within: 12, megabytes: 300 },
  runs: 3,
  async prepare(workspace) {
    const many = await cloneWithPullRequests(workspace, 4000);
    if (!many) return tooFew(4000);
    return { ours: proveAll(many), theirs: proveAll(await cloneWithPullRequests(workspace, 400)) };
  },
};

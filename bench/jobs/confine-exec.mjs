import { join } from "node:path";
import { median } from "../lib/measure.mjs";
import { BIN, run } from "../lib/run.mjs";

/** Each side is the median of its own rounds, so the difference is what confinement adds to one command. */
function timed(work, times) {
  return async () => {
    const began = performance.now();
    await work();
    times.push(performance.now() - began);
  };
}

export default {
  title: "`exec --confine` of `true`",
  peer: "the same without",
  target: { within: 1.5 },
  runs: 31,
  async prepare(workspace) {
    const repo = await workspace.clone();
    const env = { XDG_CACHE_HOME: join(workspace.directory, "cache") };
    const coppice = (...args) => run(repo, [process.execPath, BIN, ...args], { env });
    await coppice("start", "confined", "--no-setup", "--no-fetch", "--confine");
    await coppice("start", "plain", "--no-setup", "--no-fetch");
    const [confined, plain] = [[], []];
    return {
      ours: timed(() => coppice("exec", "--confine", "confined", "--", "true"), confined),
      theirs: timed(() => coppice("exec", "plain", "--", "true"), plain),
      limits: () => [
        { title: "What confinement adds to it", value: median(confined) - median(plain), unit: " ms", under: 50 },
      ],
    };
  },
};

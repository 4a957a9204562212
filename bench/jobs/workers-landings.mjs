// Times the coordinator alone: it is killed while all tasks run, and resumed when all results are waiting.
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { shell } from "../lib/run.mjs";
import { Farm, noServer } from "../lib/workers.mjs";

const COUNT = 100;

const GATED = `touch "$COPPICE_TASK_ID" "$COPPICE_ROOT/../began-$COPPICE_TASK_ID"
until [ -e "$COPPICE_ROOT/../gate" ] || [ ! -e "$COPPICE_ROOT" ]; do sleep 2; done`;

const FETCH_AND_SQUASH = `
for ref in $(git -C ../origin.git for-each-ref --no-merged main --format='%(refname)' refs/coppice); do
  git fetch -q origin "$ref"
  git merge -q --squash FETCH_HEAD
  git commit -qm "$ref"
done`;

async function withResultsWaiting(home) {
  const farm = await Farm.create(home, COUNT, GATED);
  const drain = await farm.addWorker(COUNT);
  const run = farm.launch();
  while (readdirSync(home).filter((name) => name.startsWith("began-")).length < COUNT) {
    if (run.exitCode !== null) throw new Error("the run ended before its tasks began");
    await sleep(200);
  }
  run.kill("SIGKILL");
  await once(run, "exit");
  writeFileSync(join(home, "gate"), "");
  await drain();
  await farm.addWorker(20);
  return farm;
}

function side(directory, name, land) {
  let farm;
  return {
    async before(round) {
      farm = await withResultsWaiting(join(directory, `${name}-${round}`));
    },
    async run() {
      const began = performance.now();
      await land(farm);
      console.error(`${name}: ${(COUNT / ((performance.now() - began) / 1000)).toFixed(1)} landings per second`);
    },
    after: () => farm.finish(),
  };
}

export default {
  title: `The coordinator fetches and lands ${COUNT} results`,
  peer: "`git fetch`, `merge --squash` and `commit` for each",
  target: { within: 3 },
  runs: 3,
  prepare: ({ directory }) =>
    noServer ?? {
      ours: side(directory, "coppice", (farm) => farm.run("--resume")),
      theirs: side(directory, "git", (farm) => shell(farm.repo, FETCH_AND_SQUASH)),
    },
};

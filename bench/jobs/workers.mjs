import { join } from "node:path";
import { Farm, noServer } from "../lib/workers.mjs";

function side(directory, workers) {
  let farm;
  return {
    async before(round) {
      farm = await Farm.create(join(directory, `${workers}-${round}`), 200, 'sleep 5; touch "$COPPICE_TASK_ID"');
      for (let n = 0; n < workers; n++) await farm.addWorker(5);
    },
    run: () => farm.run(farm.tasks),
    after: () => farm.finish(),
  };
}

export default {
  title: "200 tasks of `sleep 5` on four workers of five slots",
  peer: "one such worker",
  target: { faster: 3.4 },
  runs: 1,
  prepare: ({ directory }) => noServer ?? { ours: side(directory, 4), theirs: side(directory, 1) },
};

import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, write } from "../../support/sandbox.js";
import { Cluster, hasServer, statuses } from "./cluster.js";

test.skipIf(!hasServer)("a worker's silence, uncounted cost, usage limit and spent budget reach the run", async () => {
  const box = await Cluster.start();
  write(join(box.dir, "config/coppice/config.toml"), '[run]\nwarn_silent_after = "200ms"');
  const hold = box.hold("a");
  const agent = `while [ -e "$T/hold-a" ]; do sleep 0.1; done
    [ -e "$T/hit" ] || { touch "$T/hit"; echo "Usage limit reached. Try again in 1s."; exit 1; }
    [ $COPPICE_TASK_ID = one ] || { echo "Credit balance is too low"; exit 1; }; touch one`;
  await box.worker("a", ["-j", "1", "--agent-command", agent], { env: { XDG_CONFIG_HOME: join(box.dir, "config") } });
  const run = box.run(["one", "two"], ["--max-cost", "1", "-j", "1"]);
  await eventually(() => run.output.stderr.includes("one: Its agent printed nothing for 200ms."));
  rmSync(hold);
  const result = await run.done;
  expect(statuses(result)).toEqual({ one: "landed", two: "cancelled" });
  expect(result.json().holds).toMatchObject([{ kind: "stopped", cause: "budget" }]);
  expect(result.stderr).toMatch(/cannot count the tasks of the worker.*Paused until/s);
});

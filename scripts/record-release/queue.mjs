// A run on a queue, whose coordinator and worker were both killed in mid-attempt. It needs valkey-server.
import { once } from "node:events";
import { createServer } from "node:net";
import { list, reports, stop, task } from "./runs.mjs";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function queueScenario(stage) {
  const run = list(stage, [task("one"), task("two", { depends_on: ["one"] })]);
  stage.addRemote();
  stage.gitIn(".", "clone", "-q", "--template=", "origin.git", "worker");
  const port = await freePort();
  const server = stage.spawn("valkey-server", ["--bind", "127.0.0.1", "--port", String(port), "--save", ""]);
  await stage.until(() => server.output.stdout.includes("Ready to accept"));
  const queue = ["--queue", `redis://127.0.0.1:${port}`];
  stage.hold("two");
  const worker = stage.start(["worker", ...queue, "--allow-shell"], { cwd: "worker" });
  const coordinator = stage.start([...run, ...queue]);
  let live;
  await stage.reached("two");
  await stage.until(async () => {
    live = await stage.coppice("status");
    return live.workers?.[0]?.tasks.includes("two");
  });
  await Promise.all([stop(coordinator), stop(worker)]);
  return { live, ...(await reports(stage)) };
}

// A worker runs tasks in its own clone for coordinators elsewhere (coordinator.ts has the other side).
//
// 1. Connect to the queue and choose the agent, so that a bad setting fails before any job is taken.
// 2. Publish a status every second. From these a coordinator knows how many jobs to queue, and who can take them.
// 3. Take jobs (consumer.ts). One that this worker cannot do goes back, since another worker may be able to.
// 4. For each job, fetch its commit, make the attempt on a branch of its own, push the result, and complete the job
//    (assignment.ts). The branch is deleted only once the queue has accepted the result, so no work is lost.
// 5. Meanwhile, clear up after workers that were killed in this clone (tries.ts): their agents may still be running.
// 6. On `drain`, finish the jobs under way. On an abort, stop them and hand them back. Then leave the queue.

import { once, setMaxListeners } from "node:events";
import { hostname } from "node:os";
import type { Agent } from "../../agents/choose.js";
import { CoppiceError, throwIfAborted } from "../../base/errors.js";
import { progress } from "../../base/events.js";
import { SECOND } from "../../base/units.js";
import { type Project, uninterruptible } from "../../repo/project.js";
import { localExecutor } from "../attempts/local.js";
import { agentChooser } from "../job-agents.js";
import type { Address } from "./address.js";
import { connectTo } from "./connection.js";
import { JobConsumer } from "./consumer.js";
import { JobQueue } from "./job-queue.js";
import type { WorkerOptions } from "./options.js";
import { otherAgentsOf, warnOfUnusedWorkerOptions, workerAgent } from "./options.js";
import { SILENCE_LIMIT } from "./protocol.js";
import { Transport } from "./transport.js";
import { clearAbandonedTries } from "./tries.js";
import { repeatEvery, untilAborted } from "./waiting.js";
import { workerHint } from "./worker-command.js";

export interface WorkerResult {
  name: string;
  /** How many jobs it took. */
  jobs: number;
}

export async function runWorker(given: Project, address: Address, options: WorkerOptions): Promise<WorkerResult> {
  const project = uninterruptible(given);
  const { signal, drain, allowShell: shell = false, maxParallel: slots = project.config.run.maxParallel } = options;
  if (!Number.isInteger(slots) || slots < 1)
    throw new CoppiceError(
      "usage",
      "maxParallel must be 1 or more.",
      workerHint("Start it again", address, { ...options, maxParallel: 1 }),
    );
  const transport = await Transport.open(project);
  const { repository } = transport;
  const redis = await connectTo(address, given.context);
  let agent: Agent | undefined;
  let otherAgents: string[];
  try {
    agent = workerAgent(project, options);
    otherAgents = otherAgentsOf(project, options, agent);
  } catch (error) {
    redis.disconnect();
    throw error;
  }
  warnOfUnusedWorkerOptions(project, options, agent);
  const name = `${hostname()}:${process.pid}`;
  const [stopWaiting, finished] = [new AbortController(), new AbortController()];
  setMaxListeners(0, stopWaiting.signal);
  const choose = agentChooser(project, options);
  // A task's verify is a shell line from the queue, like a shell task's command.
  const agentOf: typeof choose = (wanted) => choose(options.allowShell ? wanted : { ...wanted, verify: undefined });
  const executor = localExecutor(project, { agentOf, slots, warm: options.warm });
  const jobQueue = new JobQueue(redis, repository);
  const description = { name, release: COPPICE_VERSION, repository, agent: agent?.label ?? null, shell, slots };
  const allowShellHint = workerHint("To allow them, restart it", address, { ...options, allowShell: true });
  const consumer = new JobConsumer(
    { name, project, jobQueue, transport, executor, stopWaiting: stopWaiting.signal, allowShellHint },
    { ...description, otherAgents, tasks: [], draining: false, recentFailures: {} },
  );
  const takes = [agent && `tasks for ${agent.label}`, shell && "shell tasks"].filter(Boolean).join(" and ");
  progress(project.context, `${name} serves ${repository} from ${address.shown}: ${takes}, ${slots} at a time.`);

  const unclearable = new Set<string>();
  const background = Promise.all([
    repeatEvery(SECOND, finished.signal, () => untilAborted(finished.signal, consumer.heartbeat())),
    repeatEvery(2 * SECOND, finished.signal, () => clearAbandonedTries(project, unclearable)),
  ]);
  const signals = [signal, drain].flatMap((one) => one ?? []);
  if (!signals.some(({ aborted }) => aborted)) await Promise.race(signals.map((one) => once(one, "abort")));

  // While it drains, the worker gives up on a server that has been away so long that the jobs are lost anyway. An
  // interrupt stops the work at once, and leaves three seconds to hand the jobs back.
  let deadline = Date.now() + SILENCE_LIMIT;
  const watching = repeatEvery(100, finished.signal, async () => {
    if (signal?.aborted) consumer.stopWork();
    if (signal?.aborted) deadline = Math.min(deadline, Date.now() + 3 * SECOND);
    else if (redis.status === "ready") deadline = Date.now() + SILENCE_LIMIT;
    if (Date.now() < deadline) return;
    stopWaiting.abort();
    consumer.stopWork();
  });
  await consumer.drain();
  finished.abort();
  transport.abortTransfers();
  await Promise.all([background, watching]);
  await consumer.close();
  throwIfAborted(signal);
  return { name, jobs: consumer.jobsTaken };
}

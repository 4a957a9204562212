import { once, setMaxListeners } from "node:events";
import { hostname } from "node:os";
import type { Agent } from "../agents/choose.js";
import { type Project, uninterruptible } from "../repo/project.js";
import { CoppiceError, throwIfAborted } from "../base/errors.js";
import { progress } from "../base/events.js";
import { SECOND } from "../base/units.js";
import { localExecutor } from "../run/attempts/local.js";
import { agentFor, namesAgent } from "../run/options.js";
import type { Address } from "../run/workers/address.js";
import { Board } from "../run/workers/job-queue.js";
import { connectTo } from "../run/workers/connection.js";
import type { WorkerOptions, WorkerResult } from "./index.js";
import { SILENCE } from "../run/workers/protocol.js";
import { Service } from "../run/workers/consumer.js";
import { Transport } from "../run/workers/transport.js";
import { clearAbandonedTries } from "./tries.js";
import { every, unless } from "../run/workers/waiting.js";

/** A worker that allows shell tasks can do without an agent, unless one was asked for. */
function agentOf(project: Project, options: WorkerOptions): Agent | undefined {
  try {
    return agentFor(project, options);
  } catch (error) {
    if (!options.allowShell || namesAgent(project, options)) throw error;
    return undefined;
  }
}

export async function serve(given: Project, address: Address, options: WorkerOptions): Promise<WorkerResult> {
  const project = uninterruptible(given);
  const { signal, drain, allowShell: shell = false, maxParallel: slots = project.config.run.maxParallel } = options;
  if (!Number.isInteger(slots) || slots < 1)
    throw new CoppiceError("usage", "maxParallel must be 1 or more.", "See the usage: coppice worker --help");
  const transport = await Transport.open(project);
  const { repository } = transport;
  const redis = await connectTo(address, given.context);
  let agent: Agent | undefined;
  try {
    agent = agentOf(project, options);
  } catch (error) {
    redis.disconnect();
    throw error;
  }
  const name = `${hostname()}:${process.pid}`;
  const [impatience, over] = [new AbortController(), new AbortController()];
  setMaxListeners(0, impatience.signal);
  const executor = localExecutor(project, { agent, slots, warm: options.warm });
  const board = new Board(redis, repository);
  const traits = { name, release: COPPICE_VERSION, repository, agent: agent?.label ?? null, shell, slots };
  const service = new Service(
    { name, project, board, transport, executor, impatience: impatience.signal },
    { ...traits, tasks: [], draining: false, setbacks: {} },
  );
  const takes = [agent && `tasks for ${agent.label}`, shell && "shell tasks"].filter(Boolean).join(" and ");
  progress(project.context, `${name} serves ${repository} from ${address.shown}: ${takes}, ${slots} at a time.`);

  const unclearable = new Set<string>();
  const chores = Promise.all([
    every(SECOND, over.signal, () => unless(over.signal, service.beat())),
    every(2 * SECOND, over.signal, () => clearAbandonedTries(project, unclearable)),
  ]);
  const signals = [signal, drain].flatMap((one) => one ?? []);
  if (!signals.some(({ aborted }) => aborted)) await Promise.race(signals.map((one) => once(one, "abort")));

  let patience = Date.now() + SILENCE;
  const watching = every(100, over.signal, async () => {
    if (signal?.aborted) service.stopWork();
    if (signal?.aborted) patience = Math.min(patience, Date.now() + 3 * SECOND);
    else if (redis.status === "ready") patience = Date.now() + SILENCE;
    if (Date.now() < patience) return;
    impatience.abort();
    service.stopWork();
  });
  await service.drain();
  over.abort();
  transport.halt();
  await Promise.all([chores, watching]);
  await service.close();
  throwIfAborted(signal);
  return { name, jobs: service.taken };
}

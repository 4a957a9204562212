import { stripVTControlCharacters } from "node:util";
import { mapParallel } from "../../base/concurrency.js";
import type { FailedCheck } from "../forge.js";
import { list, type Server, send } from "./glab.js";

export interface PipelineJson {
  id: number;
  project_id: number;
  status: string;
  web_url: string;
  yaml_errors?: string | null;
}

interface JobJson {
  id: number;
  name: string;
  status: string;
  allow_failure: boolean;
  failure_reason?: string;
  web_url: string;
  /** Only on a job that triggers another pipeline. */
  downstream_pipeline?: PipelineJson | null;
}

const FAILED = ["failed", "canceled"];
const LOG_LINES = 40;
const LOG_CHARACTERS = 4000;
/** Each log is a call of its own, and a fault that fails more jobs than this shows in the first ones. */
const LOGS = 10;

/** The end of a job's log as its page shows it: without colours, time stamps, section marks or overwritten progress. */
function endOfLog(log: string): string {
  const lines = stripVTControlCharacters(log.slice(-20 * LOG_CHARACTERS))
    .split(/\r*\n/)
    .map((line) => line.replace(/^.*\r|^\d{4}-\S+Z [\da-f]{2}[OE][ +]/s, ""))
    .filter((line) => line.trim() !== "" && !/^section_(start|end):\d+:/.test(line));
  return lines.slice(-LOG_LINES).join("\n").slice(-LOG_CHARACTERS);
}

async function jobsThatFailed(server: Server, pipeline: PipelineJson): Promise<(JobJson & { log?: string })[]> {
  const action = `read pipeline ${pipeline.id}`;
  const project = `projects/${pipeline.project_id}`;
  const path = `${project}/pipelines/${pipeline.id}`;
  const failedOf = async (kind: string): Promise<JobJson[]> => {
    const scopes = FAILED.map((status): [string, string] => ["scope[]", status]);
    const jobs = await list<JobJson>(server, { action, path: `${path}/${kind}`, mayBeHidden: true }, scopes);
    return jobs.filter((job) => !job.allow_failure).sort((one, other) => one.id - other.id);
  };
  const jobs = (await failedOf("jobs")).map((job) => ({ ...job, log: `${project}/jobs/${job.id}/trace` }));
  const triggered = await mapParallel(await failedOf("bridges"), async (trigger) => {
    const below = trigger.downstream_pipeline ? await jobsThatFailed(server, trigger.downstream_pipeline) : [];
    return below.length > 0 ? below.map((job) => ({ ...job, name: `${trigger.name} / ${job.name}` })) : [trigger];
  });
  return [...jobs, ...triggered.flat()];
}

/** The jobs that fail a pipeline or one that it triggered. If none can be seen, the pipeline stands for them. */
export async function failedChecks(server: Server, pipeline: PipelineJson): Promise<FailedCheck[]> {
  const jobs = await jobsThatFailed(server, pipeline);
  if (jobs.length === 0 && FAILED.includes(pipeline.status)) {
    return [{ name: "pipeline", url: pipeline.web_url, summary: pipeline.yaml_errors ?? pipeline.status }];
  }
  return mapParallel([...jobs.entries()], async ([index, { name, web_url, log, failure_reason, status }]) => {
    const reply =
      log && index < LOGS ? await send(server, { action: `read the log of ${name}`, path: log }) : undefined;
    // A log may have expired, and the job has failed all the same.
    const end = reply?.code === 0 ? endOfLog(reply.text) : "";
    return { name, url: web_url, summary: end || (failure_reason ?? status).replaceAll("_", " ") };
  });
}

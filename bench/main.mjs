// Times coppice beside its peers: npm run bench -- [repository...] [--only NAME,...] [--runs N]
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir, totalmem } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { generate } from "./lib/generate.mjs";
import { compare } from "./lib/measure.mjs";
import { limitRow, rowsOf, table } from "./lib/report.mjs";
import { git, isolate } from "./lib/run.mjs";
import { Workspace } from "./lib/workspace.mjs";

const USAGE = "Usage: npm run bench -- [repository...] [--only NAME,...] [--runs N]";

function refuse(message) {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

async function findJobs() {
  const directory = new URL("jobs/", import.meta.url);
  const files = readdirSync(directory).filter((file) => file.endsWith(".mjs"));
  const load = async (file) => ({ ...(await import(new URL(file, directory))).default, name: basename(file, ".mjs") });
  return Promise.all(files.sort().map(load));
}

async function givenRepository(argument) {
  // npm runs scripts in the package's directory, and notes where it was called.
  const path = resolve(process.env.INIT_CWD ?? "", argument);
  const gitDir = await git("/", "-C", path, "rev-parse", "--path-format=absolute", "--git-common-dir");
  return { label: basename(path), source: async () => gitDir };
}

async function readArguments(jobs) {
  const options = { only: { type: "string" }, runs: { type: "string" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const known = jobs.map(({ name }) => name);
  const names = values.only?.split(",") ?? known;
  const stray = names.find((name) => !known.includes(name));
  if (stray !== undefined) throw new Error(`There is no job "${stray}". The jobs are: ${known.join(", ")}.`);
  if (!/^[1-9]\d*$/.test(values.runs ?? "1")) throw new Error("--runs takes a whole number above 0.");
  return {
    chosen: jobs.filter(({ name }) => names.includes(name)),
    runs: values.runs && Number(values.runs),
    given: await Promise.all(positionals.map(givenRepository)),
  };
}

const { chosen, runs, given } = await readArguments(await findJobs()).catch((error) => refuse(error.message));
const root = realpathSync(mkdtempSync(join(tmpdir(), "coppice-bench-")));
const discard = (path) => rmSync(path, { recursive: true, force: true, maxRetries: 10 });
process.on("exit", () => discard(root));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));
isolate(root);

let generated;
const repositories = given.length
  ? given
  : [{ label: "generated", source: () => (generated ??= generate(join(root, "generated.git"))) }];

/** The rows of a job, from the first repository that suits it. */
async function measure(job) {
  let skip;
  for (const { source } of repositories) {
    const directory = join(root, job.name);
    mkdirSync(directory);
    try {
      const plan = await job.prepare(new Workspace(directory, source));
      skip = plan.skip;
      if (skip) continue;
      const own = rowsOf({ ...job, ...plan }, await compare(plan, runs ?? job.runs ?? 7, job.target.megabytes));
      return [...own, ...((await plan.limits?.()) ?? []).map(limitRow)];
    } finally {
      discard(directory);
    }
  }
  console.error(`${job.name} skipped: ${skip}`);
  return [];
}

const rows = [];
for (const job of chosen) {
  console.error(`${job.name}...`);
  try {
    const own = await measure(job);
    for (const cells of own) console.error(`  ${cells.slice(2).filter(Boolean).join(", ")}`);
    rows.push(...own);
  } catch (error) {
    console.error(`${job.name} failed: ${error.message}`);
    process.exitCode = 1;
  }
}

const labels = repositories.map(({ label }) => label).join(", ");
const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(table(rows));
console.log(
  `\nRepositories: ${labels}. ${machine}, ${process.platform}, Node ${process.version}, ${await git("/", "version")}.`,
);

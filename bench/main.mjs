// Times coppice beside its peers: npm run bench -- [repository] [--only NAME,...] [--runs N]
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir, totalmem } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { generate } from "./lib/generate.mjs";
import { compare } from "./lib/measure.mjs";
import { rowsOf, table } from "./lib/report.mjs";
import { git, isolate } from "./lib/run.mjs";
import { Workspace } from "./lib/workspace.mjs";

const USAGE = "Usage: npm run bench -- [repository] [--only NAME,...] [--runs N]";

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

async function readArguments(jobs) {
  const options = { only: { type: "string" }, runs: { type: "string" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const known = jobs.map(({ name }) => name);
  const names = values.only?.split(",") ?? known;
  const stray = names.find((name) => !known.includes(name));
  if (stray !== undefined) throw new Error(`There is no job "${stray}". The jobs are: ${known.join(", ")}.`);
  if (!/^[1-9]\d*$/.test(values.runs ?? "1")) throw new Error("--runs takes a whole number above 0.");
  if (positionals.length > 1) throw new Error("Name one repository at most.");
  // npm runs scripts in the package's directory, and notes where it was called.
  const path = positionals[0] && resolve(process.env.INIT_CWD ?? "", positionals[0]);
  return {
    chosen: jobs.filter(({ name }) => names.includes(name)),
    runs: values.runs && Number(values.runs),
    label: path ? basename(path) : "generated",
    given: path && (await git("/", "-C", path, "rev-parse", "--path-format=absolute", "--git-common-dir")),
  };
}

const { chosen, runs, label, given } = await readArguments(await findJobs()).catch((error) => refuse(error.message));
const root = realpathSync(mkdtempSync(join(tmpdir(), "coppice-bench-")));
const discard = (path) => rmSync(path, { recursive: true, force: true, maxRetries: 10 });
process.on("exit", () => discard(root));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));
isolate(root);

let source = given;
const sourceOf = async () => {
  source ??= await generate(join(root, "generated.git"));
  return source;
};
const rows = [];
for (const job of chosen) {
  console.error(`${job.name}...`);
  const directory = join(root, job.name);
  mkdirSync(directory);
  try {
    const plan = await job.prepare(new Workspace(directory, sourceOf));
    if (plan.skip) console.error(`${job.name} skipped: ${plan.skip}`);
    else {
      const own = rowsOf({ ...job, ...plan }, await compare(plan, runs ?? job.runs ?? 7, job.target.megabytes));
      for (const cells of own) console.error(`  ${cells.slice(2).filter(Boolean).join(", ")}`);
      rows.push(...own);
    }
  } catch (error) {
    console.error(`${job.name} failed: ${error.message}`);
    process.exitCode = 1;
  }
  discard(directory);
}

const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(table(rows));
console.log(
  `\nRepository: ${label}. ${machine}, ${process.platform}, Node ${process.version}, ${await git("/", "version")}.`,
);

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Runs `work` with these variables set, or unset where they are undefined. */
async function withEnvironment(variables, work) {
  const assign = (entries) => {
    for (const [name, value] of entries) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  };
  const before = Object.keys(variables).map((name) => [name, process.env[name]]);
  assign(Object.entries(variables));
  try {
    return await work();
  } finally {
    assign(before);
  }
}

/** One run of a side: the milliseconds of its `run`, and the bytes on disk that its `after` may report. */
async function time(side, round, variables = {}) {
  const { before, run, after } = typeof side === "function" ? { run: side } : side;
  await before?.(round);
  // Extra certificates slow every start of Node, by more than some jobs take.
  const { ms, output } = await withEnvironment({ NODE_EXTRA_CA_CERTS: undefined, ...variables }, async () => {
    const began = performance.now();
    const output = await run(round);
    return { ms: performance.now() - began, output };
  });
  return { ms, bytes: (await after?.(round, output))?.bytes };
}

/** The peak resident memory of the largest Node process in one run of a side, in megabytes. */
async function peakMemory(side, round) {
  const directory = mkdtempSync(join(tmpdir(), "coppice-bench-memory-"));
  const BENCH_PEAKS = join(directory, "peaks");
  const probe = fileURLToPath(new URL("peak-memory.cjs", import.meta.url));
  try {
    await time(side, round, { BENCH_PEAKS, NODE_OPTIONS: `--require ${JSON.stringify(probe)}` });
    return (Math.max(...readFileSync(BENCH_PEAKS, "utf8").split("\n").map(Number)) * 1024) / 1e6;
  } finally {
    rmSync(directory, { recursive: true });
  }
}

/** The medians of each side. They take turns, and turns at going first, so that drift and caches favour neither. */
export async function compare(sides, runs, withMemory) {
  const times = { ours: [], theirs: [] };
  for (let round = 0; round < runs; round++) {
    for (const name of round % 2 ? ["theirs", "ours"] : ["ours", "theirs"]) {
      times[name].push(await time(sides[name], round));
    }
  }
  const megabytes = withMemory ? await peakMemory(sides.ours, runs) : undefined;
  const medians = (field) => ({
    ours: median(times.ours.map((sample) => sample[field])),
    theirs: median(times.theirs.map((sample) => sample[field])),
  });
  return { ...medians("ms"), disk: medians("bytes"), megabytes };
}

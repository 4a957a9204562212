// Records what a release stores and what it offers, for the tests in test/released/.
//
//   node scripts/record-release.mjs <commit, or a checkout with its build> [scenario...]
//
// It drives that release's own command in temporary repositories, with a temporary home, and writes one file for each
// scenario to test/released/<commit>/. A recording stands for what users have on disk: add scenarios, but never edit one.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { stringify } from "yaml";
import { queueScenario } from "./record-release/queue.mjs";
import { runScenarios } from "./record-release/runs.mjs";
import { snapshot } from "./record-release/snapshot.mjs";
import { Stage } from "./record-release/stage.mjs";
import { surfaceScenario } from "./record-release/surface.mjs";
import { worktreeScenarios } from "./record-release/worktrees.mjs";

const PROJECT = resolve(import.meta.dirname, "..");
const scenarios = { ...runScenarios, ...worktreeScenarios, queue: queueScenario, surface: surfaceScenario };

const output = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" }).trim();

function build(commit) {
  const checkout = mkdtempSync(join(tmpdir(), "coppice-release-"));
  process.on("exit", () => rmSync(checkout, { recursive: true, force: true }));
  output(PROJECT, "git", "clone", "--quiet", "--shared", "--no-checkout", ".", checkout);
  output(checkout, "git", "checkout", "--quiet", output(PROJECT, "git", "rev-parse", "--verify", `${commit}^{commit}`));
  output(checkout, "npm", "ci");
  output(checkout, "npm", "run", "build");
  return checkout;
}

const [source, ...chosen] = process.argv.slice(2);
if (!source || chosen.some((name) => !Object.hasOwn(scenarios, name))) {
  console.error("Usage: node scripts/record-release.mjs <commit, or a checkout with its build> [scenario...]");
  console.error(`Scenarios: ${Object.keys(scenarios).join(", ")}`);
  process.exit(2);
}
const release = existsSync(join(source, "dist")) ? resolve(source) : build(source);
const commit = output(release, "git", "rev-parse", "--short=7", "HEAD");
const directory = join(PROJECT, "test/released", commit);
mkdirSync(directory, { recursive: true });

for (const name of chosen.length > 0 ? chosen : Object.keys(scenarios)) {
  const stage = new Stage(release);
  try {
    const reported = await scenarios[name](stage);
    const recording = name === "surface" ? reported : await snapshot(stage, reported);
    const text = stringify(recording, { lineWidth: 0, blockQuote: "literal", aliasDuplicateObjects: false });
    writeFileSync(join(directory, `${name}.yaml`), `# Recorded from ${commit} by scripts/record-release.mjs.\n${text}`);
    console.log(`Recorded ${name}`);
  } finally {
    stage.close();
  }
}

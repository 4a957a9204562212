// Breaks each rule of the removal gate and of `sync` in turn, in a temporary copy, and checks that the test named for it fails.
// An argument runs only the rules whose names contain it.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { MUTANTS } from "../test/safety/mutants.mjs";

const TESTS = [
  "commands/sweep",
  "safety/gate",
  "safety/move",
  "commands/restore",
  "safety/store/pins",
  "safety/store/extras",
  "safety/undo/exact",
  "base/finder-files",
].map((name) => `test/${name}.test.ts`);
const source = resolve(import.meta.dirname, "..");
const copy = mkdtempSync(join(tmpdir(), "coppice-mutants-"));

/** How many of the tests with these titles pass and fail. A file that does not even load counts as neither. */
function runTests(titles) {
  const files = TESTS.filter((file) => titles.some((title) => readFileSync(join(copy, file), "utf8").includes(title)));
  const report = join(copy, "report.json");
  rmSync(report, { force: true });
  const flags = [
    "--project=quick",
    "--project=long",
    "--reporter=json",
    `--outputFile=${report}`,
    "-t",
    titles.join("|"),
  ];
  spawnSync(process.execPath, ["node_modules/vitest/vitest.mjs", "run", ...flags, ...files], { cwd: copy });
  const { numPassedTests, numFailedTests } = JSON.parse(readFileSync(report, "utf8"));
  return { passed: numPassedTests, failed: numFailedTests };
}

function verdictOn({ file, from, to, test }) {
  const path = join(copy, "src", file);
  const sound = readFileSync(path, "utf8");
  const places = sound.split(from).length - 1;
  if (places !== 1) return `STALE: its pattern matches ${places} places in src/${file}`;
  writeFileSync(path, sound.split(from).join(to));
  const { passed, failed } = runTests([test]);
  writeFileSync(path, sound);
  if (failed > 0) return "caught";
  return passed > 0 ? "MISSED" : `STALE: no test "${test}" ran`;
}

try {
  for (const name of ["src", "test", "bin", "dist", "package.json", "tsconfig.json", "vitest.config.ts"])
    cpSync(join(source, name), join(copy, name), { recursive: true });
  symlinkSync(join(source, "node_modules"), join(copy, "node_modules"));
  const chosen = MUTANTS.filter(({ rule }) => rule.includes(process.argv[2] ?? ""));
  const before = runTests([...new Set(chosen.map(({ test }) => test))]);
  if (chosen.length === 0 || before.failed > 0) throw new Error("No rule was chosen, or the tests fail as it is.");
  let caught = 0;
  for (const mutant of chosen) {
    const verdict = verdictOn(mutant);
    if (verdict === "caught") caught++;
    console.log(`${mutant.rule.padEnd(48)}${verdict}`);
  }
  console.log(`${caught} of ${chosen.length} broken rules were caught.`);
  if (caught < chosen.length) process.exitCode = 1;
} finally {
  rmSync(copy, { recursive: true, force: true });
}

// An agent that is told to make verify pass can do so by changing the check. That may be right, so it only gets a warning.

import { posix } from "node:path";
import { someOf } from "../../base/text.js";
import { type GitPlace, git } from "../../git/git.js";
import { changedPaths } from "../../git/merge.js";

const TEST_DIRECTORY = /(^|\/)(tests?|specs?|e2e|__tests__|__snapshots__|testdata)\//i;
const TEST_FILE = /(^|[/._-])(tests?|spec|cy)\.\w+$|(^|\/)test[_-][^/]+$|[a-z](Tests?|Spec)\.\w+$|\.(snap|bats)$/;
const TEST_CONFIG =
  /(^|\/)((vitest|jest|playwright|cypress|karma)\.(config|conf|workspace)\.\w+|\.mocharc[^/]*|conftest\.py|pytest\.ini|phpunit\.xml[^/]*|\.rspec)$/;

const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun|turbo|npm-run-all|run-[sp])$/;
const INTERPRETER = /^((ba|z|da)?sh|source|\.|node|tsx|ts-node|deno|bun|python[\d.]*|ruby|perl|php)$/;
const WRAPPER = /^(\w+=.*|-.*|\d+[smh]?|env|exec|time|timeout|cross-env|npx|uv|poetry|run|if|then|else|do|!)$/;
const RECIPE_FILES = new Map([
  ["make", ["Makefile", "makefile", "GNUmakefile"]],
  ["just", ["justfile", "Justfile"]],
  ["task", ["Taskfile.yml", "Taskfile.yaml"]],
  ["rake", ["Rakefile"]],
  ["tox", ["tox.ini"]],
  ["nox", ["noxfile.py"]],
]);

/** How many files are read to learn what a check calls. */
const MOST_READ = 20;

function scriptsIn(packageJson: string): Map<string, string> {
  try {
    const scripts = Object.entries(JSON.parse(packageJson.replace(/^\uFEFF/, "")).scripts ?? {});
    return new Map(scripts.map(([name, command]) => [name, String(command)]));
  } catch {
    return new Map();
  }
}

/** The words of each simple command in some shell text, from its program on. It is a guess, not a parser. */
function commandsIn(text: string): string[][] {
  return text
    .replace(/["']/g, "")
    .split(/[\n;&|()`]+/)
    .map((line) => line.trim().replace(/^@/, "").split(/\s+/))
    .map((words) =>
      words.slice(
        Math.max(
          0,
          words.findIndex((word) => !WRAPPER.test(word)),
        ),
      ),
    );
}

/** The changed files that `verify` runs, directly or through scripts. A package.json counts only for the scripts it calls. */
async function changedScripts(
  place: GitPlace,
  verify: string,
  { from, to, changed }: { from: string; to: string; changed: readonly string[] },
): Promise<string[]> {
  const read = (commit: string, path: string): Promise<string> =>
    git(place, ["cat-file", "blob", `${commit}:${path}`], { expect: "any" });
  const found = new Set<string>();
  const seen = new Set<string>();
  const isNew = (key: string): boolean => !seen.has(key) && Boolean(seen.add(key));
  const manifests = [...new Set(["package.json", ...changed.filter((path) => path.endsWith("/package.json"))])];
  const packages = await Promise.all(
    manifests.slice(0, MOST_READ).map(async (path) => ({
      path,
      before: scriptsIn(await read(from, path)),
      after: changed.includes(path) ? scriptsIn(await read(to, path)) : undefined,
    })),
  );
  const commands = commandsIn(verify);
  let reads = 0;
  // The list grows as scripts are read, and the loop goes on through what is added.
  for (const [program = "", ...args] of commands) {
    const names = PACKAGE_MANAGER.test(program) ? args.map((arg) => (arg === "t" ? "test" : arg)) : [];
    for (const name of names.flatMap((one) => [`pre${one}`, one, `post${one}`]).filter((one) => isNew(`run ${one}`))) {
      for (const { path, before, after } of packages) {
        if (after && after.get(name) !== before.get(name)) found.add(path);
        commands.push(...commandsIn(before.get(name) ?? ""));
      }
    }
    const script = INTERPRETER.test(program) ? args.find((arg) => !WRAPPER.test(arg)) : undefined;
    const named = args.filter((_, at) => RECIPE_FILES.has(program) && args[at - 1] === "-f");
    const files = [script ?? (program.includes("/") ? program : []), RECIPE_FILES.get(program) ?? [], named].flat();
    for (const file of files.map((one) => posix.normalize(one).replace(/^\$[^/]*\/|^\//, "")).filter(isNew)) {
      // The command may have changed its directory first.
      for (const path of changed) if (path === file || path.endsWith(`/${file}`)) found.add(path);
      if (!/\.(?!sh$|bash$|mk$)\w+$/.test(file) && reads++ < MOST_READ)
        commands.push(...commandsIn(await read(from, file)));
    }
  }
  return [...found];
}

/** The warning for a fix that went from one commit to the other, if it touched what judges it. */
export async function weakenedCheck(
  place: GitPlace,
  verify: string,
  from: string,
  to: string,
): Promise<string | undefined> {
  const changed = await changedPaths(place, from, to);
  const scripts = await changedScripts(place, verify, { from, to, changed });
  const tests = changed.filter(
    (path) => !scripts.includes(path) && [TEST_DIRECTORY, TEST_FILE, TEST_CONFIG].some((test) => test.test(path)),
  );
  const parts = [
    ...(scripts.length > 0 ? [`what verify runs (${someOf(scripts)})`] : []),
    ...(tests.length > 0 ? [`tests (${someOf(tests, 5)})`] : []),
  ];
  return parts.length > 0 ? `Its fix changed ${parts.join(" and ")}. See that the check is no weaker.` : undefined;
}

// Installs the committed package in each way that the README names, outside the checkout, and uses what was installed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "coppice-install-")));
const { version } = JSON.parse(readFileSync("package.json", "utf8"));
// `npm run` exports its own settings, the checkout's prefix among them.
const outer = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_registry)|GIT_(?!SSL))/.test(name)),
);
const identity = {
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.invalid",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.invalid",
};
const user = { ...outer, ...identity, HOME: scratch, XDG_CONFIG_HOME: scratch, XDG_STATE_HOME: scratch };

const run = (cwd, env, file, ...args) =>
  execFileSync(file, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] }).trim();

function directory(name) {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

function repository(name) {
  const path = directory(`${name}-repo`);
  run(path, user, "git", "init", "-q", "-b", "main");
  run(path, user, "git", "commit", "-q", "--allow-empty", "-m", "First commit");
  writeFileSync(join(path, "tasks.yaml"), "tasks:\n  - title: Write a file\n    run: touch written\n");
  return path;
}

function tryCommand(name, bin) {
  const repo = repository(name);
  assert.equal(run(repo, user, bin, "--version"), version);
  assert.ok(existsSync(run(repo, user, bin, "start", "a")));
  run(repo, user, bin, "run", "tasks.yaml");
  assert.ok(existsSync(join(repo, "written")));
  assert.match(run(repo, user, bin, "sweep", "--min-age", "0"), /Done\. 1 removed/);
  // The dashboard needs a terminal, so only its bundle is tried.
  const frame = { header: "", footer: "", bands: [[{ title: "", lines: ["drawn"], width: 12, height: 3 }]] };
  const draw = `require(process.argv[1]).then(({ layOut }) => console.log(layOut(${JSON.stringify(frame)})))`;
  assert.match(run(repo, user, "node", "-e", draw, join(realpathSync(bin), "../../dist/dash/load.cjs")), /│ drawn/);
}

function tryLibrary(name, project) {
  const program = `import { run, start, sweep } from "coppice";
const cwd: string = ${JSON.stringify(repository(`${name}-library`))};
await start({ cwd, branch: "a" });
const ok: boolean = (await run({ cwd, tasks: "tasks.yaml" })).ok;
console.log(ok, (await sweep({ cwd, minAge: 0 })).counts.removed);
`;
  writeFileSync(join(project, "use.mts"), program);
  const types = ["--types", "node", "--typeRoots", resolve("node_modules/@types")];
  run(
    project,
    outer,
    resolve("node_modules/.bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2023",
    ...types,
    "use.mts",
  );
  assert.equal(run(project, user, process.execPath, "use.mjs"), "true 1");
}

try {
  const clone = join(scratch, "clone");
  run(scratch, outer, "git", "clone", "-q", resolve("."), clone);
  const packed = directory("packed");
  run(clone, outer, "npm", "pack", "--pack-destination", packed);
  const sources = { tarball: join(packed, readdirSync(packed)[0]), git: `git+${pathToFileURL(clone)}` };
  for (const [name, source] of Object.entries(sources)) {
    const prefix = directory(`${name}-global`);
    run(scratch, outer, "npm", "install", "--global", "--prefix", prefix, source);
    tryCommand(`${name}-global`, join(prefix, "bin/coppice"));
    console.log(`ok: from ${name}, globally`);

    const project = directory(`${name}-dependency`);
    writeFileSync(join(project, "package.json"), '{ "private": true }\n');
    run(project, outer, "npm", "install", source);
    tryCommand(`${name}-dependency`, join(project, "node_modules/.bin/coppice"));
    tryLibrary(name, project);
    console.log(`ok: from ${name}, as a dependency`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}

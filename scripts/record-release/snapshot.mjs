// Turns a stage into plain data that reads as text and names nothing of this machine. test/released/rebuild.ts is the
// inverse.
import { isUtf8 } from "node:buffer";
import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { homedir, hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** The scenario's own controls, npm's cache, and what a background process may still be deleting. */
const LEFT_OUT = /^(hold|steps|home\/\.npm)$|\/coppice\/trash\/|\/COMMIT_EDITMSG$/;

/** These have no format: a lock's file is empty, and the reserve is filler against a full disk. */
const NO_FORMAT = /\/coppice\/(locks\/|reserve$)/;

const OBJECTS = /\.git\/objects$/;

const INDEX = /\.git\/(.+\/)?index$/;

/** Git's objects by id, with those that no ref holds. A tree is a line for each entry. */
function objectsOf(stage, gitDir) {
  const options = { cwd: stage.path(gitDir), env: stage.env };
  const listing = stage.gitIn(gitDir, "cat-file", "--batch-all-objects", "--batch-check=%(objectname) %(objecttype)");
  const objects = {};
  for (const [id, type] of listing.split("\n").map((line) => line.split(" "))) {
    const content = execFileSync("git", ["cat-file", "-p", id], options);
    if (!isUtf8(content) || content.includes(stage.dir)) throw new Error(`The ${type} ${id} cannot be recorded.`);
    objects[`${type} ${id}`] = content.toString();
  }
  return objects;
}

function contentOf(stage, path) {
  if (INDEX.test(path)) {
    const env = { ...stage.env, GIT_INDEX_FILE: stage.path(path) };
    return { index: execFileSync("git", ["ls-files", "--stage"], { cwd: stage.root, env, encoding: "utf8" }) };
  }
  const bytes = readFileSync(stage.path(path));
  return isUtf8(bytes) ? { text: bytes.toString() } : { base64: bytes.toString("base64") };
}

/** A directory's path ends in a slash, and its value is its mode. The usual modes, 644 and 755, are implied. */
function* entriesOf(stage, directory = "") {
  for (const name of readdirSync(stage.path(directory)).sort()) {
    const path = join(directory, name);
    if (LEFT_OUT.test(path) || NO_FORMAT.test(path)) continue;
    const stat = lstatSync(stage.path(path));
    const mode = (stat.mode & 0o777).toString(8);
    if (OBJECTS.test(path)) yield [path, { objects: objectsOf(stage, directory) }];
    else if (stat.isSymbolicLink()) yield [path, { link: readlinkSync(stage.path(path)) }];
    else if (stat.isDirectory()) {
      const inside = [...entriesOf(stage, path)];
      if (mode !== "755" || inside.length === 0) yield [`${path}/`, mode];
      yield* inside;
    } else {
      const content = contentOf(stage, path);
      yield [path, mode === "644" ? (content.text ?? content) : { mode, ...content }];
    }
  }
}

/** `reported` is what the release said about the stage, for the tests to compare with. */
export async function snapshot(stage, reported) {
  // A git process that a killed command had started may still be writing.
  await sleep(500);
  const files = Object.fromEntries(entriesOf(stage));
  const text = JSON.stringify({ recordedAt: new Date().toISOString(), reported, files })
    .replaceAll(stage.searchPath, "{{PATH}}")
    .replaceAll(process.execPath, "{{node}}")
    .replaceAll(stage.bin, "{{coppice}}")
    .replaceAll(stage.dir, "{{dir}}")
    .replaceAll(`${hostname()}:`, "host:")
    .replace(/(?<=redis:\/\/127\.0\.0\.1:)\d+/g, "{{port}}");
  const leak = [`${tmpdir()}/`, `${homedir()}/`, `@${hostname()}`, stage.release].find((path) => text.includes(path));
  if (leak) throw new Error(`The recording names this machine: ${text.slice(text.indexOf(leak)).slice(0, 200)}`);
  return JSON.parse(text);
}

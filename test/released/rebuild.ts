// Puts a recording from scripts/record-release.mjs back on disk, as if the release had stored it there a moment ago.
import { execFileSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync } from "node:zlib";
import { expect } from "vitest";
import { parse } from "yaml";
import { BIN, gitIn, read, Sandbox, write } from "../support/sandbox.js";

export const RECORDINGS = join(import.meta.dirname, "33d2b47");

export const recording = (name) => parse(read(join(RECORDINGS, `${name}.yaml`)));

/** The release names a repository's entry in the registry after the 64-bit FNV-1a hash of its path. */
function registryName(root) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(root)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}

/** Fills in the placeholders, and moves stored times up to the present so that nothing expires as a recording ages. */
function adapt(recorded, values) {
  const age = Date.now() - Date.parse(recorded.recordedAt);
  let text = JSON.stringify(recorded)
    .replace(/\{\{(\w+)\}\}/g, (_, name) => JSON.stringify(String(values[name])).slice(1, -1))
    .replace(/(?<=":)1\d{12}\b/g, (time) => String(Number(time) + age))
    .replace(/(?<="at":")[^"]+Z/g, (time) => new Date(Date.parse(time) + age).toISOString());
  // Coppice finds a job's processes anywhere on the machine by its id, so two copies of a run must not share one.
  for (const id of new Set(text.match(/(?<=\/coppice\/(runs|tries)\/)\w{13}/g)))
    text = text.replaceAll(id, id.slice(0, 8) + randomBytes(3).toString("hex").slice(1));
  return JSON.parse(text);
}

function treeBytes(listing) {
  const entries = [...listing.matchAll(/^0?(\d+) \w+ (\w+)\t(.*)$/gm)];
  return Buffer.concat(
    entries.flatMap(([, mode, id, name]) => [Buffer.from(`${mode} ${name}\0`), Buffer.from(id, "hex")]),
  );
}

function writeObjects(directory, objects) {
  for (const [key, text] of Object.entries(objects)) {
    const [type, id] = key.split(" ");
    const content = type === "tree" ? treeBytes(text) : Buffer.from(text);
    const object = Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]);
    if (createHash("sha1").update(object).digest("hex") !== id) throw new Error(`The recorded ${key} is damaged.`);
    write(join(directory, id.slice(0, 2), id.slice(2)), deflateSync(object));
  }
}

function writeEntry(path, entry) {
  if (path.endsWith("/")) fs.mkdirSync(path, { recursive: true, mode: entry });
  else if (typeof entry === "string") write(path, entry);
  else if (path.includes("/coppice/repositories/"))
    write(join(dirname(path), `${registryName(JSON.parse(entry.text).root)}.json`), entry.text, entry.mode);
  else if (entry.objects) writeObjects(path, entry.objects);
  else if (entry.link) {
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.symlinkSync(entry.link, path);
  } else write(path, entry.text ?? Buffer.from(entry.base64, "base64"), entry.mode);
}

/** A sandbox that holds one recording, with the recording's own home. `reported` is what the release said of it. */
export class Rebuilt extends Sandbox {
  constructor(name, values = {}) {
    super();
    for (const path of [this.root, this.origin]) fs.rmSync(path, { recursive: true });
    this.env.HOME = join(this.dir, "home");
    // Only the scheduled sweep's shell script holds the PATH.
    const PATH = `'${process.env.PATH.replaceAll("'", "'\\''")}'`;
    const machine = { dir: this.dir, node: process.execPath, coppice: BIN, PATH };
    const { files, reported } = adapt(recording(name), { ...machine, ...values });
    this.reported = reported;
    const entries = Object.entries(files).map(([path, entry]) => [join(this.dir, path), entry]);
    for (const [path, entry] of entries) if (entry.index === undefined) writeEntry(path, entry);
    for (const [path, { index }] of entries) if (index !== undefined) this.#writeIndex(path, index);
  }

  #writeIndex(path, input) {
    fs.mkdirSync(dirname(path), { recursive: true });
    const env = { ...process.env, GIT_INDEX_FILE: path };
    execFileSync("git", ["update-index", "--index-info"], { cwd: this.root, env, input });
    // An index also holds each file's size and times, which only the rebuilt checkout can supply.
    const link = join(dirname(path), "gitdir");
    const checkout = fs.existsSync(link) ? dirname(read(link).trim()) : dirname(dirname(path));
    if (!path.includes("/coppice/saved/") && fs.existsSync(checkout))
      gitIn(checkout, "update-index", "-q", "--unmerged", "--refresh");
  }

  /** Runs the command with `--json`, expects it to succeed, and returns what it printed. */
  async json(...args) {
    const { code, all, json } = await this.coppice("--json", ...args);
    expect(code, all).toBe(0);
    return json();
  }

  /** The names that the recording's scripts have passed to `step` since the rebuild. */
  steps() {
    const file = join(this.dir, "steps");
    return fs.existsSync(file) ? read(file).trimEnd().split("\n") : [];
  }
}

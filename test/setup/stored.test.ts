import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { damagedSetupFiles } from "../../src/setup/damage.js";
import { trimSpares } from "../../src/setup/spares/store.js";
import { read, script, write } from "../support/sandbox.js";
import { contents, quick, tamper } from "./support.js";

const NAMES_ITS_PATH = 'echo "$PWD" >node_modules/dep/where';
const manifestsOf = (wt) => join(wt.gitDir, "coppice-deps.json");
const edit = (file, change) => write(file, JSON.stringify(change(JSON.parse(read(file)))));
const damaged = async (box) => damagedSetupFiles(await box.project()).map(({ path }) => path);

function asVersion1({ tool, key, path, directories, entries, emptyDirs, outputs, relocation, recordedAt }) {
  const { filesToRewrite, hardLinks, bytes } = relocation;
  const survey = { rewrites: filesToRewrite, twins: hardLinks, bytes, weight: 9 };
  return { tool, key, path, trees: directories, entries, hollow: emptyDirs, outputs, survey, sealedAt: recordedAt };
}

test("an install with a version 1 manifest is copied, becomes a spare, and is taken as a version 1 spare", async () => {
  const box = quick(NAMES_ITS_PATH);
  const first = await box.start();
  const fresh = contents(first.path);
  edit(manifestsOf(first), ({ manifests }) => ({ version: 1, seals: manifests.map(asVersion1) }));
  const copy = await box.start("a-longer-name");
  expect([copy.warm, contents(copy.path)]).toEqual(["clone", fresh]);

  await box.remove(first);
  edit(join(await box.spareDir(), "seal.json"), (manifest) => ({ version: 1, ...asVersion1(manifest) }));
  expect(await damaged(box)).toEqual([]);
  const next = await box.start("another-long-name");
  expect([next.warm, contents(next.path)]).toEqual(["spare", fresh]);
  expect(JSON.parse(read(manifestsOf(next))).version).toBe(2);
});

test("a version 1 spare that was edited is not taken", async () => {
  const box = quick();
  await box.remove(await box.start());
  const spare = await box.spareDir();
  edit(join(spare, "seal.json"), (manifest) => ({ version: 1, ...asVersion1(manifest) }));
  tamper(join(spare, "0/dep/index.js"));
  expect((await box.start()).warm).toBe(null);
});

const outdated = (change) => (file) =>
  edit(file, ({ version, manifests }) => ({ version, manifests: [{ ...manifests[0], key: "old", ...change }] }));

test.each([
  ["empty", true, (file) => write(file, "")],
  ["cut short", true, (file) => write(file, read(file).slice(0, 40))],
  ["of another shape", true, (file) => write(file, '{"version":2,"manifests":[null]}')],
  ["of another shape in version 1", true, (file) => write(file, '{"version":1,"seals":[null,{"survey":null}]}')],
  ["without its time", true, outdated({ recordedAt: undefined })],
  ["from a newer release", false, (file) => edit(file, (stored) => ({ ...stored, version: 99 }))],
])("dependencies whose manifest is %s are neither reused nor deleted", async (_, isDamaged, spoil) => {
  const box = quick();
  const wt = await box.start();
  spoil(manifestsOf(wt));
  expect(await damaged(box)).toEqual(isDamaged ? [manifestsOf(wt)] : []);
  expect((await box.start()).warm).toBe(null);

  script(join(box.dir, "bin/npm"), "touch node_modules/ran-again");
  expect((await box.setUp(wt)).report).toMatchObject({ status: "ok", warm: null });
  expect(fs.readdirSync(wt.at("node_modules")).sort()).toEqual([".tmp", "dep", "ran-again"]);
  await box.remove(wt);
  expect(await box.spares()).toEqual([]);
});

test("a manifest with a path that leaves the checkout is damaged, in either version", async () => {
  const box = quick();
  const wt = await box.start();
  const file = manifestsOf(wt);
  const [good] = JSON.parse(read(file)).manifests;
  for (const path of ["../other", "a/../../other", "/other", ".", ""]) {
    const moves = [{ filesToRewrite: [path] }, { hardLinks: [[path, "a"]] }, { hardLinks: [["a", path]] }];
    const changes = [
      ...["directories", "entries", "emptyDirs", "outputs"].map((field) => ({ [field]: [path] })),
      ...moves.map((move) => ({ relocation: { ...good.relocation, ...move } })),
    ];
    for (const bad of changes.map((change) => ({ ...good, ...change }))) {
      write(file, JSON.stringify({ version: 2, manifests: [bad] }));
      expect(await damaged(box)).toEqual([file]);
      write(file, JSON.stringify({ version: 1, seals: [asVersion1(bad)] }));
      expect(await damaged(box)).toEqual([file]);
    }
  }
});

test("a spare's damaged files are named, and the spare is dropped", async () => {
  const box = quick();
  await box.remove(await box.start());
  const spare = await box.spareDir();
  const files = ["spare.json", "seal.json"].map((name) => write(join(spare, name), '{"version":1}'));
  expect(await damaged(box)).toEqual(files);
  expect(await trimSpares(await box.project())).toHaveLength(1);
  expect(await damaged(box)).toEqual([]);
});

test("a damaged list of unmovable installs is named, and made again", async () => {
  const box = quick("ln -s ../../shared node_modules/shared");
  const file = write(join(box.root, ".git/coppice/immovable.json"), '{"version":1,"keys":[');
  expect(await damaged(box)).toEqual([file]);
  expect((await box.start()).log).toContain("will not be reused");
  expect(await damaged(box)).toEqual([]);
});

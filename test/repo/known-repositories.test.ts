import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { damagedRepositoryEntries } from "../../src/repo/known-repositories.js";
import { Sandbox, write } from "../support/sandbox.js";

afterEach(() => void vi.unstubAllEnvs());

/** A repository that is the only one on the list, and a sweep of the list from outside it. */
async function arranged() {
  const box = new Sandbox();
  box.env.XDG_STATE_HOME = join(box.dir, "user's state");
  vi.stubEnv("XDG_STATE_HOME", box.env.XDG_STATE_HOME);
  await box.coppice("sweep");
  const directory = join(box.env.XDG_STATE_HOME, "coppice/repositories");
  const sweep = async () => {
    const result = await box.coppice("-C", box.dir, "sweep", "--everywhere", "--json");
    return { roots: result.json().repositories.map(({ root }) => root), stderr: result.stderr };
  };
  return { box, directory, entry: join(directory, readdirSync(directory)[0]), sweep };
}

test.each(["", '{"root":"/tm', '{"version":1,"root":7}'])(
  "an entry that holds %j is named, and the next command in its repository writes it again",
  async (damaged) => {
    const { box, entry, sweep } = await arranged();
    write(entry, damaged);
    expect(await sweep()).toEqual({ roots: [], stderr: expect.stringContaining(`${entry} is damaged`) });
    expect(damagedRepositoryEntries()).toMatchObject([{ path: entry }]);
    await box.coppice("start", "a");
    expect(damagedRepositoryEntries()).toEqual([]);
    expect((await sweep()).roots).toEqual([box.root]);
  },
);

test("the hint for a damaged entry forgets it, and the draft of a killed write is no entry", async () => {
  const { directory, entry, sweep } = await arranged();
  write(entry, "");
  write(join(directory, ".draft.tmp"), "");
  execFileSync("sh", ["-c", /: (rm .*)/.exec((await sweep()).stderr)[1]]);
  expect(await sweep()).toEqual({ roots: [], stderr: "" });
});

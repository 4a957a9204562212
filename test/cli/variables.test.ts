import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { installed, read, Sandbox, script, write } from "../support/sandbox.js";

const TEXT = ` it's "$(touch $T/ran)" \`touch $T/ran\` (touch $T/ran) \\\\ \\' ~ =ls *\n\tü\n`;
const SHOWN = ["PORT", "TEXT", "EMPTY", "MINE", "LOCAL", "code"];

/** `init` loads the wrapper, `local` sets a variable that is not exported, and `load` evaluates what `env` prints. */
const posix = (shell) => ({
  init: `eval "$(coppice shell-init ${shell})"`,
  local: "LOCAL=local",
  load: 'eval "$(coppice env a)"',
});
const SHELLS = {
  bash: { flags: ["--norc", "-uc"], ...posix("bash") },
  zsh: { flags: ["-fuc"], ...posix("zsh") },
  fish: {
    flags: ["--no-config", "-c"],
    init: "coppice shell-init fish | source",
    local: "set -g LOCAL local",
    load: "coppice env a | source",
  },
};

function project() {
  const box = new Sandbox();
  const values = `TEXT = ${JSON.stringify(TEXT)}\nEMPTY = ""\nMINE = "{name}"\nLOCAL = "-n"\ncode = 7`;
  box.configure(`[env]\nPORT = "{port}"\n${values}`);
  // It notes its exported variables under a label, each ended by a NUL.
  script(join(box.dir, "bin/note"), `env -0 >"$T/seen-$1"`);
  const seen = (label) => {
    const entries = read(join(box.dir, `seen-${label}`))
      .split("\0")
      .map((entry) => entry.split(/=(.*)/s, 2));
    return Object.fromEntries(entries.filter(([name]) => SHOWN.includes(name) || /^COPPICE_(?!TEST)/.test(name)));
  };
  const run = (shell, flags, lines, input = "") => {
    const { PORT: _, ...env } = { ...box.env, MINE: "my\nown" };
    return spawnSync(shell, [...flags, ...lines], { cwd: box.root, env, encoding: "utf8", input, detached: true });
  };
  return { box, seen, run, envOf: async (name) => (await box.coppice("env", name, "--json")).json().env };
}

for (const [shell, { flags, init, local, load }] of Object.entries(SHELLS)) {
  describe.skipIf(!installed(shell))(shell, () => {
    test("the wrapper exports a worktree's variables until the shell leaves, and env's lines are safe to load", async () => {
      const { box, seen, run, envOf } = project();
      const path = box.worktree("a", join(box.dir, "a [*] 'x'\n"));
      fs.mkdirSync(join(path, "sub"));
      fs.symlinkSync(path, join(box.dir, "link"));
      const lines = [
        init,
        local,
        'coppice switch a; cd sub; note inside; cd "$T/link"; note linked',
        'cd "$T"; note left; echo "local=$LOCAL"; cd repo',
        "coppice start b --no-fetch; note b; coppice switch a; note a; coppice switch main; note main",
        "coppice switch b; coppice remove .; note removed",
        `${load}; note loaded`,
      ];
      const { stdout, stderr } = run(shell, flags, [lines.join("\n")]);
      const a = await envOf("a");
      expect(a).toMatchObject({ TEXT, EMPTY: "", COPPICE_WORKTREE: path });
      for (const label of ["inside", "linked", "a", "loaded"]) expect(seen(label), label + stderr).toEqual(a);
      expect(seen("b")).toMatchObject({ COPPICE_BRANCH: "b", MINE: expect.stringMatching(/^b_/) });
      for (const label of ["left", "main", "removed"]) expect(seen(label), label).toEqual({ MINE: "my\nown" });
      expect(stdout).toContain("local=local\n");
      expect(stderr).not.toMatch(/coppice_|warning/);
      expect(fs.existsSync(join(box.dir, "ran"))).toBe(false);
    });
  });
}

describe.skipIf(!installed("bash"))("bash", () => {
  test("the user's own cd and prompt command stay, and the prompt takes the variables back", () => {
    const { box, seen, run } = project();
    box.worktree("a");
    const typed = [
      `cd() { builtin cd "$@"; echo own-cd; }; PROMPT_COMMAND='echo "status=$?"'; declare -i code=1`,
      SHELLS.bash.init,
      'coppice switch a; note inside; echo "code=$code"',
      "cd /; (exit 3)",
      "note left; type -t cd pushd",
    ];
    const { stdout } = run("bash", ["--norc", "-i"], [], `${typed.join("\n")}\n`);
    expect(seen("inside")).toMatchObject({ TEXT });
    expect(seen("left")).toEqual({ MINE: "my\nown" });
    expect(stdout).toMatch(/code=1\n.*own-cd\nstatus=3\nfunction\nbuiltin\n/s);
  });
});

test("a wrapper from an earlier release gets the directory alone", async () => {
  const { box } = project();
  const path = box.worktree("a");
  const file = write(join(box.dir, "cd"), "");
  await box.spawn(["switch", "a"], { env: { COPPICE_CD_FILE: file } }).done;
  expect(read(file)).toBe(path);
});

test("without an [env], the wrapper costs no git call", async () => {
  const box = new Sandbox();
  box.worktree("a");
  const calls = async (env) => (await box.spawn(["switch", "a", "-v"], { env }).done).stderr.match(/^\$ git/gm).length;
  const wrapper = { COPPICE_CD_FILE: write(join(box.dir, "cd"), ""), COPPICE_CD_VARIABLES: "1" };
  expect(await calls(wrapper)).toBe(await calls({}));
});

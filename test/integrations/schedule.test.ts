import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installed, read, Sandbox, script, write } from "../support/sandbox.js";

/** A home with an awkward name, and stand-ins for all three schedulers. A file `$T/no-NAME` makes one fail. */
function arranged() {
  const box = new Sandbox();
  const home = join(box.dir, `it's "100%" <&> $HOME \\\\% é`);
  mkdirSync(home);
  Object.assign(box.env, { HOME: home, GIT_CONFIG_GLOBAL: join(process.env.HOME, ".gitconfig") });
  Object.assign(box.env, { XDG_CONFIG_HOME: "", XDG_STATE_HOME: join(home, "state") });
  const standIn = (name, cases) =>
    script(
      join(box.dir, "bin", name),
      `[ -e "$T/no-${name}" ] && { echo "Permission denied" >&2; exit 1; }\ncase "$*" in ${cases} esac`,
    );
  standIn(
    "crontab",
    `-l) cat "$T/table" 2>/dev/null || { echo "no crontab for me" >&2; exit 1; };; -) cat >"$T/table";;`,
  );
  standIn("systemctl", `*" enable "*) touch "$T/on";; *" disable "*) rm "$T/on";; *" is-"*) test -e "$T/on";;`);
  standIn("launchctl", `bootstrap*) mkdir "$T/loaded";; bootout*) rmdir "$T/loaded";; print*) test -e "$T/loaded";;`);
  return {
    box,
    table: join(box.dir, "table"),
    units: join(home, ".config/systemd/user"),
    plist: join(home, "Library/LaunchAgents/local.coppice.sweep.plist"),
    command: ["/bin/sh", join(home, "state/coppice/scheduled-sweep.sh"), "sweep", "--everywhere"],
    schedule: async (...args) => (await box.coppice("schedule", ...args, "--json")).json(),
  };
}

test.each(["cron", "systemd", "launchd"])("%s: install and remove can be repeated", async (scheduler) => {
  const { schedule } = arranged();
  const install = (every) => schedule("install", "--scheduler", scheduler, "--every", every);
  expect(await install("2h")).toMatchObject({ installed: true, scheduler, changed: true, problem: null });
  expect(await install("2h")).toMatchObject({ changed: false });
  expect(await install("30m")).toMatchObject({ changed: true });
  expect(await schedule("status")).toMatchObject({ installed: true, scheduler, every: 1_800_000, lastRun: null });
  expect(await schedule("remove")).toMatchObject({ installed: false, changed: true });
  expect(await schedule("remove")).toMatchObject({ installed: false, changed: false });
});

test("the cron entry sweeps and logs with no environment, and other entries stay byte for byte", async () => {
  const { box, table, schedule } = arranged();
  const theirs = Buffer.from("MAILTO=me\n\n# caf\xe9\r\n0 1 * * * coppice sweep --everywhere\n", "latin1");
  write(table, theirs);
  const path = (await box.coppice("start", "a")).stdout.trim();
  box.commit("a.txt", "a\n", path);
  box.squash("a");
  const { log } = await schedule("install", "--scheduler", "cron");

  const [, line] = /^17 \*\/6 \* \* \* (.*)$/m.exec(read(table));
  // What cron does to a line before the shell sees it.
  const command = line.split(/(?<!\\)%/)[0].replace(/\\([\\%])/g, "$1");
  execFileSync("/bin/sh", ["-c", command], { env: { PATH: "/nowhere" } });
  expect(existsSync(path)).toBe(false);
  expect(read(log)).toMatch(/^== \d{4}-.*Done\. 1 removed/s);
  expect((await schedule("status")).lastRun).toBeGreaterThan(0);

  await schedule("remove");
  expect(readFileSync(table)).toEqual(theirs);
});

test.skipIf(!installed("systemd-analyze"))("systemd accepts the units, and reads the path as it is", async () => {
  const { box, units, command, schedule } = arranged();
  await schedule("install", "--scheduler", "systemd");
  const verify = (env) =>
    spawnSync("systemd-analyze", ["verify", "--man=no", "./coppice-sweep.service", "./coppice-sweep.timer"], {
      cwd: units,
      env: { ...box.env, ...env },
      encoding: "utf8",
    });
  expect(verify({})).toMatchObject({ status: 0, stderr: expect.not.stringContaining("coppice") });
  const [, line] = /Command Line: (.*scheduled-sweep.*)/.exec(verify({ SYSTEMD_LOG_LEVEL: "debug" }).stdout);
  const words = execFileSync("sh", ["-c", `printf '%s\\n' ${line}`], { encoding: "utf8" });
  // `$$` becomes `$` only when the unit runs.
  expect(words.replaceAll("$$", "$")).toBe(`${command.join("\n")}\n`);
});

test.skipIf(!installed("python3"))("the plist parses to the same words", async () => {
  const { plist, command, schedule } = arranged();
  await schedule("install", "--scheduler", "launchd");
  const parse = "import json, plistlib, sys; print(json.dumps(plistlib.load(open(sys.argv[1], 'rb'))))";
  expect(JSON.parse(execFileSync("python3", ["-c", parse, plist], { encoding: "utf8" }))).toMatchObject({
    ProgramArguments: command,
    StartInterval: 21_600,
  });
});

test("changing the scheduler leaves one entry, and one that is turned off is reported and repaired", async () => {
  const { box, table, schedule } = arranged();
  await schedule("install", "--scheduler", "cron");
  await schedule("install", "--scheduler", "systemd");
  expect(read(table)).toBe("");
  rmSync(join(box.dir, "on"));
  expect((await schedule("status")).problem).toMatch(/turned off/);
  expect(await schedule("install")).toMatchObject({ scheduler: "systemd", changed: true, problem: null });
});

test("a refusal changes nothing", async () => {
  const { box, table, units, schedule } = arranged();
  write(table, "0 1 * * * backup\n");
  for (const every of ["7h", "30s", "0"])
    expect((await schedule("install", "--scheduler", "cron", "--every", every)).error.code).toBe("usage");
  for (const name of ["crontab", "systemctl"]) write(join(box.dir, `no-${name}`), "");
  for (const scheduler of ["cron", "systemd"])
    expect((await schedule("install", "--scheduler", scheduler)).error.message).toMatch(/Permission denied/);
  expect(read(table)).toBe("0 1 * * * backup\n");
  expect(existsSync(join(units, "coppice-sweep.timer"))).toBe(false);
});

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

/** Runs the command at the end of a hint. */
function paste(box, hint) {
  execFileSync("sh", ["-c", /(?:^|: |^ +)(coppice schedule .*)/m.exec(hint)[1]], { env: box.env, stdio: "pipe" });
}

test.each([
  ["7h", "17 */6 * * *"],
  ["30s", "*/1 * * * *"],
  ["45d", "17 12 * * 1"],
])("the hint for an interval of %s installs the nearest one, with the same flags", async (every, fields) => {
  const { box, table, schedule } = arranged();
  paste(box, (await schedule("install", "--scheduler", "cron", "--every", every, "--conservative")).error.hint);
  expect(read(table).slice(0, fields.length)).toBe(fields);
  expect(read(table)).toContain("--conservative");
});

test("the hint for a scheduler that refuses uses another, with the same flags", async () => {
  const { box, schedule } = arranged();
  write(join(box.dir, "no-crontab"), "");
  const { hint } = (await schedule("install", "--scheduler", "cron", "--every", "2h", "--conservative")).error;
  expect(hint).toMatch(/--conservative$/);
  paste(box, hint);
  expect(await schedule("status")).toMatchObject({ installed: true, every: 7_200_000, problem: null });
});

test.each(["cron", "systemd", "launchd"])("%s: the repair that status offers keeps the flags", async (scheduler) => {
  const { box, command, schedule } = arranged();
  await schedule("install", "--scheduler", scheduler, "--every", "30m", "--conservative");
  rmSync(command[1]);
  const { stdout } = await box.coppice("schedule", "status");
  expect(stdout).toContain(`coppice schedule install --every 30m --scheduler ${scheduler} --conservative`);
  paste(box, stdout);
  expect(await schedule("status")).toMatchObject({ scheduler, every: 1_800_000, problem: null, repair: null });
});

test.each(["", '{"scheduler":"cr', '{"version":1,"scheduler":"at","every":60000,"script":"/x"}'])(
  "with %j in schedule.json, status, install and remove warn and still work",
  async (damaged) => {
    const { box, table, schedule } = arranged();
    const file = join(box.env.XDG_STATE_HOME, "coppice/schedule.json");
    const withDamage = async (...args) => {
      write(file, damaged);
      const result = await box.coppice("schedule", ...args, "--json");
      expect(result.stderr).toContain("schedule.json is damaged");
      return result;
    };
    await schedule("install", "--scheduler", "cron", "--conservative");
    const status = await withDamage("status");
    expect(status.json()).toMatchObject({ installed: true, scheduler: "cron", every: null, problem: null });
    paste(box, status.stderr);
    expect(read(table)).toContain("--conservative");
    expect((await box.coppice("schedule", "status")).stderr).toBe("");

    expect((await withDamage("install", "--every", "2h")).json()).toMatchObject({ every: 7_200_000, changed: true });
    expect((await withDamage("remove")).json()).toMatchObject({ installed: false, changed: true });
    expect([read(table), existsSync(file)]).toEqual(["", false]);

    paste(box, (await withDamage("status")).stderr);
    expect(existsSync(file)).toBe(false);
  },
);

test("with a damaged schedule.json, a scheduler that cannot be asked is not taken for an empty one", async () => {
  const { box, schedule } = arranged();
  await schedule("install", "--scheduler", "cron");
  write(join(box.env.XDG_STATE_HOME, "coppice/schedule.json"), "");
  write(join(box.dir, "no-crontab"), "");
  expect((await box.coppice("schedule", "status")).stderr).toMatch(/cron may hold an entry.*Permission denied/);
});

test("launchd takes a job that was disabled, or that it is still unloading", async () => {
  const { box, schedule } = arranged();
  const refuse = '{ echo "Bootstrap failed: 5: Input/output error" >&2; exit 5; }';
  const bootstrap = `[ -e "$T/enabled" ] && ! mkdir "$T/unloaded" 2>/dev/null || ${refuse}; touch "$T/loaded"`;
  script(
    join(box.dir, "bin/launchctl"),
    `case $1 in enable) touch "$T/enabled";; bootstrap) ${bootstrap};; print) test -e "$T/loaded";; esac`,
  );
  expect(await schedule("install", "--scheduler", "launchd")).toMatchObject({ installed: true, problem: null });
});

test("launchd's install and status name the repositories that macOS keeps it out of", async () => {
  const { box } = arranged();
  await box.coppice("start", "a");
  expect((await box.coppice("schedule", "install", "--scheduler", "launchd")).stderr).toBe("");
  const guarded = join(box.env.HOME, "Documents/app");
  box.git("clone", "-q", box.origin, guarded);
  await box.coppice("-C", guarded, "start", "a");
  for (const command of ["install", "status"])
    expect((await box.coppice("schedule", command)).stderr).toMatch(/Documents\/app only if .* has Full Disk Access/);
});

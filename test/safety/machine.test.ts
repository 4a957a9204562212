// Other users, other file systems and full disks. What this machine cannot arrange is skipped.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { doctor } from "../../src/index.js";
import { Grove, modeOf, statusOf, wipe } from "../support/library.js";
import { installed, read, write } from "../support/sandbox.js";

const isRoot = process.getuid() === 0;
const PACKAGE = resolve(import.meta.dirname, "../..");
const NOBODY = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"];
/** Mounts made in a namespace of their own end with it. */
const OWN_MOUNTS = ["unshare", "--mount", ...(isRoot ? [] : ["--map-root-user"])];

const works = ([program, ...args]) => spawnSync(program, args).status === 0;
const canMount = works([...OWN_MOUNTS, "mount", "-t", "tmpfs", "none", tmpdir()]);
const canBeOrdinary = !isRoot || works([...NOBODY, process.execPath, join(PACKAGE, "bin/coppice.cjs"), "--version"]);
const hasSecondDisk = fs.existsSync("/dev/shm") && fs.statSync("/dev/shm").dev !== fs.statSync(tmpdir()).dev;

/** Runs a script that must succeed, and returns all that it printed. */
function runUnder(g, wrapper, script) {
  fs.copyFileSync(join(process.env.HOME, ".gitconfig"), join(g.dir, ".gitconfig"));
  if (wrapper === NOBODY) g.sh("chown -hR 65534:65534 $T");
  const [program, ...args] = [...wrapper, "sh", "-ec", `exec 2>&1; W=.claude/worktrees\n${script}`];
  const { status, stdout } = spawnSync(program, args, {
    cwd: g.root,
    env: { ...g.env, HOME: g.dir },
    encoding: "utf8",
  });
  expect(status, stdout).toBe(0);
  return stdout;
}

const asOrdinaryUser = (script) => runUnder(new Grove(), isRoot ? NOBODY : [], script);

test.runIf(canBeOrdinary)("read-only directories are purged, saved and restored for a user who is not root", () => {
  const output = asOrdinaryUser(`coppice start a
    mkdir -p $W/a/node_modules/cache/deep $W/a/scratch $W/a/keys
    echo mine | tee $W/a/node_modules/cache/deep/x $W/a/scratch/notes $W/a/keys/k.db
    chmod -R a-w $W/a
    coppice sweep --min-age 0
    test ! -e $W/a; test -z "$(ls .git/coppice/trash)"
    coppice restore
    test ! -w $W/a/scratch; cat $W/a/scratch/notes $W/a/keys/k.db`);
  expect(output).toMatch(/1 removed.*mine\nmine\n$/s);
});

test.runIf(canBeOrdinary)("what an ordinary user cannot read preserves, but build output is never entered", () => {
  const output = asOrdinaryUser(`for name in hidden scratch node_modules; do
      coppice start $name; mkdir -p $W/$name/$name/inner; touch $W/$name/$name/inner/work; chmod 0 $W/$name/$name/inner
    done
    coppice sweep --min-age 0`);
  expect(output).toMatch(
    /preserved .*hidden: unreadable.*\n.*\nremoved .*node_modules.*\n.*\npreserved .*scratch: unreadable/,
  );
});

test.runIf(canBeOrdinary)("an unreadable package may hold edits, so no removal, trim or setup deletes it", () => {
  const output = asOrdinaryUser(`P=node_modules/dep/lib
    echo "setup = 'mkdir -p $P; cd $P; echo installed > a.js; echo ran >> $T/runs'" > .coppice.toml
    coppice start a; echo fix > $W/a/$P/a.js; chmod 0 $W/a/$P
    coppice remove a || echo "exit $?"
    sed -i.db s/installed/newer/ .coppice.toml; coppice start a
    touch $W/a/draft; coppice sweep --trim --min-age 0; rm $W/a/draft
    chmod u+rwx $W/a/$P; cat $W/a/$P/a.js $T/runs
    mkdir -m 0 $W/a/node_modules/.cache
    coppice remove a > $T/out; coppice restore >> $T/out 2>&1; cat $W/a/$P/a.js`);
  expect(output).toMatch(/preserved .*dep\/lib.*exit 1.*Setup failed.*Could not trim.*\nfix\nran\n.*fix\n$/s);
});

test.runIf(canBeOrdinary)(
  "a directory that cannot be written fails a start and a removal, with nothing changed",
  () => {
    const output = asOrdinaryUser(`coppice start a; echo mine > $W/a/.env; chmod a-w $W
    coppice start b || echo "exit $?"
    coppice remove a || echo "exit $?"
    git branch --format='%(refname:short)'; cat $W/a/.env; ls .git/coppice/pending`);
    expect(output).toMatch(/Permission denied.*exit 1.*could not be removed.*exit 1\na\nmain\nmine\n$/s);
  },
);

test.runIf(hasSecondDisk)("a worktree on another file system is reset, removed and restored", async () => {
  const g = new Grove();
  const disk = fs.mkdtempSync("/dev/shm/coppice-test-");
  onTestFinished(() => wipe(disk));
  g.settings(`dir = "${disk}"`);
  const { path } = await g.start("a");
  g.sh("mkdir scratch; echo notes > scratch/notes; echo draft > draft.txt", path);
  write(join(path, ".env"), "mine", 0o640);
  await g.start("a", { reset: true });
  expect(statusOf(path)).toBe("");
  expect(await g.fates()).toEqual({ a: "removed" });
  expect(fs.readdirSync(disk)).toEqual([]);
  await g.restore();
  await g.restore();
  expect([statusOf(path), read(join(path, "scratch/notes")), modeOf(join(path, ".env"))]).toEqual([
    "?? draft.txt",
    "notes\n",
    0o640,
  ]);
});

test.runIf(hasSecondDisk).each([
  ["remove", "a"],
  ["start", "a", "--reset", "--no-fetch"],
])(
  "%s on another file system, killed at any move, leaves nothing in the worktree",
  { timeout: 900_000 },
  async (...args) => {
    const g = new Grove();
    const disk = fs.mkdtempSync("/dev/shm/coppice-test-");
    onTestFinished(() => wipe(disk));
    g.settings(`dir = "${disk}/w"`);
    const { path } = await g.start("a");
    g.sh(`mkdir scratch; echo notes > scratch/notes; echo mine > ${args[0] === "remove" ? ".env" : "draft"}`, path);
    const filesIn = (): string => g.sh("find . | sort; grep -r '' . | sort", path);
    const before = filesIn();
    g.sh(`cp -a repo pristine; cp -a ${disk}/w pristine-w`, g.dir);
    const STEPS_FILE = join(g.dir, "steps");
    const NODE_OPTIONS = `--require ${JSON.stringify(join(import.meta.dirname, "kill-at.cjs"))}`;
    await g.spawn(args, { env: { NODE_OPTIONS, STEPS_FILE } }).done;
    const moves = [...read(STEPS_FILE).split("\n").entries()].filter(
      ([, step]) => /coppice-(part|trash|holding)/.test(step) && !step.includes("spawn git"),
    );
    expect(moves.length).toBeGreaterThan(3);
    for (const [at, step] of moves) {
      g.sh(`rm -rf repo ${disk}/w || rm -rf repo ${disk}/w; cp -a pristine repo; cp -a pristine-w ${disk}/w`, g.dir);
      await g.spawn(args, { env: { NODE_OPTIONS, STEPS_FILE, KILL_AT: String(at) } }).done;
      expect((await g.coppice(...args)).code, step).toBe(0);
      await g.restore("a");
      expect(filesIn(), step).toBe(before);
      expect([(await doctor({ ...g.options, fix: true })).healthy, fs.readdirSync(`${disk}/w`)], step).toEqual([
        true,
        ["a"],
      ]);
    }
  },
);

const AS_OWNER = NOBODY.join(" ");

test.runIf(isRoot && canBeOrdinary)("no command under sudo leaves a file that belongs to root", () => {
  const g = new Grove();
  g.configure('setup = "id -u > setup.db"');
  write(join(g.dir, "tasks.yaml"), "[{ id: t, title: T, run: touch t }]");
  const output = runUnder(
    g,
    [],
    `chown -hR 65534:65534 $T
    sudo() { SUDO_UID=65534 SUDO_GID=65534 SUDO_USER=$(id -nu 65534) coppice "$@"; test -z "$(find $T -user 0 2>/dev/null)"; }
    sudo start a; sudo exec a -- touch .env; sudo remove a; sudo restore; sudo start a --reset; sudo list
    sudo exec a -- sh -c 'echo b > b; git add b; git commit -qm B'; sudo finish a --merge
    sudo run $T/tasks.yaml; sudo sweep; sudo drop --older-than 0; sudo doctor --fix
    cd /; sudo -C $T/repo start b; sudo sweep --everywhere; cd $T/repo
    ${AS_OWNER} coppice remove b`,
  );
  expect(output).toContain("Running as the user who called sudo");
});

test.runIf(isRoot && canBeOrdinary)("root stays root in its own repository, and keeps out of its caller's home", () => {
  const output = runUnder(
    new Grove(),
    [],
    `mkdir $T/home; cp $T/.gitconfig $T/home; chown -R 65534 $T/home; export HOME=$T/home SUDO_UID=65534
    coppice start a; echo "uid $(coppice exec a -- id -u)"; find $HOME -user 0`,
  );
  expect(output).toMatch(/uid 0\n$/);
});

test.runIf(isRoot && canBeOrdinary)("an owner whom root has locked out is given the command that ends it", () => {
  const output = runUnder(
    new Grove(),
    [],
    `chown -hR 65534:65534 $T; git config --global safe.directory '*'; chown 65534 $T/.gitconfig; coppice start a
    ${AS_OWNER} coppice list > $T/out 2>&1 || cat $T/out
    sh -c "$(sed -n 's/.*: sudo //p' $T/out)"; ${AS_OWNER} coppice remove a`,
  );
  expect(output).toMatch(/belongs to root.*sudo chown -R 65534.*removed/s);
});

const ON_A_SMALL_DISK = `mkdir $T/small; mount -t tmpfs -o size=8m none $T/small
  git clone -q $T/origin.git $T/small/repo; cd $T/small/repo
  fill() { cat /dev/zero >> $T/small/filler 2>/dev/null || true; }`;

test.runIf(canMount)("on a full disk a start fails clearly and leaves nothing, and a sweep still frees space", () => {
  const output = runUnder(
    new Grove(),
    OWN_MOUNTS,
    `${ON_A_SMALL_DISK}
    coppice start a; echo mine > $W/a/.env; mkdir $W/a/node_modules; head -c 1000000 /dev/zero > $W/a/node_modules/x
    head -c 1000000 /dev/urandom > big; git add big; git commit -qm Big
    fill; coppice start b --no-fetch || echo "exit $?"
    git branch --format='%(refname:short)'; ls $W
    fill; coppice sweep --min-age 0
    rm $T/small/filler; coppice restore a; cat $W/a/.env`,
  );
  expect(output).toMatch(/error: The disk is full.*exit 1\na\nmain\na\n.*1 removed.*mine\n$/s);
});

test.runIf(canMount)("files that do not fit on the repository's disk stay in their worktree", () => {
  const output = runUnder(
    new Grove(),
    OWN_MOUNTS,
    `${ON_A_SMALL_DISK}
    git worktree add -q -b a $T/a; echo mine > $T/a/.env; head -c 9000000 /dev/zero > $T/a/big.db
    coppice remove a || echo "exit $?"
    git -C $T/a status -sb; cat $T/a/.env; wc -c < $T/a/big.db; ls .git/coppice/pending`,
  );
  expect(output).toMatch(/disk is full.*exit 1\n## a\nmine\n9000000\n$/s);
});

test.runIf(canMount)("a mount inside a worktree preserves it", () => {
  const output = runUnder(
    new Grove(),
    OWN_MOUNTS,
    `coppice start a
    mkdir -p $T/shared $W/a/node_modules/cache; echo precious > $T/shared/file; mount --bind $T/shared $W/a/node_modules/cache
    coppice sweep --min-age 0 --trim; cat $T/shared/file`,
  );
  expect(output).toMatch(/holds another worktree or a mount.*precious\n$/s);
});

test.runIf(process.platform === "linux" && installed("prlimit"))(
  "a journal that cannot grow gives a clear error, and the next command finishes",
  async () => {
    const g = new Grove();
    const env = write(join(g.worktree("a"), ".env"), "mine");
    write(join(g.state, "journal.jsonl"), "\n".repeat(4000));
    const output = runUnder(g, ["prlimit", "--fsize=4096"], 'trap "" XFSZ; coppice remove a || echo "exit $?"');
    expect(output).toMatch(/stopped half-way.*file too large.*exit 1/s);
    await g.restore("a");
    expect(read(env)).toBe("mine");
  },
);

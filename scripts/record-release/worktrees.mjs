// What the commands other than `run` store: the journal, saved work, unfinished changes, records, spares and schedules.
import { symlinkSync } from "node:fs";
import { join } from "node:path";

const PROJECT_CONFIG = `version = 1
dir = "trees"
base = "main"
branch_prefix = "bot/"
include = [".env"]
setup = "step setup-$COPPICE_BRANCH"
teardown = "step teardown-$COPPICE_BRANCH"
verify = "step verify"
rebuildable = ["*.db"]
protect = ["release/*"]

[warm]
enabled = true
max_size = "1GiB"
max_age = "3d"

[run]
max_parallel = 2
max_retries = 0
timeout = "10m"
max_cost = 2.5
rules = ["Keep it short."]
`;

const USER_CONFIG = `branch_prefix = "overridden/"
editor = "edit"
saved_limit = "3MiB"

[run]
agent_command = 'cat >"$T/prompt"; echo done >done.txt'
`;

/** Keeps its table in $T/crontab. The system's other schedulers answer that they are not running. */
export function standInSchedulers(stage) {
  stage.write("crontab", "0 0 * * * someone-elses-job\n");
  stage.program("crontab", 'if [ "$1" = -l ]; then cat "$T/crontab"; else cat >"$T/crontab"; fi');
  for (const name of ["systemctl", "launchctl"]) stage.program(name, "exit 1");
}

/** A worktree with one commit of its own. Returns its path. */
export async function worked(stage, branch, ...flags) {
  const { path } = await stage.coppice("start", branch, ...flags);
  stage.commit({ [`${branch.replace("/", "-")}.txt`]: `work on ${branch}\n` }, path);
  return path;
}

/** Leaves every kind of uncommitted work in a checkout. */
function edit(stage, path) {
  stage.write(join(path, "shared.txt"), "staged\n");
  stage.gitIn(path, "add", "shared.txt");
  stage.write(join(path, "shared.txt"), "edited after staging\n");
  stage.write(join(path, "notes/run me é.sh"), "#!/bin/sh\r\n", 0o755);
  stage.write(join(path, "local.db"), Buffer.from([0, 255, 254, 10, 128]), 0o600);
  symlinkSync("shared.txt", join(path, "link"));
  stage.remove(join(path, "doomed.txt"));
}

/** What `restore` must bring back, in git's words. */
const stateOf = (stage, path) => ({ path, status: stage.gitIn(path, "status", "--porcelain=v2", "--branch", "-uall") });

const discard = (branch) => ["finish", branch, "--discard", "--confirm", branch];

/** Kills `command` on a worktree that is full of uncommitted work. */
const killedIn = (command, pattern, first) => async (stage) => {
  stage.commit({ "doomed.txt": "doomed\n" });
  const path = await worked(stage, "edited");
  edit(stage, path);
  const edited = stateOf(stage, path);
  if (first) await stage.coppice(...first);
  await stage.killAfter(pattern, ...command);
  return { edited };
};

/** An npm project whose one dependency is a folder of its own, which npm copies. It needs no registry. */
async function npmProject(stage, checkout, scripts) {
  stage.commit(
    {
      ".npmrc": "install-links=true\n",
      "package.json": `${JSON.stringify({ name: "app", dependencies: { tiny: "file:tiny" } })}\n`,
      "tiny/package.json": `${JSON.stringify({ name: "tiny", version: scripts ? "2.0.0" : "1.0.0", scripts })}\n`,
      "tiny/index.js": 'module.exports = "tiny";\n',
    },
    checkout,
  );
  const { code, stderr } = await stage.spawn("npm", ["install", "--package-lock-only"], { cwd: checkout }).done;
  if (code !== 0) throw new Error(stderr);
  stage.gitIn(checkout, "add", "package-lock.json");
  stage.gitIn(checkout, "commit", "-qm", "Lock the dependencies");
}

export const worktreeScenarios = {
  async journal(stage) {
    stage.commit({ "doomed.txt": "doomed\n", ".coppice.toml": 'include = [".env"]\n' });
    stage.write("repo/.env", "SECRET=1\n");
    stage.addRemote();

    stage.write(join(await worked(stage, "evicted"), "old.db"), "old".repeat(200));
    const longAgo = ["--require", join(import.meta.dirname, "long-ago.cjs"), stage.bin];
    await stage.spawn(process.execPath, [...longAgo, ...discard("evicted")]).done;
    stage.write("home/.config/coppice/config.toml", 'saved_limit = "1KiB"\n');
    stage.write(join(await worked(stage, "dropped"), "new.db"), "new".repeat(200));
    await stage.coppice(...discard("dropped"));
    stage.remove("home/.config");
    await stage.coppice("drop", (await stage.coppice("log")).entries.find(({ kind }) => kind === "remove").id);

    await worked(stage, "landed");
    await stage.coppice("finish", "landed", "--merge", "--push");
    await stage.coppice("remove", await worked(stage, "squashed"));
    const squashed = stage.git("rev-parse", "squashed");
    stage.git("merge", "-q", "--squash", "squashed");
    stage.git("commit", "-qm", "Squash");
    stage.git("push", "-q");
    await stage.coppice("sweep", "--merged-branches", "--min-age", "0");

    const before = { squashed };
    for (const [branch, command] of [
      ["discarded", discard("discarded")],
      ["reset", ["start", "reset", "--reset"]],
    ]) {
      const path = await worked(stage, branch);
      edit(stage, path);
      before[branch] = stateOf(stage, path);
      await stage.coppice(...command);
    }

    const paused = await worked(stage, "paused");
    stage.commit({ "shared.txt": "theirs\n" }, paused);
    stage.gitIn(paused, "reset", "-q", "--hard", "HEAD^");
    stage.commit({ "shared.txt": "ours\n" }, paused);
    await stage.spawn("git", ["merge", "HEAD@{2}"], { cwd: paused }).done;
    before.paused = stateOf(stage, paused);
    await stage.coppice(...discard("paused"));

    const pruned = await worked(stage, "pruned");
    stage.write(join(pruned, "staged.txt"), "only in the index\n");
    stage.gitIn(pruned, "add", "staged.txt");
    before.pruned = stateOf(stage, pruned);
    stage.remove(pruned);
    await stage.coppice("sweep", "--worktree", pruned);

    stage.gitIn(await worked(stage, "pushed"), "push", "-qu", "origin", "pushed");
    before.pushed = stage.git("rev-parse", "pushed");
    await stage.coppice(...discard("pushed"), "--confirm-remote", "pushed");

    stage.write("repo/.claude/worktrees/restored/stray.txt", "in the way\n");
    const restored = await worked(stage, "restored");
    await stage.coppice(...discard("restored"));
    await stage.coppice("restore", "restored");
    stage.write(join(restored, "draft.txt"), "keeps the worktree\n");
    stage.write(join(restored, "node_modules/built.js"), "built\n");
    await stage.coppice("sweep", "--trim", "--min-age", "0", "--worktree", restored);
    return { before, log: await stage.coppice("log"), doctor: await stage.coppice("doctor") };
  },

  "removal-undecided": killedIn(discard("edited"), /saved\/\w+\/files\/local\.db/),
  "removal-decided": killedIn(discard("edited"), /"decided":true/),
  "reset-undecided": killedIn(["start", "edited", "--reset"], /saved\/\w+\/files\/shared\.txt/),
  "reset-decided": killedIn(["start", "edited", "--reset"], /"decided":true/),
  "restore-begun": killedIn(["restore"], /worktrees\/edited\/local\.db/, discard("edited")),

  async worktrees(stage) {
    stage.commit({ ".coppice.toml": PROJECT_CONFIG });
    stage.write("home/.config/coppice/config.toml", USER_CONFIG);
    stage.program("edit", 'step "edit-$(basename "$1")"');
    stage.write("repo/.env", "SECRET=1\n");
    stage.addRemote();
    stage.git("branch", "release/1");
    await worked(stage, "kept");
    await stage.coppice("finish", "kept", "--keep");
    stage.write(join(await worked(stage, "plain"), "cache.db"), "rebuildable\n");
    await worked(stage, "backport", "release/1");
    await stage.coppice("start", "later", "--no-setup");
    const fork = stage.git("commit-tree", "-p", "main", "-m", "From a fork", "plain^{tree}");
    stage.git("push", "-q", "origin", `${fork}:refs/pull/5/head`);
    await stage.coppice("start", "--pr", "5");
    await stage.killAfter(/"ready":false/, "start", "half-made");
    return { list: await stage.coppice("list") };
  },

  async dependencies(stage) {
    stage.write("home/.npmrc", "offline=true\naudit=false\nfund=false\nupdate-notifier=false\n");
    await npmProject(stage, "repo");
    await stage.coppice("start", "installed");
    // A link to a directory outside the checkout makes an install unfit to be moved.
    const { path } = await stage.coppice("start", "immovable", "--no-setup");
    stage.remove(join(path, "package-lock.json"));
    await npmProject(stage, path, { postinstall: 'ln -s "$T/bin" outside' });
    await stage.coppice("start", "immovable");
    await stage.coppice("warm");
    return { doctor: await stage.coppice("doctor") };
  },

  async schedule(stage) {
    standInSchedulers(stage);
    stage.gitIn(".", "clone", "-q", "--template=", "repo", "second");
    stage.gitIn("second", "remote", "remove", "origin");
    for (const cwd of ["second", "repo"]) {
      const { path } = await stage.json(["start", "landed"], { cwd });
      stage.commit({ "landed.txt": "landed\n" }, path);
      stage.gitIn(cwd, "merge", "-q", "landed");
    }
    await stage.coppice("schedule", "install", "--scheduler", "cron", "--every", "2h", "--conservative");
    return { status: await stage.coppice("schedule", "status") };
  },
};

// Runs that have ended in every way, and runs that were stopped in every state that a task passes through.
import { readdirSync } from "node:fs";
import { stringify } from "yaml";

/** An agent that writes its task's file, resolves `shared.txt`, mends `broken.txt`, and keeps its prompt. */
const AGENT = `cat >"$T/prompt"
echo "$COPPICE_ROLE of $COPPICE_TASK_ID"
case $COPPICE_ROLE in
task) echo "$COPPICE_TASK_ID" >"$COPPICE_TASK_ID.txt" ;;
resolve) echo both >shared.txt ;;
fix) rm broken.txt ;;
esac
step "$COPPICE_ROLE-$COPPICE_TASK_ID" || exit
if [ -e "$T/hold/fail" ]; then rm "$T/hold/fail"; echo "the first try went wrong"; exit 3; fi`;

/** Claude Code's last event. Its first call meets a rate limit. */
const CLAUDE = `cat >"$T/prompt"
step "task-$COPPICE_TASK_ID"
result='"type":"result","total_cost_usd":0.25,"usage":{"input_tokens":100,"output_tokens":10}'
if [ -e "$T/hold/limit" ]; then echo "{$result,"'"is_error":true,"result":"API Error: 429"}'; exit 1; fi
echo "$COPPICE_TASK_ID" >"$COPPICE_TASK_ID.txt"
echo "{$result}"`;

const GH = `case "$1 $2" in
"repo view") echo '{"url":"https://github.com/example/project","owner":{"login":"example"},"isFork":false}' ;;
"pr create") cat >/dev/null; echo https://github.com/example/project/pull/8 ;;
api*) echo '{"number":7,"title":"Write seven","body":"From an issue.","association":"OWNER"}' ;;
*) exit 1 ;;
esac`;

/** Installs that agent, and returns the flags that choose it. */
function agent(stage) {
  stage.program("agent", AGENT);
  return ["--agent-command", "agent"];
}

const agentTask = (id, more = {}) => ({ id, title: `Write ${id}`, ...more });

/** A shell task that writes its file and then takes the step of its name. */
export const task = (id, more = {}) =>
  agentTask(id, { run: `echo "output of ${id}"; echo ${id} >${id}.txt; step ${id}`, ...more });

const after = (...ids) => ({ depends_on: ids });

/** Commits the task list, and returns the start of the command that runs it. */
export function list(stage, tasks, files = {}) {
  stage.commit({ "tasks.yaml": stringify({ tasks }, { lineWidth: 0 }), ...files });
  return ["run", "tasks.yaml"];
}

async function statusIs(stage, id, wanted) {
  const has = ({ tasks = [] }) => tasks.some((other) => other.id === id && other.status === wanted);
  await stage.until(async () => has(await stage.coppice("status")));
}

export async function stop({ child, done }, signal = "SIGKILL") {
  child.kill(signal);
  await done;
}

/** What the release says of each run, oldest first. */
export async function reports(stage) {
  const runs = [];
  for (const id of readdirSync(stage.path("repo/.git/coppice/runs")).sort())
    runs.push({ status: await stage.coppice("status", "--run", id), ...(await stage.coppice("logs", "--run", id)) });
  return { runs };
}

/** Both tasks end up `ready`, because an uncommitted edit to `shared.txt` keeps the base from moving. */
async function blockedByAnEdit(stage) {
  const run = list(stage, [task("one"), task("two", { run: "echo two >shared.txt; step two" })]);
  stage.write("repo/shared.txt", "an uncommitted edit\n");
  await stage.json([...run, "-j1"], { code: 1 });
}

/** `two` starts beside `one` and changes the same line, but ends only when `one` has merged. */
async function startConflict(stage, flags, others = []) {
  const edit = (id) => task(id, { run: `echo "output of ${id}"; echo ${id} >shared.txt; step ${id}` });
  const run = list(stage, [edit("one"), edit("two"), ...others]);
  for (const id of ["one", "two"]) stage.hold(id);
  const running = stage.start([...run, ...flags]);
  await stage.reached("two");
  stage.letGo("one");
  await statusIs(stage, "one", "ready");
  stage.letGo("two");
  return running;
}

const killedAfter = (pattern) => (stage) => stage.killAfter(pattern, ...list(stage, [task("one"), task("two")]), "-j1");

const scenarios = {
  async "every-ending"(stage) {
    stage.hold("cancelled");
    const others = [
      task("skipped", { completed: true }),
      task("empty", { run: "true" }),
      task("may-be-empty", { run: "true", allow_empty: true }),
      task("failed", { run: "echo partial >failed.txt; echo it went wrong; exit 3" }),
      task("blocked", after("failed")),
      task("broken"),
      task("cancelled"),
    ];
    const running = await startConflict(stage, ["--verify", "test ! -e broken.txt", "--keep-failed"], others);
    await stage.reached("cancelled");
    await stage.coppice("cancel", "cancelled");
    await running.done;
  },

  async "other-endings"(stage) {
    const run = list(stage, [task("one"), task("two", after("one"))], { "PRD.md": "- [ ] Write the notes\n" });
    await stage.coppice(...run, "--skip-merge");
    await stage.json([...run, "--verify", "false"], { code: 1 });
    stage.hold("one");
    await stage.json([...run, "--timeout", "1s", "--max-retries", "0"], { code: 1 });
    stage.letGo("one");
    // The second of these runs takes over from the first, and is then given up.
    await stage.killAfter(/"status":"ready"/, ...run);
    await stage.killAfter(/"taskId":"two"/, ...run);
    await stage.coppice("run", "--abandon");
    await stage.coppice("run", ...agent(stage));

    stage.program("gh", GH);
    stage.addRemote();
    stage.git("remote", "set-url", "origin", "https://github.com/example/project.git");
    stage.git("config", `url.${stage.path("origin.git")}.insteadOf`, "https://github.com/example/project.git");
    await stage.coppice("run", "--github", "example/project", "--pr", "--draft", ...agent(stage));
  },

  async waiting(stage) {
    const run = list(stage, [task("one"), task("two"), task("three", after("two"))]);
    stage.addRemote();
    await stage.json([...run, "-j1", "--max-tasks", "1", "--push"], { code: 1 });
  },

  async "in-setup"(stage) {
    const run = list(stage, [task("one")], { ".coppice.toml": 'setup = "echo half >generated.txt; step setup"\n' });
    stage.hold("setup");
    const running = stage.start(run);
    await stage.reached("setup");
    await stop(running);
  },

  async "in-attempt"(stage) {
    const config = 'setup = "echo made >generated.txt; echo made >cache.db"\ninclude = [".env"]\n';
    const run = list(stage, [task("one"), task("two"), task("three")], { ".coppice.toml": config });
    stage.write("repo/.env", "SECRET=1\n");
    stage.hold("two");
    const running = stage.start([...run, "-j1"]);
    await stage.reached("two");
    await stop(running);
  },

  "attempt-ended": killedAfter(/"outcome":\{/),

  async "in-teardown"(stage) {
    const run = list(stage, [task("one")], { ".coppice.toml": 'teardown = "step teardown"\n' });
    stage.hold("teardown");
    const running = stage.start(run);
    await stage.reached("teardown");
    await stop(running, "SIGINT");
  },

  async interrupted(stage) {
    stage.hold("two");
    const running = stage.start([...list(stage, [task("one"), task("two")]), "-j1"]);
    await stage.reached("two");
    await stop(running, "SIGINT");
  },

  async "behind-verify"(stage) {
    const run = list(stage, [task("one"), task("two")]);
    for (const step of ["verify-one", "two"]) stage.hold(step);
    const running = stage.start([...run, "--verify", 'step "verify-$COPPICE_TASK_ID"']);
    await stage.reached("verify-one");
    stage.letGo("two");
    await statusIs(stage, "two", "queued");
    await stop(running);
  },

  "merge-journalled": killedAfter(/"status":"ready"/),

  "not-ticked": killedAfter(/"status":"landed"/),

  async "base-blocked"(stage) {
    await blockedByAnEdit(stage);
    // The user commits on the integration branch and leaves it checked out, so the run takes another name.
    stage.git("worktree", "add", "-q", "../yours", (await stage.coppice("status")).branch);
    stage.commit({ "yours.txt": "yours\n" }, "yours");
    await stage.json(["run", "--resume"], { code: 1 });
    stage.git("worktree", "remove", "../yours");
  },

  async "base-moved"(stage) {
    await blockedByAnEdit(stage);
    stage.git("checkout", "shared.txt");
    stage.commit({ "moved.txt": "moved\n" });
    await stage.killAfter(/"pick":true/, "run", "--resume");
  },

  async "before-retry"(stage) {
    stage.hold("fail");
    await stage.killAfter(/"lastFailure"/, ...list(stage, [agentTask("one")]), ...agent(stage));
  },

  async "in-retry"(stage) {
    stage.hold("fail");
    const run = list(stage, [agentTask("one")]);
    await stage.killAfter(/"status":"running".*"attempts":2/, ...run, ...agent(stage));
  },

  async "backing-off"(stage) {
    stage.program("claude", CLAUDE);
    stage.hold("limit");
    const run = list(stage, [agentTask("one")]);
    const flags = ["--agent", "claude", "--model", "small", "--max-cost", "5", "--timeout", "10m", "--no-tests"];
    await stage.killAfter(/"backing-off"/, ...run, ...flags, "--", "--extra");
  },

  async "in-resolve"(stage) {
    stage.hold("resolve-two");
    const running = await startConflict(stage, agent(stage));
    await stage.reached("resolve-two");
    await stop(running);
  },

  async "in-fix"(stage) {
    const run = list(stage, [task("one", { run: "echo one >one.txt; echo no >broken.txt; step one" })]);
    stage.hold("fix-one");
    const running = stage.start([...run, ...agent(stage), "--verify", "test ! -e broken.txt"]);
    await stage.reached("fix-one");
    await stop(running);
  },

  async "after-fix"(stage) {
    const run = list(stage, [task("one", { run: "echo one >one.txt; echo no >broken.txt; step one" })]);
    await stage.killAfter(/"fixed":true/, ...run, ...agent(stage), "--verify", "test ! -e broken.txt");
  },

  async "skip-merge"(stage) {
    stage.hold("two");
    const running = stage.start([...list(stage, [task("one"), task("two", after("one"))]), "--skip-merge"]);
    await stage.reached("two");
    await stop(running);
  },
};

export const runScenarios = Object.fromEntries(
  Object.entries(scenarios).map(([name, play]) => [`run-${name}`, (stage) => play(stage).then(() => reports(stage))]),
);

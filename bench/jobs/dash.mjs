import { readdirSync, readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { busyWorktrees } from "../lib/busy-worktrees.mjs";
import { BIN, run } from "../lib/run.mjs";
import { inTerminal } from "../lib/terminal.mjs";

const IDLE_SECONDS = Number(process.env.BENCH_IDLE_SECONDS ?? 120);

/** The processor time of a process and of the children that it has reaped. Linux counts it in hundredths. */
function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / 100;
}

/** Counts the lock files that appear in git's directories, until the function that it returns is called. */
function countLocks(repo) {
  const gitDir = join(repo, ".git");
  const own = readdirSync(join(gitDir, "worktrees")).map((name) => join(gitDir, "worktrees", name));
  const locks = new Set();
  const watchers = [gitDir, join(gitDir, "refs/heads"), ...own].map((directory) =>
    watch(directory, (_, name) => name?.endsWith(".lock") && locks.add(join(directory, name))),
  );
  return () => {
    for (const watcher of watchers) watcher.close();
    return locks.size;
  };
}

/** From the start of `coppice report` to its question on the screen. Each comes at another moment between two looks. */
async function slowestChange(terminal, report) {
  let slowest = 0;
  for (let n = 0; n < 10; n++) {
    await report("working");
    await sleep(1000 + 53 * n);
    const began = performance.now();
    await Promise.all([terminal.shows(`Question-${n}`), report("waiting", `Question-${n}`)]);
    slowest = Math.max(slowest, performance.now() - began);
  }
  return slowest;
}

/** One dashboard, left open with an agent's screen in view. */
async function whileOpen(directory, repo) {
  const env = { TMUX_TMPDIR: directory, TMUX: undefined };
  const coppice = (...args) => run(repo, [process.execPath, BIN, ...args], { env });
  const { path, agent } = JSON.parse(
    await coppice("start", "task-0", "-d", "--no-setup", "--json", "--agent-command", "echo Listening; cat"),
  );
  const report = (...words) => coppice("-C", path, "report", ...words, "--pid", String(agent.pid));
  const terminal = inTerminal(directory, repo, "dash");
  try {
    await Promise.all([terminal.shows("Listening"), terminal.shows("in conflict")]);
    const change = await slowestChange(terminal, report);
    await sleep(5000);
    const [pid, locks] = [await terminal.pid(), countLocks(repo)];
    const before = cpuSeconds(pid);
    await sleep(IDLE_SECONDS * 1000);
    const percent = (100 * (cpuSeconds(pid) - before)) / IDLE_SECONDS;
    const kilobytes = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
    return [
      { title: "The same, the slowest of 10 changes of state", value: change, unit: " ms", under: 1000 },
      { title: "The same, idle: processor time, with its children's", value: percent, unit: "% of a core", under: 3 },
      { title: "The same, peak memory", value: (kilobytes * 1024) / 1e6, unit: " MB", under: 150 },
      { title: "The same, idle: git locks taken", value: locks(), unit: "", under: 1 },
    ];
  } finally {
    await terminal.close();
    await coppice("stop", "task-0");
  }
}

export default {
  title: "The first frame of `dash`, with 33 busy worktrees",
  peer: "`list`, in the same terminal",
  target: { within: 1.5 },
  async prepare(workspace) {
    if (process.platform !== "linux") return { skip: "it reads Linux's /proc" };
    const { directory } = workspace;
    const { repo, skip } = await busyWorktrees(workspace, 33);
    const until = (command, text) => ({
      async run() {
        const terminal = inTerminal(directory, repo, command);
        await terminal.shows(text);
        return terminal;
      },
      after: (_, terminal) => terminal.close(),
    });
    const sides = { ours: until("dash", "task-32"), theirs: until("list", "33 worktrees") };
    return { skip, ...sides, limits: () => whileOpen(directory, repo) };
  },
};

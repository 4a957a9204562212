import { execFile } from "node:child_process";
import { join } from "node:path";
import { read, Sandbox, script, write } from "./sandbox.js";

/** A shell line that waits until a file appears in $T. */
export const waitFor = (name) => `for i in $(seq 600); do [ -e "$T/${name}" ] && break; sleep 0.05; done`;

export function isAlive(pid) {
  try {
    return process.kill(Number(pid), 0) && !/^\d+ \(.*\) Z/.test(statOf(pid));
  } catch {
    return false;
  }
}

const statOf = (pid) => (process.platform === "linux" ? read(`/proc/${Number(pid)}/stat`) : "");

export const statuses = ({ tasks }) => Object.fromEntries(tasks.map(({ id, status }) => [id, status]));

/** A sandbox with a task file outside its repository. */
export class RunSandbox extends Sandbox {
  file = join(this.dir, "tasks.json");

  /** Takes `{ id: command }` or `{ id: fields }`. A task's title is its id unless it has one. */
  tasks(byId) {
    const tasks = Object.entries(byId).map(([id, task]) => ({
      id,
      title: id,
      ...(typeof task === "string" ? { run: task } : task),
    }));
    write(this.file, JSON.stringify({ tasks }, null, 2));
    return this;
  }

  /** An agent command with one body for each role. It saves each prompt as $T/prompt-ROLE-ID. */
  agent(roles) {
    const cases = Object.entries(roles).map(([role, body]) => `${role}) ${body}\n;;`);
    script(
      join(this.dir, "bin/agent"),
      `cat > "$T/prompt-$COPPICE_ROLE-$COPPICE_TASK_ID"\ncase $COPPICE_ROLE in\n${cases.join("\n")}\nesac`,
    );
    return ["--agent-command", "agent"];
  }

  begin = (...flags) => this.spawn(["run", this.file, "--json", ...flags]);

  async run(...flags) {
    const result = await this.begin(...flags).done;
    const report = result.json();
    return { ...result, ...report, task: (id) => report.tasks.find((task) => task.id === id) };
  }

  /** Runs the command at the end of a hint through a shell, as a user would who pastes it. */
  paste = (hint) =>
    new Promise((settle) => {
      const command = hint.slice(hint.lastIndexOf("coppice "));
      execFile("sh", ["-c", command], { cwd: this.root, env: this.env }, (error, stdout, stderr) =>
        settle({ code: error?.code ?? 0, stdout, stderr, json: () => JSON.parse(stdout) }),
      );
    });

  at = (name) => join(this.dir, name);

  ticked = () => JSON.parse(read(this.file)).tasks.flatMap(({ id, completed }) => (completed ? [id] : []));

  subjects = (range = "origin/main..main") =>
    this.git("log", "--reverse", "--format=%s", range).split("\n").filter(Boolean);

  /** What a run that landed everything leaves: nothing but the pins of its deleted branches. */
  leftovers = () => [
    ...this.git("for-each-ref", "--format=%(refname)", "refs/heads", "refs/coppice", "refs/stash")
      .split("\n")
      .filter((ref) => ref !== "refs/heads/main" && !ref.startsWith("refs/coppice/pins/")),
    ...this.git("worktree", "list").split("\n").slice(1),
    ...this.git("status", "--porcelain").split("\n").filter(Boolean),
  ];
}

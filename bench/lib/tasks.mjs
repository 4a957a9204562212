import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, git, run } from "./run.mjs";

let made = 0;

/** A new repository of one commit, which holds `files` and a task list. A task is a command, or null for the agent. */
export async function repositoryWithTasks(workspace, commands, files = {}) {
  const repo = join(workspace.directory, `tasks-${made++}`);
  mkdirSync(repo);
  const tasks = commands.map(
    (command, n) => `  - title: Task ${n}\n${command ? `    run: ${command}\n` : ""}    parallel_group: 1\n`,
  );
  for (const [name, text] of Object.entries({ ...files, "tasks.yaml": `tasks:\n${tasks.join("")}` }))
    writeFileSync(join(repo, name), text);
  await git(repo, "init", "-q", "-b", "main");
  await git(repo, "add", "-A");
  await git(repo, "commit", "-qm", "List the tasks");
  return repo;
}

/** A side that runs a command in a fresh repository with these tasks, each of which must land a file named done-*. */
export function taskSide(workspace, commands, argv, { env, files } = {}) {
  let repo;
  return {
    async before() {
      repo = await repositoryWithTasks(workspace, commands, files);
    },
    run: () => run(repo, argv, { env }),
    async after() {
      const landed = (await git(repo, "ls-tree", "--name-only", "main")).match(/^done-/gm)?.length;
      if (landed !== commands.length) throw new Error(`${landed ?? 0} of ${commands.length} tasks landed`);
    },
  };
}

export const coppiceRun = (...flags) => [process.execPath, BIN, "run", "tasks.yaml", ...flags];

/** The environment in which `claude` is a stand-in that writes one file and returns. ralphy needs it to commit. */
export function standInAgent(workspace, { commits }) {
  const bin = join(workspace.directory, commits ? "committing-agent" : "agent");
  const result = JSON.stringify({ type: "result", subtype: "success", is_error: false, result: "Done", usage: {} });
  const commit = commits ? "git add done-*; git commit -qm Done\n" : "";
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(bin, "claude"), `#!/bin/sh\ncat >/dev/null\n: > "done-\${PWD##*/}"\n${commit}echo '${result}'\n`, {
    mode: 0o755,
  });
  return { PATH: `${bin}:${process.env.PATH}` };
}

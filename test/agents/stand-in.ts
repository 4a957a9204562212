import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { chooseAgent } from "../../src/agents/choose.js";
import { openAgent, superviseAgent } from "../../src/exec/agent.js";
import { openProject } from "../../src/repo/project.js";
import { gitIn, script, tempDir, write } from "../support/sandbox.js";

export const choose = (choice) => chooseAgent({ args: [], bypassPermissions: false, allowedCommands: [], ...choice });

/** Puts shell scripts on the PATH under these names, ahead of `rest`. */
export function onPath(programs, rest = `:${process.env.PATH}`) {
  const bin = tempDir();
  for (const [name, body] of Object.entries(programs)) script(join(bin, name), body);
  vi.stubEnv("PATH", bin + rest);
  onTestFinished(() => vi.unstubAllEnvs());
}

export async function run(choice, options = {}) {
  const [cwd, log, activity] = [options.cwd ?? tempDir(), join(tempDir(), "log"), []];
  const onActivity = (text) => activity.push(text);
  const outcome = await superviseAgent(choose(choice), {
    cwd,
    log,
    endLeftovers: true,
    prompt: "Do it",
    context: {},
    onActivity,
    ...options,
  });
  return { ...outcome, cwd, log, activity };
}

/** Runs a stand-in for the named agent that prints these events, or lines of text, and then does `after`. */
export function replay(name, events, after = "", options = {}) {
  const lines = events.map((event) => (typeof event === "string" ? event : JSON.stringify(event)));
  const file = write(join(tempDir(), "events"), `${lines.join("\n")}\n`);
  onPath({ [name === "cursor" ? "cursor-agent" : name]: `cat '${file}'\n${after}` });
  return run({ name }, options);
}

/** Opens the agent in a new repository, as `start --agent` does. */
export async function openIn(cwd, agent, prompt) {
  gitIn(cwd, "init", "-q");
  const project = await openProject({ cwd });
  return openAgent(project, { path: cwd, gitDir: project.gitDir, branch: "main", base: "main" }, agent, {
    prompt,
    subdirectory: "",
  });
}

import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CoppiceError } from "../base/errors.js";
import { listDirectory } from "../base/files.js";
import type { Environment } from "../base/subprocess.js";
import { newId } from "../base/text.js";
import type { Adapter } from "./adapter.js";
import type { Agent } from "./choose.js";
import type { InteractiveLaunch } from "./interactive.js";
import { permittedCommands } from "./permissions.js";

interface Request {
  cwd: string;
  prompt: string;
  env?: Environment | undefined;
}

interface Invocation {
  argv: [string, ...string[]];
  env: Environment;
}

/** Runs an agent command. Appending the extra arguments could break its syntax, so they are passed as its `"$@"`. */
function underShell(command: string, { args, model }: Agent, env: Environment | undefined): Invocation {
  return { argv: ["sh", "-c", command, "sh", ...args], env: { ...env, COPPICE_MODEL: model } };
}

function passedThrough({ model, args }: Agent): string[] {
  return [...(model ? ["--model", model] : []), ...args];
}

function workingFilesIn(cwd: string, { workingFiles }: Adapter): string[] {
  return workingFiles ? listDirectory(cwd).flatMap((name) => (workingFiles.test(name) ? join(cwd, name) : [])) : [];
}

/**
 * The command line of an unattended call. `dispose` deletes its prompt file, and the working files that the agent left.
 */
export function headlessCall(agent: Agent, request: Request): Invocation & { input?: string; dispose: () => void } {
  const { cwd, prompt } = request;
  if (!agent.adapter) return { ...underShell(agent.command, agent, request.env), input: prompt, dispose: () => {} };
  const { adapter, bypassPermissions } = agent;
  const call = { cwd, bypassPermissions, commands: permittedCommands(agent.allowedCommands) };
  const argv: Invocation["argv"] = [adapter.program, ...adapter.headless(call), ...passedThrough(agent)];
  const env = { ...adapter.env?.(call), ...request.env };
  const before = workingFilesIn(cwd, adapter);
  const temporary: string[] = [];
  const dispose = (): void => {
    const dropped = workingFilesIn(cwd, adapter).filter((path) => !before.includes(path));
    for (const path of [...temporary, ...dropped]) rmSync(path, { recursive: true, force: true });
  };
  if (!adapter.promptFile) return { argv, env, input: prompt, dispose };
  const file = join(tmpdir(), `coppice-prompt-${newId()}.md`);
  writeFileSync(file, prompt, { flag: "wx", mode: 0o600 });
  temporary.push(file);
  return { argv: [...argv, adapter.promptFile, file], env, dispose };
}

/** Linux allows 131,071 bytes in one argument or variable, and the prompt shares one with the name of its option. */
const LONGEST_PROMPT_BYTES = 128_000;

export const fitsOpeningPrompt = (prompt: string): boolean => Buffer.byteLength(prompt) <= LONGEST_PROMPT_BYTES;

export function requireOpeningPrompt(prompt: string, { label }: Agent): void {
  if (fitsOpeningPrompt(prompt)) return;
  const hint = "Put the details in a file, and name that file in the prompt.";
  throw new CoppiceError("usage", `The prompt is too long to open ${label} on: the limit is 128 KB.`, hint);
}

/** The command line of an agent that a person works with. With `session`, it also publishes what it is doing. */
export function interactiveCall(
  agent: Agent,
  {
    cwd,
    prompt,
    env = {},
    session,
  }: Request & { session?: Pick<InteractiveLaunch, "directory" | "resume" | "homeEnv"> | undefined },
): Invocation {
  requireOpeningPrompt(prompt, agent);
  if (!agent.adapter) return underShell(agent.command, agent, { ...env, COPPICE_PROMPT: prompt });
  const { program, bypass, interactive } = agent.adapter;
  const launch = session && agent.adapter.session?.launch({ ...session, cwd, userArgs: agent.args });
  const opening = prompt.trim() === "" ? [] : interactive(agent.adapter.session?.asText?.(prompt) ?? prompt);
  return {
    argv: [
      program,
      ...(launch?.args ?? agent.adapter.session?.foregroundArgs ?? []),
      ...(agent.bypassPermissions ? bypass : []),
      ...passedThrough({ ...agent, args: launch?.userArgs ?? agent.args }),
      ...opening,
    ],
    env: { ...launch?.env, ...env },
  };
}

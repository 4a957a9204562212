import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { newId } from "../base/text.js";
import type { Environment } from "../base/subprocess.js";
import { listDirectory } from "../base/files.js";
import type { Adapter } from "./adapter.js";
import type { Agent } from "./choose.js";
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

/** Appending to a line could break its syntax, so the extra arguments are its `"$@"`. */
function underShell(command: string, { args, model }: Agent, env: Environment | undefined): Invocation {
  return { argv: ["sh", "-c", command, "sh", ...args], env: { ...env, COPPICE_MODEL: model } };
}

function passedThrough({ model, args }: Agent): string[] {
  return [...(model ? ["--model", model] : []), ...args];
}

function litterIn(cwd: string, { litter }: Adapter): string[] {
  return litter ? listDirectory(cwd).flatMap((name) => (litter.test(name) ? join(cwd, name) : [])) : [];
}

/** `dispose` takes away the files that the call needed or the agent dropped. */
export function headlessCall(agent: Agent, request: Request): Invocation & { input?: string; dispose: () => void } {
  const { cwd, prompt } = request;
  if (!agent.adapter) return { ...underShell(agent.command, agent, request.env), input: prompt, dispose: () => {} };
  const { adapter, bypassPermissions } = agent;
  const call = { cwd, bypassPermissions, commands: permittedCommands(agent.allowedCommands) };
  const argv: Invocation["argv"] = [adapter.program, ...adapter.headless(call), ...passedThrough(agent)];
  const env = { ...adapter.env?.(call), ...request.env };
  const before = litterIn(cwd, adapter);
  const temporary: string[] = [];
  const dispose = (): void => {
    const dropped = litterIn(cwd, adapter).filter((path) => !before.includes(path));
    for (const path of [...temporary, ...dropped]) rmSync(path, { recursive: true, force: true });
  };
  if (!adapter.promptFile) return { argv, env, input: prompt, dispose };
  const file = join(tmpdir(), `coppice-prompt-${newId()}.md`);
  writeFileSync(file, prompt, { flag: "wx", mode: 0o600 });
  temporary.push(file);
  return { argv: [...argv, adapter.promptFile, file], env, dispose };
}

export function interactiveCall(agent: Agent, { prompt, env = {} }: Request): Invocation {
  if (!agent.adapter) return underShell(agent.command, agent, { ...env, COPPICE_PROMPT: prompt });
  const { program, bypass, interactive } = agent.adapter;
  const opening = prompt.trim() === "" ? [] : interactive(prompt);
  return { argv: [program, ...(agent.bypassPermissions ? bypass : []), ...passedThrough(agent), ...opening], env };
}

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Environment } from "../system/exec.js";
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

export function headlessCall(agent: Agent, request: Request): Invocation & { input?: string; dispose: () => void } {
  const { cwd, prompt } = request;
  const onStdin = { input: prompt, dispose: (): void => {} };
  if (!agent.adapter) return { ...underShell(agent.command, agent, request.env), ...onStdin };
  const { adapter, bypassPermissions } = agent;
  const call = { cwd, bypassPermissions, commands: permittedCommands(agent.allowedCommands) };
  const argv: Invocation["argv"] = [adapter.program, ...adapter.headless(call), ...passedThrough(agent)];
  const env = { ...adapter.env?.(call), ...request.env };
  if (!adapter.promptFile) return { argv, env, ...onStdin };
  const directory = mkdtempSync(join(tmpdir(), "coppice-prompt-"));
  const file = join(directory, "prompt.md");
  writeFileSync(file, prompt);
  const dispose = (): void => rmSync(directory, { recursive: true, force: true });
  return { argv: [...argv, adapter.promptFile, file], env, dispose };
}

export function interactiveCall(agent: Agent, { prompt, env = {} }: Request): Invocation {
  if (!agent.adapter) return underShell(agent.command, agent, { ...env, COPPICE_PROMPT: prompt });
  const { program, bypass, interactive } = agent.adapter;
  const opening = prompt.trim() === "" ? [] : interactive(prompt);
  return { argv: [program, ...(agent.bypassPermissions ? bypass : []), ...passedThrough(agent), ...opening], env };
}

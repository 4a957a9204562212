import { join } from "node:path";
import { type Agent, homesOf } from "../agents/choose.js";
import { type AgentEnding, explainEnding, missingEnding, stoppedEnding } from "../agents/ending.js";
import type { InteractiveLaunch } from "../agents/interactive.js";
import { headlessCall, interactiveCall } from "../agents/invocation.js";
import { LastWordsReader } from "../agents/last-words.js";
import { oneLine } from "../agents/lines.js";
import { Transcript } from "../agents/transcript.js";
import type { CodeResult } from "../base/code-result.js";
import { CoppiceError } from "../base/errors.js";
import { realPath, statOf } from "../base/files.js";
import { isWithin } from "../base/paths.js";
import { runProgram } from "../base/subprocess.js";
import type { LastWords, Usage } from "../base/task.js";
import { exactDuration, MINUTE } from "../base/units.js";
import type { Project } from "../repo/project.js";
import { type AgentHomes, agentHomes } from "./confine/agent-homes.js";
import { confinedCall, isToBeConfined, runConfined } from "./confine/confine.js";
import type { Call } from "./confine/sandbox.js";
import { environmentOf, withUsersPath, withUsersProgram } from "./environment.js";
import type { CodeOptions } from "./run-code.js";
import { launchFor } from "./run-code.js";
import { watchSilence } from "./silence.js";
import type { Launch } from "./supervise.js";
import { supervise } from "./supervise.js";
import type { Target } from "./target.js";
import type { TerminalOptions } from "./terminal.js";
import { runOnTerminal } from "./terminal.js";

export interface AgentRequest {
  prompt: string;
  /** Gets one short, printable line whenever the agent moves on to something else. */
  onActivity?: ((text: string) => void) | undefined;
  /** `warn` is called once if the agent prints nothing for `limitMs`, or prints nothing at all until it times out. */
  silence?: { limitMs: number; warn: (message: string) => void } | undefined;
}

export interface AgentOutcome extends AgentEnding, LastWords {
  /** Its last steps, or else the end of its output: fit for the prompt of a retry. */
  tail: string;
  usage: Usage;
}

/** Confinement takes the place of an agent's own permission checks. */
const unrestrictedIfConfined = (agent: Agent, target: Target): Agent =>
  isToBeConfined(target) ? { ...agent, bypassPermissions: true } : agent;

const homesIfConfined = (agent: Agent, target: Target): AgentHomes | undefined =>
  isToBeConfined(target) ? agentHomes(target.gitDir, homesOf(agent)) : undefined;

/** Starts a call, as it is or confined. */
type Around = (call: Call, start: (call: Call) => Promise<CodeResult>) => Promise<CodeResult>;

/** Runs the agent unattended until it ends, and ends whatever it left running. An abort is an outcome, not an error. */
export async function runAgent(
  project: Project,
  target: Target,
  agent: Agent,
  { timeoutMs, env, ...request }: AgentRequest & Pick<CodeOptions, "timeoutMs" | "env">,
): Promise<AgentOutcome> {
  const launch = await launchFor(project, target, "agent", { timeoutMs, env });
  const around: Around = (call, start) =>
    runConfined(project, target, call, { homes: homesIfConfined(agent, target) }, start);
  return superviseAgent(unrestrictedIfConfined(agent, target), { ...launch, ...request }, around);
}

/** Follows the agent's events as it runs, stops it once it cannot succeed, and explains how it ended. */
export async function superviseAgent(
  agent: Agent,
  options: Launch & AgentRequest,
  around: Around = (call, start) => start(call),
): Promise<AgentOutcome> {
  const { cwd, context, timeoutMs, onActivity, silence } = options;
  if (options.signal?.aborted) return { ...stoppedEnding(agent), tail: "", usage: {} };
  const giveUp = new AbortController();
  const stop = (): void => giveUp.abort();
  const transcript = new Transcript(agent.adapter);
  const lastWords = new LastWordsReader(cwd);
  let shown = "";
  const onOutput = (chunk: Buffer, stream: "stdout" | "stderr"): void => {
    watch.heard();
    transcript.read(chunk, stream);
    if (stream === "stdout") lastWords.read(chunk);
    if (transcript.shouldStop) stop();
    const line = oneLine(transcript.activity.replaceAll(`${cwd}/`, ""), 120);
    if (line !== "" && line !== shown) onActivity?.(line);
    shown = line;
  };
  const { argv, env, input, dispose } = headlessCall(agent, options);
  const limitMs = silence?.limitMs ?? 0;
  const warnOfSilence = (ms: number): void => silence?.warn(`Its agent printed nothing for ${exactDuration(ms)}.`);
  const watch = watchSilence(limitMs, () => warnOfSilence(limitMs));
  options.signal?.addEventListener("abort", stop);
  try {
    const signal = giveUp.signal;
    const call = { argv: withUsersProgram(argv, env), env: (agent.adapter ? env : withUsersPath(env)) ?? env, cwd };
    const result = await around(call, (one) =>
      supervise(one.argv, { ...options, env: one.env, input, signal, onOutput }),
    );
    transcript.close();
    if (result.ended === "timeout" && result.tail === "" && timeoutMs && timeoutMs < limitMs) warnOfSilence(timeoutMs);
    const ending = await explainEnding(agent, result, transcript, { cwd, context, env, timeoutMs });
    const words = lastWords.close(agent.adapter?.read ? undefined : result.tail);
    return { ...ending, ...words, tail: transcript.steps.join("\n") || result.tail, usage: transcript.usage };
  } catch (error) {
    if (!(error instanceof CoppiceError && error.code === "missing-program")) throw error;
    return { ...missingEnding(argv[0], agent), tail: "", usage: {} };
  } finally {
    options.signal?.removeEventListener("abort", stop);
    watch.end();
    dispose();
  }
}

export interface Opening {
  prompt: string;
  /** Where it opens, relative to the worktree. If this worktree has no such directory, it opens at the top. */
  subdirectory: string;
  session?: Pick<InteractiveLaunch, "directory" | "resume"> | undefined;
}

/** Asks the agent which conversation to resume, if none was recorded and it cannot find the last one by itself. */
async function withConversation(
  project: Project,
  target: Target,
  { adapter }: Agent,
  session: Opening["session"],
  { cwd, env }: Omit<Call, "argv">,
): Promise<Opening["session"]> {
  const conversations = adapter?.session?.conversations;
  if (!adapter || !conversations || !session?.resume || session.resume.conversation) return session;
  const call = { argv: withUsersProgram([adapter.program, ...conversations.args], env), cwd, env };
  const { stdout } = await runConfined(project, target, call, {}, ({ argv: [program = "", ...args], ...where }) =>
    runProgram(program, args, { ...where, context: project.context, silenceMs: MINUTE }),
  );
  return { ...session, resume: { conversation: conversations.lastIn(stdout, cwd) } };
}

async function plainCall(
  project: Project,
  target: Target,
  agent: Agent,
  { subdirectory, ...opening }: Opening,
  homes: AgentHomes | undefined,
): Promise<Call> {
  const wanted = realPath(join(target.path, subdirectory));
  const cwd = isWithin(wanted, target.path) && statOf(wanted)?.isDirectory() ? wanted : target.path;
  const worktreeEnv = await environmentOf(project, target);
  const session = await withConversation(project, target, agent, opening.session, { cwd, env: worktreeEnv });
  const call = interactiveCall(unrestrictedIfConfined(agent, target), {
    ...opening,
    session: session && { ...session, homeEnv: homes?.env },
    cwd,
  });
  const env = { ...worktreeEnv, ...call.env };
  return { argv: withUsersProgram(call.argv, env), env: (agent.adapter ? env : withUsersPath(env)) ?? env, cwd };
}

/** How a host starts an agent in tmux. If the worktree is confined, so is the call, and the host must watch it. */
export async function terminalCall(project: Project, target: Target, agent: Agent, opening: Opening): Promise<Call> {
  const writable = opening.session && [opening.session.directory];
  const homes = homesIfConfined(agent, target);
  const call = await plainCall(project, target, agent, opening, homes);
  return confinedCall(project, target, call, { terminal: true, homes, writable });
}

/** Hands the terminal to the agent, and returns its exit code. */
export async function openAgent(
  project: Project,
  target: Target,
  agent: Agent,
  opening: Opening,
  options: TerminalOptions,
): Promise<number> {
  const homes = homesIfConfined(agent, target);
  const call = await plainCall(project, target, agent, opening, homes);
  return runOnTerminal(project, target, call, { ...options, homes });
}

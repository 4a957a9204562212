// A process whose working directory is in a worktree is a user of it, unless this file shows it to be a bystander:
//
// - a shared daemon, which only happened to start there (`base/programs.ts`);
// - a program in the caller's pipeline, such as the `tee` of `coppice finish | tee log`;
// - a helper of the agent that calls coppice: a stdio server with all that it started, or what keeps the machine awake.
//
// An agent's stdio servers and its background commands are both its children. But it talks to a server through the
// server's standard input and output, and keeps it in its own session. A command gets a session of its own, or no input.

import { type ChannelEnd, channelEnds } from "../../base/channels.js";
import type { Context } from "../../base/events.js";
import { lineageOf, type ProcessInfo, type ProcessLookup } from "../../base/processes.js";
import { isSharedDaemon, programLine } from "../../base/programs.js";

const AGENT = /^(claude|codex|gemini|\.?opencode|cursor-agent|copilot|qwen|droid|aider)( |$)/;

/** An agent that another agent runs as its stdio server. */
const AGENT_AS_SERVER = /^\S+ mcp(-server| serve)( |$)/;

const KEEPS_AWAKE = /^(caffeinate|systemd-inhibit|gnome-session-inhibit)( |$)/;

/** What is known of the processes in one worktree. */
interface Scene {
  inside: readonly ProcessInfo[];
  /** This process, then its parent, and so on upwards. */
  callers: readonly ProcessInfo[];
  ends: readonly ChannelEnd[];
  lookUp: ProcessLookup;
}

const among = (list: readonly ProcessInfo[], pid: number): boolean => list.some((info) => info.pid === pid);

const endsOf = ({ ends }: Scene, pid: number, ...fds: number[]): ChannelEnd[] =>
  ends.filter((end) => end.pid === pid && fds.includes(end.fd));

/** Those that read what coppice or its callers print, and those that feed coppice, however long the pipeline is. */
function pipeline(scene: Scene): number[] {
  const feeds = (writer: number, reader: number): boolean =>
    endsOf(scene, writer, 1, 2).some(({ peer }) => endsOf(scene, reader, 0).some(({ id }) => id === peer));
  const follow = (starts: readonly ProcessInfo[], joined: (known: number, other: number) => boolean): number[] => {
    const found = new Set(starts.map(({ pid }) => pid));
    for (const known of found) for (const { pid } of scene.inside) if (joined(known, pid)) found.add(pid);
    return [...found];
  };
  return [...follow(scene.callers, feeds), ...follow(scene.callers.slice(0, 1), (known, other) => feeds(other, known))];
}

/** Whether its parent holds the far ends of its input and output, rather than having handed down its own. */
function talksToParent(scene: Scene, { pid, parent }: ProcessInfo): boolean {
  const parents = scene.ends.filter((end) => end.pid === parent);
  const isJoined = ({ id, peer }: ChannelEnd): boolean =>
    !parents.some((end) => end.fd <= 2 && end.id === id) &&
    parents.some((end) => end.fd > 2 && (peer === undefined ? end.peer === undefined : end.id === peer));
  return endsOf(scene, pid, 0, 1).filter(isJoined).length === 2;
}

/**
 * Any program may run a child through pipes, so there must be a sign that this is an agent and its server. One that
 * does not work in the worktree itself, and is no known agent, may have sent the child there to work.
 */
function isStdioServer(scene: Scene, child: ProcessInfo, parent: ProcessInfo): boolean {
  if (child.leadsSession || !talksToParent(scene, child)) return false;
  return among(scene.inside, parent.pid) || AGENT.test(programLine(parent)) || /\bmcp\b/.test(programLine(child));
}

/** An agent at work is a user whoever started it. */
function isWorkingAgent(info: ProcessInfo): boolean {
  const line = programLine(info);
  return AGENT.test(line) && !AGENT_AS_SERVER.test(line);
}

function helpsCallingAgent(scene: Scene, info: ProcessInfo): boolean {
  const lineage = lineageOf(info.pid, scene.lookUp);
  const meeting = lineage.findIndex(({ pid }) => among(scene.callers, pid));
  const [child, agent] = [lineage[meeting - 1], lineage[meeting]];
  // A program that uses coppice as a library has children for its own reasons, such as agents that it put to work.
  if (!child || !agent || agent.pid === process.pid || !among(scene.inside, child.pid)) return false;
  // What such a program runs may be real work, unless it is only there to wait.
  if (KEEPS_AWAKE.test(programLine(child))) return info.pid === child.pid || info.name === "sleep";
  return isStdioServer(scene, child, agent) && !lineage.slice(0, meeting).some(isWorkingAgent);
}

/** Leaves out the bystanders among the processes in one worktree. Those that started this command stay in. */
export async function withoutBystanders(
  inside: readonly ProcessInfo[],
  lookUp: ProcessLookup,
  context: Context,
): Promise<ProcessInfo[]> {
  const callers = lineageOf(process.pid, lookUp);
  const suspects = inside.filter((info) => !isSharedDaemon(info));
  const others = suspects.filter(({ pid }) => !among(callers, pid));
  if (others.length === 0) return suspects;
  const pids = [...callers, ...others].map(({ pid }) => pid);
  const scene: Scene = { inside, callers, lookUp, ends: await channelEnds(pids, context) };
  const piped = pipeline(scene);
  const isBystander = (info: ProcessInfo): boolean => piped.includes(info.pid) || helpsCallingAgent(scene, info);
  return suspects.filter((info) => among(callers, info.pid) || !isBystander(info));
}

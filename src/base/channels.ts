// The pipes and socket pairs that join processes. A shell joins a pipeline with pipes. Node and Bun give a child socket
// pairs for its standard streams.

import { readdirSync, readlinkSync } from "node:fs";
import { orUndefined } from "./errors.js";
import type { Context } from "./events.js";
import { hasProc, type OpenFile, openFiles } from "./process-sources.js";

/** One end of a channel, as a process holds it. */
export interface ChannelEnd {
  pid: number;
  fd: number;
  id: string;
  /** The `id` of the other end. Linux gives both ends of a pipe the same one, and does not tell it for a socket. */
  peer: string | undefined;
}

function fromProc(pid: number): ChannelEnd[] {
  return (orUndefined(() => readdirSync(`/proc/${pid}/fd`)) ?? []).flatMap((fd) => {
    const id = orUndefined(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? "";
    const isPipe = id.startsWith("pipe:");
    return isPipe || id.startsWith("socket:") ? [{ pid, fd: Number(fd), id, peer: isPipe ? id : undefined }] : [];
  });
}

function fromLsof({ pid, f = "", t, d = "", i = "", n = "" }: OpenFile): ChannelEnd[] {
  const fd = Number.parseInt(f, 10);
  // Linux names a pipe by its inode. macOS gives each end an address, and names it `->` and the other's address.
  if (t === "FIFO" && n === "pipe") return [{ pid, fd, id: i, peer: i }];
  return t === "PIPE" || t === "unix" ? [{ pid, fd, id: i || d, peer: /^->(0x\w+)/.exec(n)?.[1] }] : [];
}

/** The ends that these processes hold. One of them must be alive. */
export async function channelEnds(pids: readonly number[], context: Context): Promise<ChannelEnd[]> {
  return hasProc() ? pids.flatMap(fromProc) : (await openFiles(["-p", pids.join(",")], context)).flatMap(fromLsof);
}

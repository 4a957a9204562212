// The TCP ports on which processes listen. They are found from outside, so a service need not tell them.

import { readFileSync } from "node:fs";
import { SocketAddress } from "node:net";
import { channelEnds } from "../../base/channels.js";
import { orUndefined } from "../../base/errors.js";
import type { Context } from "../../base/events.js";
import { hasProc, openFiles } from "../../base/process-sources.js";

export interface Listener {
  pid: number;
  /** As in a URL. It is `localhost` wherever that name reaches the port. */
  host: string;
  port: number;
}

const LOCAL_HOSTS = ["*", "0.0.0.0", "127.0.0.1", "[::]", "[::1]", "[::ffff:127.0.0.1]", "[::127.0.0.1]"];

/** The state of a listening socket in the kernel's tables. */
const LISTEN = "0A";

/** The kernel prints an address in hexadecimal, in words of four bytes with the lowest first. */
function hostFromProc(hex: string): string {
  const bytes = Buffer.from(hex, "hex").swap32();
  if (bytes.length === 4) return bytes.join(".");
  const address = bytes.toString("hex").replace(/.{4}(?!$)/g, "$&:");
  return `[${new SocketAddress({ address, family: "ipv6" }).address}]`;
}

async function fromProc(pids: readonly number[], context: Context): Promise<Listener[]> {
  const owners = new Map((await channelEnds(pids, context)).map(({ id, pid }) => [id, pid]));
  const rows = ["tcp", "tcp6"].flatMap(
    (name) => orUndefined(() => readFileSync(`/proc/net/${name}`, "utf8").split("\n")) ?? [],
  );
  return rows.flatMap((row) => {
    const fields = row.trim().split(/\s+/);
    const pid = fields[3] === LISTEN ? owners.get(`socket:[${fields[9]}]`) : undefined;
    const [address = "", port = ""] = fields[1]?.split(":") ?? [];
    return pid === undefined ? [] : { pid, host: hostFromProc(address), port: Number.parseInt(port, 16) };
  });
}

async function fromLsof(pids: readonly number[], context: Context): Promise<Listener[]> {
  // This process's own files are asked for too, so that an answer with no listener is not taken for a failure.
  const files = await openFiles(["-iTCP", "-sTCP:LISTEN", "-p", String(process.pid)], context);
  return files.flatMap(({ pid, t = "", n = "" }) => {
    const [, host, port] = /^([^>]+):(\d+)$/.exec(n) ?? [];
    return host && t.startsWith("IPv") && pids.includes(pid) ? { pid, host, port: Number(port) } : [];
  });
}

/** Where these processes listen, the lowest port first. */
export async function listenersAmong(pids: readonly number[], context: Context): Promise<Listener[]> {
  if (pids.length === 0) return [];
  const found = await (hasProc() ? fromProc : fromLsof)(pids, context);
  return found
    .map((listener) => (LOCAL_HOSTS.includes(listener.host) ? { ...listener, host: "localhost" } : listener))
    .sort((a, b) => a.port - b.port);
}

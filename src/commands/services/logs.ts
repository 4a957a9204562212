import { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";
import { printableLines } from "../../agents/lines.js";
import { coppiceCommand } from "../../base/command-line.js";
import type { Context } from "../../base/events.js";
import { readFrom, statOf } from "../../base/files.js";
import { withProject } from "../../repo/project.js";
import type { ServiceStatus } from "../../sessions/services/status.js";
import { knownService, serviceFile } from "../../sessions/services/store.js";
import { lives } from "../../sessions/status.js";
import type { Located } from "../locate.js";
import { type OneServiceOptions, requireStarted } from "./started.js";

export interface ServiceLogsOptions extends OneServiceOptions {
  /** Go on until the service has ended. */
  follow?: boolean | undefined;
  /** Gets the output piece by piece, without control characters. The next piece waits for a promise that it returns. */
  onText(text: string): void | Promise<void>;
}

export interface ServiceLogsResult extends Located {
  /** As it was when the reading began. */
  service: ServiceStatus;
}

async function readLog(gitDir: string, options: ServiceLogsOptions, context: Context): Promise<void> {
  const { service } = options;
  const log = serviceFile(gitDir, service, "log");
  const host = knownService(gitDir, service)?.started?.host;
  const decoder = new StringDecoder();
  let unsent = decoder.write(readFrom(serviceFile(gitDir, service, "old"), 0));
  for (let offset = 0, more = true; more; ) {
    more = options.follow === true && host !== undefined && (await lives(host, context));
    // The host empties a log that is full.
    if ((statOf(log)?.size ?? 0) < offset) offset = 0;
    const bytes = readFrom(log, offset);
    offset += bytes.length;
    unsent += decoder.write(bytes);
    // An unfinished line is held back while more may come, since it can end in half of an escape sequence.
    const end = more && bytes.length > 0 ? unsent.lastIndexOf("\n") + 1 : unsent.length;
    if (end > 0) await options.onText(printableLines(unsent.slice(0, end)));
    unsent = unsent.slice(end);
    if (more) await sleep(200, undefined, context);
  }
}

/** Streams what a service has printed since it was last started. */
export function serviceLogs(options: ServiceLogsOptions): Promise<ServiceLogsResult> {
  return withProject(options, async (project) => {
    const { worktree, status } = await requireStarted(project, options, (name, service) =>
      coppiceCommand(["logs", name], { "--service": service, "--follow": options.follow }),
    );
    await readLog(worktree.gitDir, options, project.context);
    return { path: worktree.path, branch: worktree.branch ?? null, service: status };
  });
}

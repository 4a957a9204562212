import { confineFlags, coppiceCommand } from "../../base/command-line.js";
import { PASSWORD_VARIABLE } from "../../base/subprocess.js";
import type { Address } from "./address.js";
import type { WorkerOptions } from "./options.js";

/**
 * A hint that ends in the command which starts a worker with these options. `advice` goes before the command. The
 * password is never shown, so the hint only asks for it to be in the environment.
 */
export function workerHint(advice: string, address: Address, options: Partial<WorkerOptions>): string {
  const user = address.username ? `${encodeURIComponent(address.username)}@` : "";
  const flags = {
    "--queue": address.shown.replace("//", `//${user}`),
    "--allow-shell": options.allowShell,
    "--allow-agents": options.allowAgents?.join(",") || undefined,
    "-j": options.maxParallel,
    "--agent": options.agent,
    "--agent-command": options.agentCommand,
    "--model": options.model,
    "--bypass-permissions": options.bypassPermissions,
    ...confineFlags(options.confine),
    "--no-warm": options.warm === false,
  };
  const password = address.password ? `, with ${PASSWORD_VARIABLE} set` : "";
  return `${advice}${password}: ${coppiceCommand(["worker"], flags, options.agentArgs)}`;
}

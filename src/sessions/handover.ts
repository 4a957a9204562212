// How a command hands an agent or a service to its host. tmux limits the length of a command, and gives a pane the environment of
// whoever started the server, so neither can carry it. It holds the user's secrets, which a killed command must not
// leave on disk. So it goes through a buffer in the tmux server's memory, which the host deletes on reading.

import * as z from "zod/mini";
import type { Context } from "../base/events.js";
import { surroundingSocket, tmux } from "./tmux.js";

export interface Handover {
  id: string;
  /** Its name in `list`, and the window's name. */
  label: string;
  title: string;
  path: string;
  gitDir: string;
  stateDir: string;
  argv: string[];
  cwd: string;
  hasPrompt?: boolean | undefined;
  /** The environment of the command that opened the pane, and the program's changes to it. Null removes a variable. */
  usersEnv: Record<string, string>;
  changedEnv: Record<string, string | null>;
}

const HANDOVER_SCHEMA = z.object({
  id: z.string(),
  label: z.string(),
  title: z.string(),
  path: z.string(),
  gitDir: z.string(),
  stateDir: z.string(),
  argv: z.array(z.string()),
  cwd: z.string(),
  hasPrompt: z.optional(z.boolean()),
  usersEnv: z.record(z.string(), z.string()),
  changedEnv: z.record(z.string(), z.nullable(z.string())),
});

export const handoverBuffer = (id: string): string => `coppice-handover-${id}`;

/** Reads the handover of the launch with this id, from the tmux that this process runs inside. */
export async function takeHandover(id: string, context: Context): Promise<Handover> {
  const buffer = ["-b", handoverBuffer(id)];
  const commands = [
    ["save-buffer", ...buffer, "-"],
    ["delete-buffer", ...buffer],
  ];
  return HANDOVER_SCHEMA.parse(JSON.parse(await tmux(surroundingSocket(), commands, context)));
}

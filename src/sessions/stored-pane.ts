// How the files of agents and of services name a pane. The library's types reach store.ts, and its users have no zod,
// so that file can export no schema.

import * as z from "zod/mini";
import type { Pane } from "./tmux.js";

export const PANE_SCHEMA: z.ZodMiniType<Pane> = z.object({ socket: z.string(), id: z.string(), window: z.string() });

import type { Command } from "commander";
import type { Session } from "../invocation.js";
import { addHook } from "./hook.js";
import { addMcp } from "./mcp.js";
import { addSchedule } from "./schedule.js";

export function addAgentCommands(program: Command, session: Session): void {
  for (const add of [addSchedule, addMcp, addHook]) add(program, session);
}

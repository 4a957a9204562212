import type { Command } from "commander";
import type { Session } from "../session.js";

const commands: ((program: Command, session: Session) => void)[] = [];

export function addAgentCommands(program: Command, session: Session): void {
  for (const add of commands) add(program, session);
}

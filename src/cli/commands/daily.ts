import type { Command } from "commander";
import type { Session } from "../session.js";
import { addFinish } from "./finish.js";
import { addList } from "./list.js";
import { addStart } from "./start.js";

export function addDailyCommands(program: Command, session: Session): void {
  for (const add of [addStart, addList, addFinish]) add(program, session);
}

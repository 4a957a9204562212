import type { Command } from "commander";
import type { Session } from "../invocation.js";
import { addFinish } from "./finish.js";
import { addInit } from "./init.js";
import { addList } from "./list.js";
import { addShellInit } from "./shell-init.js";
import { addStart } from "./start.js";
import { addExec, addOpen, addSwitch } from "./visit.js";

export function addDailyCommands(program: Command, session: Session): void {
  for (const add of [addStart, addList, addSwitch, addOpen, addExec, addFinish, addInit, addShellInit])
    add(program, session);
}

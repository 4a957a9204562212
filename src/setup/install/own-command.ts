import type { Install } from "./install.js";

/** A project's own `setup` command, cut in two after the install that it begins with. */
export interface SplitCommand {
  /** The part that is a plain, whole install. */
  install: string;
  /** What runs after it, if that worked. */
  rest: string;
}

/** Flags that do not change what gets installed. */
const HARMLESS_FLAG =
  /^(--(frozen-lockfile|immutable|locked|prefer-offline|offline|no-audit|no-fund|no-progress|silent|quiet|non-interactive|(loglevel|reporter)=[\w-]+)|-[sq])$/;

/** Undefined unless the command begins with a plain install by this tool, and the rest runs only if that works. */
export function splitSetupCommand(command: string, { tool }: Install): SplitCommand | undefined {
  const [first = "", ...others] = command.trim().split("&&");
  const [program, ...words] = first.trim().split(/ +/);
  const verb = words.filter((word) => !HARMLESS_FLAG.test(word)).join(" ");
  const verbs = tool === "cargo" ? ["build"] : ["install", "i", "ci", ...(tool === "yarn" ? [""] : [])];
  // What follows `;`, `||`, `&` or a newline runs even when the install fails, so such a command cannot be split.
  const isChain = others.every((part) => !/[;\n]|\|\||(?<!>)&/.test(part));
  if (program !== tool || !verbs.includes(verb) || !isChain) return undefined;
  return { install: first.trim(), rest: others.join("&&").trim() };
}

/** Whether the command deletes or brings its own dependencies, so that warm ones would only be in its way. */
export function replacesDependencies(command: string, { tool }: Install): boolean {
  if (tool === "cargo") return /\b(ln|cp|mv|rm|rsync)\b[^\n;&|]*\btarget\b|\bcargo clean\b/.test(command);
  return /\b(ln|cp|mv|rm|rsync)\b[^\n;&|]*\bnode_modules\b|\bnpm (ci|clean-install)\b/.test(command);
}

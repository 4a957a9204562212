import type { Install } from "./detect.js";

/** What a project's own setup command does about one install. */
export interface Reading {
  /** The part that is a plain, whole install. */
  install: string;
  /** What runs after it, if that worked. */
  rest: string;
}

/** Flags that do not change what gets installed. */
const HARMLESS =
  /^(--(frozen-lockfile|immutable|locked|prefer-offline|offline|no-audit|no-fund|no-progress|silent|quiet|non-interactive|(loglevel|reporter)=[\w-]+)|-[sq])$/;

/** Undefined unless the command begins with a plain install by this tool, and can be cut in two after it. */
export function readSetupCommand(command: string, { tool }: Install): Reading | undefined {
  const [first = "", ...others] = command.trim().split("&&");
  const [program, ...words] = first.trim().split(/ +/);
  const verb = words.filter((word) => !HARMLESS.test(word)).join(" ");
  const verbs = tool === "cargo" ? ["build"] : ["install", "i", "ci", ...(tool === "yarn" ? [""] : [])];
  // What follows any of these runs even when the install fails.
  const isChain = others.every((part) => !/[;\n]|\|\||(?<!>)&/.test(part));
  if (program !== tool || !verbs.includes(verb) || !isChain) return undefined;
  return { install: first.trim(), rest: others.join("&&").trim() };
}

/** Whether the command deletes or brings its own dependencies, so that warm ones would only be in its way. */
export function replacesDependencies(command: string, { tool }: Install): boolean {
  if (tool === "cargo") return /\b(ln|cp|mv|rm|rsync)\b[^\n;&|]*\btarget\b|\bcargo clean\b/.test(command);
  return /\b(ln|cp|mv|rm|rsync)\b[^\n;&|]*\bnode_modules\b|\bnpm (ci|clean-install)\b/.test(command);
}

/** Keeps pnpm and bun from linking files to their stores, where a write in one checkout would reach every other. */
export function withOwnFiles(install: Install): Install {
  const method = "clone-or-copy";
  if (install.tool === "pnpm") {
    const env = { npm_config_package_import_method: method, pnpm_config_package_import_method: method };
    return { ...install, env: { ...install.env, ...env } };
  }
  // On macOS bun clones.
  const copies = install.tool === "bun" && process.platform === "linux";
  return copies ? { ...install, command: `${install.command} --backend=copyfile` } : install;
}

import type { Environment } from "../../base/subprocess.js";

const NODE_TOOLS = ["pnpm", "yarn", "bun", "npm"] as const;
export const TOOLS = [...NODE_TOOLS, "cargo", "uv", "poetry", "pip", "bundler", "go"] as const;
export type NodeTool = (typeof NODE_TOOLS)[number];
export type Tool = (typeof TOOLS)[number];

/** How one ecosystem's dependencies get into a checkout. */
export interface Install {
  tool: Tool;
  /** A command line for `sh -c`, in which any text of the project's is quoted. */
  command: string;
  env?: Environment;
  /** The lockfile it follows. Without one, two installs can differ. */
  lockfile?: string | undefined;
  /** A lockfile that the project does not have, but that the tool always writes. Setup deletes it afterwards. */
  strayLockfile?: string;
}

/** The top directory of a checkout. */
export interface Checkout {
  directory: string;
  has(name: string): boolean;
  text(name: string): string;
}

import { existsSync } from "node:fs";
import { resolve } from "node:path";

/** Where tools work by default: where the server started, or its main checkout once that worktree has been removed. */
export class Workplace {
  #directory: string;

  constructor(directory: string) {
    this.#directory = directory;
  }

  async within<T extends object>(directory: string | undefined, work: (cwd: string) => Promise<T>): Promise<T> {
    const result = await work(resolve(this.#directory, directory ?? "."));
    if ("root" in result && typeof result.root === "string" && !existsSync(this.#directory))
      this.#directory = result.root;
    return result;
  }
}

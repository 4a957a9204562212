import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { openRepository } from "../git/repository.js";

/** Where tools work by default: where the server started, or its main checkout once that worktree has been removed. */
export class DefaultDirectory {
  readonly #started: string;
  /** Looked up at once, since any process may remove the worktree, and git cannot tell afterwards. */
  readonly #root: Promise<string>;

  constructor(directory: string) {
    this.#started = directory;
    this.#root = openRepository(directory, {}).then(
      ({ root }) => root,
      () => directory,
    );
  }

  /** The absolute path for a tool's `directory` argument. */
  async resolve(directory: string | undefined): Promise<string> {
    const root = await this.#root;
    return resolve(existsSync(this.#started) ? this.#started : root, directory ?? ".");
  }
}

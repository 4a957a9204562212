import { constants, mkdtempSync, openSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Context } from "../../base/events.js";
import { runProgramOrThrow } from "../../base/subprocess.js";
import type { Pane } from "../tmux.js";
import { pipePane } from "../tmux.js";

/** What a program writes, after an escape, to have pastes marked (`h`) or no longer marked (`l`). */
const PASTE_MODE = /\[\?(?:\d+;)*2004(?:;\d+)*([hl])/g;

/** Listens to what the agent writes to its terminal, so that its screen is read only when it may have changed. */
export class PaneOutput {
  /** When it last wrote. Undefined if it never has. */
  heardAt: number | undefined;
  takesPastes = false;
  #tail = "";
  readonly #directory = mkdtempSync(join(tmpdir(), "coppice-pane-"));

  async listen(pane: Pane, context: Context): Promise<void> {
    const fifo = join(this.#directory, "output");
    await runProgramOrThrow("mkfifo", [fifo], { cwd: "/", context });
    // Opened for writing too, a pipe does not end before tmux has opened it.
    const pipe = new Socket({ fd: openSync(fifo, constants.O_RDWR | constants.O_NONBLOCK), writable: false });
    pipe.once("data", () => this.removeFiles());
    pipe.on("data", (chunk: Buffer) => this.#hear(chunk)).unref();
    await pipePane(pane, fifo, context);
  }

  #hear(chunk: Buffer): void {
    const text = this.#tail + chunk.toString("latin1");
    for (const [, mode] of text.matchAll(PASTE_MODE)) this.takesPastes = mode === "h";
    this.#tail = text.slice(-32);
    this.heardAt = Date.now();
  }

  removeFiles(): void {
    rmSync(this.#directory, { recursive: true, force: true });
  }
}

// The dashboard. It holds no rule: it shows what the library reads, and each action is a library call (actions/).
//
// 1. Read names and states, and draw them. The costly facts follow (live/watch.ts).
// 2. Look again twice a second, and draw whenever a key or a look may have changed the board (board.ts, views/).
// 3. On quitting, give the terminal back, interrupt the calls that are under way, and wait for them to end cleanly.

import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import type { CommonOptions } from "../base/events.js";
import { printToStderr } from "../cli/output.js";
import type { AgentFlags } from "../commands/start/options.js";
import { openProject } from "../repo/project.js";
import { closeReview } from "./actions/review.js";
import { press } from "./bindings.js";
import { Board } from "./board.js";
import type { LayOut } from "./frame.js";
import { readKeys } from "./keys.js";
import { previewKind } from "./live/preview.js";
import { frameOf } from "./views/panels.js";

const LOOK_EVERY_MS = 500;

/** The command is CommonJS, and ink can only be an ES module, so the build leaves a file that imports it. */
const loadInk = (): Promise<{ layOut: LayOut }> => createRequire(import.meta.url)("../dash/load.cjs");

/** Returns when the user quits, or `signal` aborts. */
export async function dash({ cwd, signal: outer }: CommonOptions, agentFlags: AgentFlags): Promise<void> {
  const { stdin, stdout } = process;
  const ending = new AbortController();
  const { signal } = ending;
  const quit = (): void => ending.abort();
  outer?.addEventListener("abort", quit);
  const [project, { layOut }] = await Promise.all([openProject({ cwd, signal }), loadInk()]);
  // Frames are short-lived garbage, for which V8 would otherwise grow its heap by some 30 MB.
  setFlagsFromString("--semi-space-growth-factor=1");
  // The worktree that the user stands in may be the one that they finish.
  process.chdir(project.root);

  let isDrawDue = false;
  const draw = (): void => {
    isDrawDue = false;
    if (!board.terminal.held) return;
    board.terminal.paint(layOut(frameOf(board, stdout.columns || 80, stdout.rows || 24)));
    const { selected, wantsDiff, watch, preview } = board;
    if (selected && !board.review) void preview.refresh(selected, previewKind(selected, wantsDiff), watch.listings);
    void watch.listIfDue();
  };
  const redraw = (): void => {
    if (!isDrawDue) setImmediate(draw);
    isDrawDue = true;
  };
  const board: Board = new Board(project, agentFlags, { redraw, quit });
  const { terminal } = board;
  await board.look();

  // After a crash too, the user must get their terminal back, and the report must not vanish with the screen.
  process.on("uncaughtExceptionMonitor", () => terminal.release()).on("exit", () => terminal.release());
  stdin.on("end", quit).on("error", quit);
  stdout.on("resize", () => {
    terminal.forget();
    redraw();
  });
  readKeys(stdin, (key) => terminal.held && !signal.aborted && press(board, key));
  terminal.take();
  redraw();
  while (await sleep(LOOK_EVERY_MS, true, { signal }).catch(() => false)) if (terminal.held) await board.look();

  terminal.release();
  [board.notices, board.problems] = [[], []];
  closeReview(board);
  await Promise.all([board.saved, ...[...board.calls].map(({ ended }) => ended)]);
  printToStderr(...board.notices, ...board.problems.flat());
}

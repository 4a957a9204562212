// Writes a first `.coppice.toml`.
//
// 1. Detect the base, the `.env` files, the install and the tests (detect.ts).
// 2. Carry over the setup of other worktree tools, and name what cannot be carried (moving/).
// 3. Propose `[env]` and `[services]` (proposals/).
// 4. Write the file. One that exists is the user's, so the lines that it lacks are only reported.

import { join } from "node:path";
import { throwIfAborted, toCoppiceError } from "../../base/errors.js";
import { type CommonOptions, type Context, warn } from "../../base/events.js";
import { exists, writeAtomically } from "../../base/files.js";
import { CONFIG_FILE } from "../../repo/config/load.js";
import { withProject } from "../../repo/project.js";
import { openCheckoutFiles } from "./checkout-files.js";
import { configText, missingLines } from "./config-text.js";
import { type Detected, detect } from "./detect.js";
import { type MovedOver, moveOver } from "./moving/move-over.js";
import type { Proposals } from "./proposals/proposal.js";
import { propose } from "./proposals/propose.js";

export interface InitResult {
  path: string;
  action: "created" | "unchanged";
  detected: Detected;
  /** Null if the project has no setup of worktrunk, workmux, wtp or gtr. */
  moved: MovedOver | null;
  proposed: Proposals;
  /** For a file that was left as it is, lines of TOML with what it lacks of `moved` and `proposed`. */
  missing: string[];
}

/** For a step that `init` can do without: its failure becomes a warning that begins with `lead`. */
async function optional<T>(context: Context, lead: string, step: Promise<T>): Promise<T | undefined> {
  try {
    return await step;
  } catch (error) {
    throwIfAborted(context.signal);
    const { message, hint } = toCoppiceError(error);
    warn(context, `${lead}: ${message}`, hint);
    return undefined;
  }
}

/** Writes a commented `.coppice.toml` from what the repository holds. One that exists is left as it is. */
export function init(options: CommonOptions = {}): Promise<InitResult> {
  return withProject(options, async (project) => {
    const { context, mainCheckout } = project;
    const path = join(mainCheckout, CONFIG_FILE);
    const files = await openCheckoutFiles(project);
    const detected = await detect(project, files);
    const moving = moveOver(project, files, detected);
    // A config is written only once, so a new one must not lack the setup of a file that is broken for now.
    const moved = (await (exists(path) ? optional(context, "No other tool's setup is shown", moving) : moving)) ?? null;
    const proposing = propose(files, detected.include, moved?.carried);
    const proposed = (await optional(context, "No [env] or [services] are proposed", proposing)) ?? {
      env: [],
      services: [],
    };
    const found = { detected, moved, proposed };
    if (exists(path))
      return { path, action: "unchanged", ...found, missing: missingLines(project.config, moved, proposed) };
    writeAtomically(path, configText(detected, moved, proposed), 0o666);
    return { path, action: "created", ...found, missing: [] };
  });
}

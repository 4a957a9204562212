// Carries `.ralphy/config.yaml` over into a run. It is read only here, so that no other command waits for the YAML
// parser or fails over the file.

import { join } from "node:path";
import { warn } from "../../base/events.js";
import { exists } from "../../base/files.js";
import { printable } from "../../base/text.js";
import type { Project } from "../../repo/project.js";

const FILE = ".ralphy/config.yaml";

/** The project with ralphy's rules and boundaries added to its config. What is not carried over is a warning. */
export async function withRalphyConfig(project: Project, verify: string | undefined): Promise<Project> {
  const path = join(project.mainCheckout, FILE);
  if (!exists(path)) return project;
  const { rules, neverChange, test, ignored } = (await import("../../tasks/ralphy-config.js")).readRalphyConfig(path);
  const { config, context } = project;
  if (ignored.length > 0) warn(context, printable(`${FILE}: not carried over: ${ignored.join(", ")}.`));
  if (test !== undefined && (verify ?? config.verify) === undefined) {
    const fix = `To have it checked before work lands, put this in .coppice.toml: verify = ${JSON.stringify(test)}`;
    warn(context, printable(`${FILE}: commands.test is only told to the agent. ${fix}`));
  }
  const run = {
    ...config.run,
    rules: [...new Set([...config.run.rules, ...rules])],
    neverChange: [...config.run.neverChange, ...neverChange],
  };
  return { ...project, config: { ...config, run } };
}

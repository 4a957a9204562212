import { progress, warn } from "../../base/events.js";
import { shellWord } from "../../base/text.js";
import { runCode } from "../../exec/run-code.js";
import type { Target } from "../../exec/target.js";
import { mayRun } from "../../exec/trust.js";
import type { Project } from "../../repo/project.js";
import { detectTests } from "../../setup/install/detect.js";
import type { SetupReport } from "../../setup/run-setup.js";

/** How the tests stood before any work was done. */
export type Baseline =
  | { status: "passed"; command: string }
  | { status: "failed"; command: string; log: string }
  | { status: "skipped"; reason: string };

export async function runBaseline(project: Project, target: Target, setup: SetupReport | null): Promise<Baseline> {
  const { context } = project;
  if (!mayRun(project, target, "baseline")) return { status: "skipped", reason: "the code is a fork's" };
  if (setup?.status === "failed") return { status: "skipped", reason: "setup failed" };
  const command = project.config.verify?.trim() || detectTests(target.path);
  if (!command) return { status: "skipped", reason: "none were found, and the config has no `verify`" };
  progress(context, `Running ${command}`);
  const { failed, code, log } = await runCode(project, target, "baseline", command);
  if (!failed) return { status: "passed", command };
  warn(context, `The tests fail before any change: ${command} exited with ${code}.`, `cat ${shellWord(log)}`);
  return { status: "failed", command, log };
}

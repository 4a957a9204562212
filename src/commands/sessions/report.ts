import { coppiceCommand } from "../../base/command-line.js";
import { CoppiceError, toCoppiceError } from "../../base/errors.js";
import type { CommonOptions } from "../../base/events.js";
import { recordReport } from "../../sessions/report.js";
import type { AgentStatus } from "../../sessions/status.js";

export const REPORTED_STATES = ["working", "waiting", "idle"] as const;

export interface ReportOptions extends CommonOptions {
  state: (typeof REPORTED_STATES)[number];
  /** Its question, or a word on what it is doing. */
  message?: string | undefined;
  /** With `waiting`: a dialog is open, so `send` must type nothing. */
  approval?: boolean | undefined;
  /** The agent's process. Default: that of the caller's session, or else the program that runs this one. */
  pid?: number | undefined;
}

export interface ReportResult {
  agent: AgentStatus;
}

/** Records an agent's state. It counts until the next report, or until the agent's process ends. */
export async function report(options: ReportOptions): Promise<ReportResult> {
  const { state, message, approval, cwd, pid, onEvent } = options;
  if (!REPORTED_STATES.includes(state))
    throw new CoppiceError("usage", `There is no state "${state}".`, `Report one of: ${REPORTED_STATES.join(", ")}`);
  if (approval && state !== "waiting") {
    const hint = coppiceCommand(["report", "waiting", ...(message ? [message] : [])], {
      "--approval": true,
      "--pid": pid,
    });
    throw new CoppiceError("usage", "--approval goes with waiting.", hint);
  }
  try {
    return { agent: await recordReport({ cwd, pid }, { state, message, approval }, { onEvent }) };
  } catch (error) {
    throw toCoppiceError(error);
  }
}

import { coppiceCommand, nameOfWorktree } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import { withProject } from "../../repo/project.js";
import { plainText } from "../../sessions/keystrokes.js";
import { withSessionLock } from "../../sessions/open.js";
import { hostPlace } from "../../sessions/place.js";
import { typeMessage } from "../../sessions/send.js";
import { hostedAgent, liveSession } from "../../sessions/status.js";
import type { LocateOptions } from "../locate.js";
import { requirePresent } from "../locate.js";
import type { WorktreeAgent } from "./worktree.js";
import { resumeSession, withAgent } from "./worktree.js";

export interface SendOptions extends LocateOptions {
  /** Its control characters are dropped, other than new lines and tabs. */
  text: string;
  /** Type it although the agent shows a screen that coppice does not know. A known dialog still refuses. */
  force?: boolean | undefined;
  /** Let the agent take it for one of its own commands, such as `/compact`. Otherwise it always arrives as text. */
  command?: boolean | undefined;
}

export interface SendResult extends WorktreeAgent {
  /** No agent was running, so the last conversation was resumed with the message. */
  resumed: boolean;
}

export const LONGEST_MESSAGE_BYTES = 1_000_000;

/** Gives the worktree's agent one message, and marks it as working. It does not wait for the answer. */
export function send(options: SendOptions): Promise<SendResult> {
  return withProject(options, async (project) => {
    const worktree = await requirePresent(project, options.worktree);
    const to = nameOfWorktree(worktree);
    if (Buffer.byteLength(options.text) > LONGEST_MESSAGE_BYTES) {
      const hint = "Put the details in a file, and name that file in the message.";
      throw new CoppiceError("usage", "The message is too long: the limit is 1 MB.", hint);
    }
    const text = plainText(options.text);
    if (text === "")
      throw new CoppiceError("usage", "The message is empty.", `Give one: ${coppiceCommand(["send", to, "Go on"])}`);
    const place = hostPlace(project, worktree);
    return withSessionLock(place, async () => {
      const resumed = !(await liveSession(place));
      const { force, command } = options;
      const hasOpenedOnIt = resumed && (await resumeSession(project, worktree, { text, command }));
      if (!hasOpenedOnIt) await typeMessage(place, { text, to, force, command });
      return { ...withAgent(worktree, await hostedAgent(place)), resumed };
    });
  });
}

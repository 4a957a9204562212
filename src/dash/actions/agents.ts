// Starting an agent, replying to it, going to it and stopping it.

import { chooseAgent, installedAgents } from "../../agents/choose.js";
import type { CommonOptions } from "../../base/events.js";
import type { Line } from "../../cli/output.js";
import { styled } from "../../cli/output.js";
import type { AgentFlags } from "../../commands/start/options.js";
import type { Board } from "../board.js";
import { Editor } from "../editor.js";
import type { Binding } from "../keys.js";
import type { Row } from "../rows.js";

/** An editor on the draft of that name, and the key that delivers it. If that fails, the text is a draft again. */
function draft(
  board: Board,
  name: string,
  [label, doing]: [string, string],
  deliver: (text: string, options: CommonOptions) => Promise<Line[]>,
): { editor: Editor; submit: Binding } {
  const editor = board.drafts.get(name) ?? new Editor();
  board.drafts.set(name, editor);
  const submit = board.answer("enter", label, () => {
    board.drafts.delete(name);
    board.act(doing, (options) =>
      deliver(editor.text, options).catch((error) => {
        if (!board.drafts.get(name)?.text) board.drafts.set(name, editor);
        throw error;
      }),
    );
  });
  return { editor, submit };
}

/** The agents that can be started: first the one that the flags or the config name, then the others that are installed. */
function agentChoices({ project, agentFlags }: Board): { name: string; flags: AgentFlags }[] {
  const { agent: name = project.config.run.agent, agentCommand } = agentFlags;
  const first = agentCommand ?? chooseAgent({ name, args: [], bypassPermissions: false, allowedCommands: [] }).label;
  const others = installedAgents().filter((name) => name !== first);
  // A model and arguments suit one agent only.
  return [{ name: first, flags: agentFlags }, ...others.map((name) => ({ name, flags: { agent: name } }))];
}

/** In the row's worktree if `start` can reach that, and otherwise in a new one that is named for the prompt. */
export function askToStart(board: Board, row?: Row): void {
  const branch = row?.worktree?.main ? undefined : (row?.worktree?.branch ?? row?.listed?.branch ?? undefined);
  let choices = agentChoices(board);
  const { editor, submit } = draft(
    board,
    `start ${branch ?? ""}`,
    ["start", "Starting an agent"],
    async (prompt, options) => {
      const { startSession } = await import("../../commands/start/session.js");
      const started = await startSession({ ...options, ...choices[0]?.flags, prompt, branch });
      const lead = styled("green", started.opened ? "Started " : "Already open: ");
      return [[lead, `${started.agent?.name ?? "the agent"} in ${started.branch}.`]];
    },
  );
  const show = (): void => {
    const title = `Prompt for ${choices[0]?.name} in ${branch ?? "a new worktree"}`;
    board.dialog = { title, lines: [], editor, bindings: choices.length > 1 ? [submit, nextAgent] : [submit] };
  };
  const nextAgent: Binding = {
    keys: ["tab"],
    label: "another agent",
    run() {
      choices = [...choices.slice(1), ...choices.slice(0, 1)];
      show();
    },
  };
  show();
}

export const replyDraft = ({ id }: Row): string => `reply ${id}`;

export function askToReply(board: Board, row: Row, worktree: string): void {
  const { name, agent } = row;
  const { editor, submit } = draft(board, replyDraft(row), ["send", `Sending to ${name}`], async (text, options) => {
    const { send } = await import("../../commands/sessions/send.js");
    const { resumed } = await send({ ...options, worktree, text });
    return [`${resumed ? "Resumed" : "Sent to"} ${name}.`];
  });
  const lines = agent?.state === "waiting" && agent.message ? [styled("yellow", agent.message)] : [];
  if (agent?.approval) lines.push(styled("red", "A reply cannot answer its dialog. Press Esc, then a to attach."));
  board.dialog = { title: `Reply to ${name}`, lines, editor, bindings: [submit] };
}

/** tmux has the terminal until the user detaches. */
export function goToAgent(board: Board, { name }: Row, worktree: string): void {
  board.terminal.release();
  board.act(`Attaching to ${name}`, async (options) => {
    try {
      const { attach } = await import("../../commands/sessions/attach.js");
      await attach({ ...options, worktree, interactive: true });
      return [];
    } finally {
      if (!options.signal?.aborted) board.terminal.take();
    }
  });
}

export function askToStop(board: Board, { name, task, agent, worktree }: Row): void {
  if (!task && !agent) {
    board.tell(`There is no agent in ${name}.`);
    return;
  }
  const stopIt = async (options: CommonOptions): Promise<Line[]> => {
    if (task) {
      const { cancel } = await import("../../commands/cancel.js");
      const { cancelled } = await cancel({ ...options, run: task.run, task: task.id });
      return [cancelled.length > 0 ? `Cancelled ${name}.` : `${name} had ended already.`];
    }
    const { stop } = await import("../../commands/sessions/stop.js");
    const { worktrees } = await stop({ ...options, worktrees: worktree ? [worktree.path] : [] });
    return [worktrees[0]?.stopped ? `Stopped the agent in ${name}.` : `coppice has no agent running in ${name}.`];
  };
  const [question, effect] = task
    ? [`Cancel the task ${name}?`, "The rest of its run goes on."]
    : [`Stop the agent in ${name}?`, "The worktree stays, and attach opens the agent again."];
  board.confirm(question, [effect], () => board.act(`Stopping ${name}`, stopIt));
}

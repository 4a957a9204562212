import type { Command } from "commander";
import { CoppiceError } from "../../base/errors.js";
import type { FinishOptions } from "../../commands/finish/finish.js";
import { finishCommand } from "../../commands/finish/options.js";
import { addResolveFlags } from "../agent-flags.js";
import { WORKTREE_HELP } from "../arguments.js";
import { leaveIfRemoved } from "../cd.js";
import { chosenOutcome, type FinishFlags, OUTCOME_HEADINGS, outcomeFromFlags } from "../finish-flags.js";
import type { Invocation } from "../invocation.js";
import { printJson, printToStderr, printToStdout } from "../output.js";
import { choiceLines, finishLines, stateLines } from "../views/finish.js";

/** With nobody to ask, this shows the choices and picks none. */
async function showChoices(invocation: Invocation, options: FinishFlags): Promise<void> {
  const { finishState } = await import("../../commands/finish/state.js");
  const state = await finishState(options);
  const waiting = invocation.words.filter(outcomeFromFlags);
  for (const word of waiting.filter(({ role }) => role === "flag"))
    invocation.warn(`${word.option?.long} has no effect without --${outcomeFromFlags(word)}.`);
  if (options.commit) invocation.warn("--commit has no effect without --merge or --pr.");
  if (options.discardOthers) invocation.warn("--discard-others has no effect without --merge or --pr.");
  // The hint must work when pasted, so it names an outcome: the one that the flags belong to, else the harmless one.
  const [meant, other] = new Set(waiting.map(outcomeFromFlags));
  const hint =
    !other && (meant === "merge" || meant === "pr")
      ? `If you meant --${meant}: ${finishCommand(state.name, { ...options, outcome: meant })}`
      : `Name the one that is wanted. To keep it for now: ${finishCommand(state.name, { outcome: "keep", fetch: options.fetch })}`;
  const error = new CoppiceError(
    "outcome-needed",
    "finish needs an outcome: --merge, --pr, --keep or --discard.",
    hint,
  );
  if (invocation.json) printJson({ error: { code: error.code, message: error.message, hint: error.hint }, state });
  else printToStdout([...stateLines(state), ...choiceLines(state, options)]);
  invocation.printError(error);
}

async function ask(invocation: Invocation, options: FinishFlags): Promise<FinishOptions | undefined> {
  const { finishState } = await import("../../commands/finish/state.js");
  const state = await finishState(options).catch((error: unknown) => {
    // An earlier run of this same command may have removed the worktree. `finish` can tell, so it reports that.
    if (!options.outcome || !(error instanceof CoppiceError) || error.code !== "not-a-worktree") throw error;
  });
  if (!state) return undefined;
  printToStderr(...stateLines(state));
  const { askFinish, resolveOffer } = await import("../finish-dialogue.js");
  const answers = await askFinish(invocation, state, options);
  const { path, name, head, uncommitted } = state;
  return {
    ...options,
    ...answers,
    worktree: path || name,
    head: head ?? undefined,
    uncommitted,
    offerResolve: resolveOffer(invocation, state),
  };
}

export function addFinish(program: Command, invocation: Invocation): void {
  const command = program
    .command("finish")
    .summary("merge a worktree's work, open a pull request, keep it or discard it")
    .description(
      "Show a worktree's state, then end it in one of four ways. It never picks one: with no terminal and no outcome it prints them and exits with 2.",
    )
    .argument("[worktree]", `${WORKTREE_HELP}; or a branch that has none (default: the one you are in)`)
    .option("--base <branch>", "where it lands (default: the base it was started from)")
    .option("--no-fetch", "do not fetch the base first")
    .option("-y, --yes", "ask nothing on a terminal either")
    .option("--commit", "before --merge or --pr, commit what is uncommitted; -m gives its message")
    .option("--discard-others", "after --merge or --pr of one attempt, stop and discard the others; restore undoes it")
    .optionsGroup(OUTCOME_HEADINGS.merge)
    .option("--merge", "squash onto the local base, then remove the worktree and its branch")
    .option("-m, --message <text>", "the commit message (default: made from the commits)")
    .option("--verify <cmd>", "must pass on the merged result (default: config)")
    .option("--push", "push the base afterwards, never with force")
    .option("--no-push", "do not ask about pushing");
  addResolveFlags(command)
    .optionsGroup(OUTCOME_HEADINGS.pr)
    .option("--pr", "push and open a pull request; the worktree stays")
    .option("--draft", "as a draft")
    .option("--title <text>", "its title (default: the first commit's subject)")
    .option("--body <text>", "its text (default: the commits, then the repository's template)")
    .option("--rebase", "rebase onto the base first, if that has moved")
    .optionsGroup(OUTCOME_HEADINGS.keep)
    .option("--keep", "leave it, and have sweep leave it until it lands")
    .optionsGroup(OUTCOME_HEADINGS.discard)
    .option("--discard", "remove the worktree and its branch; restore undoes it")
    .option("--confirm <branch>", "the branch's name, as confirmation")
    .option("--confirm-remote <branch>", "the name again, to delete the remote branch too")
    .action(async (worktree: string | undefined, flags: FinishFlags) => {
      const outcome = chosenOutcome(flags, invocation);
      const options = { ...flags, ...invocation.options, worktree, outcome };
      const asked = invocation.interactive && !flags.yes ? await ask(invocation, options) : undefined;
      const onState: FinishOptions["onState"] = (state) => invocation.json || printToStderr(...stateLines(state));
      const chosen = asked ?? (outcome && { ...options, outcome, onState });
      if (!chosen) return showChoices(invocation, options);
      const { finish } = await import("../../commands/finish/finish.js");
      const result = await leaveIfRemoved(() => finish(chosen));
      invocation.result(result, finishLines);
      if (result.error) invocation.printUndone(result.error);
    });
}

import type { Command } from "commander";
import { CoppiceError, type FinishOptions, type FinishOutcome, finish, finishState, shellWord } from "../../index.js";
import { backingOut } from "../cd.js";
import { say, sayJson, tell } from "../output.js";
import type { Session } from "../invocation.js";
import { choiceLines, finishLines, stateLines } from "../views/finish.js";

type Flags = Partial<FinishOptions & Record<FinishOutcome | "yes", boolean>>;

/** Each outcome, and the flags that mean something only with it. */
const OUTCOMES: Record<FinishOutcome, (keyof Flags)[]> = {
  merge: ["message", "verify", "push"],
  pr: ["draft", "title", "body", "rebase"],
  keep: [],
  discard: ["confirm", "confirmRemote"],
};

function outcomeIn(flags: Flags): FinishOutcome | undefined {
  const all = Object.keys(OUTCOMES) as FinishOutcome[];
  const [outcome, second] = all.filter((name) => flags[name]);
  const refuse = (message: string): CoppiceError =>
    new CoppiceError("usage", message, "See the usage: coppice finish --help");
  if (second) throw refuse(`Choose one outcome, not both --${outcome} and --${second}.`);
  for (const other of all) {
    const stray = outcome && other !== outcome && OUTCOMES[other].find((flag) => flags[flag] !== undefined);
    if (stray) throw refuse(`--${stray.replace("R", "-r")} goes with --${other}, not with --${outcome}.`);
  }
  return outcome;
}

/** With nobody to ask, it shows the choices and picks none. */
async function offer(session: Session, options: Flags): Promise<void> {
  const state = await finishState(options);
  const error = new CoppiceError(
    "outcome-needed",
    "finish needs an outcome: --merge, --pr, --keep or --discard.",
    `Name the one that is wanted, or run it on a terminal to be asked: coppice finish ${shellWord(state.name)}`,
  );
  if (session.json) sayJson({ error: { code: error.code, message: error.message, hint: error.hint }, state });
  else say([...stateLines(state), ...choiceLines(state)]);
  session.complain(error);
}

async function ask(session: Session, options: Flags): Promise<FinishOptions | undefined> {
  const state = await finishState(options).catch((error: unknown) => {
    // finish itself knows whether the worktree is missing because this command has run before.
    if (!options.outcome || !(error instanceof CoppiceError) || error.code !== "not-a-worktree") throw error;
  });
  if (!state) return undefined;
  tell(...stateLines(state));
  const { askFinish } = await import("../finish-dialogue.js");
  const answers = await askFinish(session, state, options);
  return { ...options, ...answers, worktree: state.path, head: state.head ?? undefined };
}

export function addFinish(program: Command, session: Session): void {
  program
    .command("finish")
    .summary("merge a worktree's work, open a pull request, keep it or discard it")
    .description(
      "Show a worktree's state, then end it in one of four ways. It never picks one: with no terminal and no outcome it prints them and exits with 2.",
    )
    .argument("[worktree]", "a path, a branch name or a directory name (default: the one you are in)")
    .option("--base <branch>", "where it lands (default: the base it was started from)")
    .option("--no-fetch", "do not fetch the base first")
    .option("-y, --yes", "ask nothing on a terminal either")
    .optionsGroup("Merge:")
    .option("--merge", "squash onto the local base, then remove the worktree and its branch")
    .option("-m, --message <text>", "the commit message (default: made from the commits)")
    .option("--verify <cmd>", "must pass on the merged result (default: config)")
    .option("--push", "push the base afterwards, never with force")
    .option("--no-push", "do not ask about pushing")
    .optionsGroup("Pull request:")
    .option("--pr", "push and open a pull request; the worktree stays")
    .option("--draft", "as a draft")
    .option("--title <text>", "its title (default: the first commit's subject)")
    .option("--body <text>", "its text (default: the commits, then the repository's template)")
    .option("--rebase", "rebase onto the base first, if that has moved")
    .optionsGroup("Keep:")
    .option("--keep", "leave it, and have sweep leave it until it lands")
    .optionsGroup("Discard:")
    .option("--discard", "remove the worktree and its branch; restore undoes it")
    .option("--confirm <branch>", "the branch's name, as confirmation")
    .option("--confirm-remote <branch>", "the name again, to delete the remote branch too")
    .action(async (worktree: string | undefined, flags: Flags) => {
      const outcome = outcomeIn(flags);
      const options = { ...flags, ...session.options, worktree, outcome };
      const asked = session.interactive && !flags.yes ? await ask(session, options) : undefined;
      const onState: FinishOptions["onState"] = (state) => session.json || tell(...stateLines(state));
      const chosen = asked ?? (outcome && { ...options, outcome, onState });
      if (!chosen) return offer(session, options);
      const result = await backingOut(() => finish(chosen));
      session.result(result, finishLines);
      if (result.error) session.complain(new CoppiceError(result.error.code, result.error.message, result.error.hint));
    });
}

// Joins the commands of a tool's hook into the one line for `sh -c` that coppice takes. The tools give each command a
// shell of its own, so a `cd`, a comment or an operator in one must not reach into the next.

import { shellWord } from "../../../base/text.js";
import { scriptText } from "../../../setup/script-text.js";
import { withVariables } from "./quoting.js";
import { CannotCarry, carryStep, type Step, type ToolSetup } from "./tool-setup.js";

/** Anything that bash may read differently from a plain `sh`. */
const MAY_NEED_BASH =
  /[{(<\\]|\[\[|==|\+=|&>|\|&|\$'|\$(RANDOM|BASH|OSTYPE|E?UID|HOSTNAME|SECONDS)|(^|[\s;&|])(source|pushd|popd|shopt|declare|set|let|read|disown|time|echo -\w+)(\s|$)/;
/** Anything that may end an `&&` chain early or change the shell for what follows. */
const NEEDS_SUBSHELL =
  /[;#\n]|\|\||(?<![&>])&(?!&)|(^|&&)\s*(\w+=|(cd|export|unset|exit|exec|set|umask|trap|eval|source|\.)(\s|$))/;
const CALLS_THE_TOOL = /(^|[;&|(\n])\s*(wt|workmux|wtp|gtr|git gtr) +[a-z-]/;
/** An install with nothing else to it. coppice reuses dependencies for a setup that begins with one. */
const PLAIN_INSTALL = /^(p?npm|yarn|bun) (install|ci|i)( --?[\w=-]+)*$/;

function inSubshell(command: string): string {
  if (!NEEDS_SUBSHELL.test(command)) return command;
  // The closing bracket must not fall into a comment or a here-document, nor two opening ones make arithmetic.
  return /[#\n]|^\(/.test(command) ? `(\n${command}\n)` : `(${command})`;
}

/** Teardown runs while the worktree still holds its files, so what was meant to clear up after it could destroy them. */
function refuseIfEarly(checkout: string, command: string): void {
  const runs = scriptText(checkout, command);
  if (/\bgit +(worktree|branch)\b/.test(runs) || (/\b(rm|rmdir|mv|trash)\b/.test(runs) && /WORKTREE|BRANCH/.test(runs)))
    throw new CannotCarry("it may delete files or branches, and teardown runs before the worktree is removed");
}

/** The step as a command for `sh`, to run in a shell of its own. */
function commandOf({ shell, variables }: ToolSetup, step: Step, checkout: string): string {
  if (step.generated) return step.command;
  if (CALLS_THE_TOOL.test(step.command)) throw new CannotCarry("it calls the other tool");
  if (step.afterRemoval) refuseIfEarly(checkout, step.command);
  const quoted = withVariables(step.command.trim(), [], Object.keys(variables));
  const command = shell === "bash" && MAY_NEED_BASH.test(quoted) ? `bash -c ${shellWord(quoted)}` : quoted;
  const settings = Object.entries(step.env ?? {}).map(([name, value]) => {
    if (!/^[a-z_]\w*$/i.test(name)) throw new CannotCarry(`a shell cannot set the variable ${name}`);
    return `${name}=${shellWord(value)}`;
  });
  const before = [
    ...(step.afterRemoval ? ['cd "$COPPICE_ROOT"'] : []),
    ...(step.directory ? [`cd ${shellWord(step.directory.replace(/^-/, "./-"))}`] : []),
    ...(settings.length > 0 ? [`export ${settings.join(" ")}`] : []),
  ];
  const placed = before.length > 0 ? [...before, inSubshell(command)].join(" && ") : command;
  return step.afterRemoval ? `${inSubshell(placed)} || true` : placed;
}

function despiteFailures(commands: string[]): string {
  return `(failed=0; ${commands.map((command) => `${command} || failed=1; `).join("")}exit $failed)`;
}

/** The links of an `&&` chain that runs the steps. Those that cannot be carried are named in `found`. */
export function chainOf(found: ToolSetup, steps: readonly Step[], checkout: string): string[] {
  const carried = steps
    .filter(({ command }) => /^\s*[^#\s]/m.test(command))
    .flatMap((step) => carryStep(found, step, () => ({ ...step, command: commandOf(found, step, checkout) })));
  const commands = carried.map(({ command }) => inSubshell(command));
  const chain = found.goesOnAfterFailure && commands.length > 1 ? [despiteFailures(commands)] : commands;
  // A script may read the tool's variables without the command naming them, so all but an install get them.
  const first = carried.findIndex(({ command, generated }) => !generated && !PLAIN_INSTALL.test(command));
  const exports = Object.entries(found.variables).map(([name, value]) => `${name}=${value}`);
  if (first < 0 || exports.length === 0) return chain;
  return chain.toSpliced(chain === commands ? first : 0, 0, `export ${exports.join(" ")}`);
}

import { Argument, type Command } from "commander";
import { printable } from "../../base/text.js";
import { sendVariables } from "../cd.js";
import type { Invocation } from "../invocation.js";
import { printJson } from "../output.js";
import { shellScripts } from "../shell-scripts.js";

const SETUP = `
Add one line to your shell's startup file:
  ~/.bashrc                   eval "$(coppice shell-init bash)"
  ~/.zshrc                    eval "$(coppice shell-init zsh)"
  ~/.config/fish/config.fish  coppice shell-init fish | source`;

export function addShellInit(program: Command, invocation: Invocation): void {
  program.hook("postAction", () => sendVariables(invocation));
  program
    .command("shell-init")
    .summary("print the shell code for cd and completion")
    .description(
      "Print the shell code that changes directory on start and switch, exports that worktree's variables until you leave it, backs out of a worktree that was removed, and completes commands, flags and worktrees.",
    )
    .addArgument(new Argument("<shell>", "your shell").choices(Object.keys(shellScripts)))
    .addHelpText("after", SETUP)
    .action((shell: keyof typeof shellScripts) => {
      if (invocation.json) printJson({ shell, script: shellScripts[shell] });
      else process.stdout.write(shellScripts[shell]);
    });
  program
    .command("__complete", { hidden: true })
    .argument("[words...]")
    .action(async (words: string[]) => {
      const { complete } = await import("../completion.js");
      const candidates = (await complete(program, words)).filter(([value]) => printable(value) === value);
      process.stdout.write(candidates.map((candidate) => `${candidate.join("\t")}\n`).join(""));
    });
}

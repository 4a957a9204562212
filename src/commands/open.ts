import { coppiceCommand, nameOfWorktree } from "../base/command-line.js";
import { CoppiceError } from "../base/errors.js";
import { findProgram } from "../base/files.js";
import { printable } from "../base/text.js";
import { runEditor } from "../exec/terminal.js";
import type { Worktree } from "../git/worktrees.js";
import { type Project, withProject } from "../repo/project.js";
import { EDITORS, editorNames, JETBRAINS } from "./editors.js";
import type { Located, LocateOptions } from "./locate.js";
import { requirePresent } from "./locate.js";
import { targetOf } from "./target.js";

export interface OpenOptions extends LocateOptions {
  /** One of `editorNames`, or a command line that takes a directory. Default: config, `$VISUAL`, one installed, `$EDITOR`. */
  editor?: string | undefined;
}

export interface OpenResult extends Located {
  editor: string;
}

/** Offers an editor that is installed, and that is not the one that has just failed. */
function otherEditorHint({ path }: Worktree, failed?: string): string {
  const advice = `Name one with --with (${editorNames.join(", ")}, or any command), or set \`editor\` in the config.`;
  const installed = [...[...EDITORS.values()].flat(), "nvim", "vim"].find(
    (name) => name !== failed && findProgram(name),
  );
  return installed
    ? `${advice} For example: ${coppiceCommand(["open", path], { "--with": installed })}`
    : `${advice} Or go there: ${coppiceCommand(["switch", path])}`;
}

function chooseEditor(named: string | undefined, worktree: Worktree): string {
  const wanted = named || process.env.VISUAL;
  const programs = wanted ? EDITORS.get(wanted.toLowerCase()) : [...EDITORS.values()].flat();
  const editor = programs ? (programs.find(findProgram) ?? (wanted ? undefined : process.env.EDITOR)) : wanted;
  if (editor) return editor;
  const message = wanted
    ? `${wanted} is not on your PATH. Looked for ${programs?.join(", ")}.`
    : "No editor was found.";
  throw new CoppiceError("missing-program", message, otherEditorHint(worktree));
}

/** tmux starts the window in the caller's directory. Given as an argument, the path would be read as a format. */
function tmuxWindow({ branch, path }: Worktree): string[] {
  if (!process.env.TMUX)
    throw new CoppiceError(
      "usage",
      "This is not inside tmux.",
      `Start tmux in the worktree: ${coppiceCommand(["exec", path], {}, ["tmux"])}`,
    );
  return ["tmux", "new-window", "-n", printable(nameOfWorktree({ branch, path })).replace(/[#;]/g, "_")];
}

async function openIn(project: Project, worktree: Worktree, editor: string): Promise<void> {
  const { path } = worktree;
  // The launchers of JetBrains run until the window closes.
  const background = JETBRAINS.includes(editor) && findProgram(editor) !== undefined;
  const command = editor === "tmux" ? tmuxWindow(worktree) : ["sh", "-c", `${editor} "$@"`, "sh", path];
  const { code, stderr } = await runEditor(project, await targetOf(project, worktree), command, background);
  if (code === 0) return;
  const cause = stderr.trim().split("\n")[0] || `it exited with ${code}`;
  throw new CoppiceError(
    "missing-program",
    `Could not open ${path} with ${editor}: ${cause}`,
    otherEditorHint(worktree, editor),
  );
}

/** Opens a worktree in an editor or a tmux window. */
export function open(options: OpenOptions = {}): Promise<OpenResult> {
  return withProject(options, async (project) => {
    const worktree = await requirePresent(project, options.worktree);
    const editor = chooseEditor(options.editor ?? project.config.editor, worktree);
    await openIn(project, worktree, editor);
    return { path: worktree.path, branch: worktree.branch ?? null, editor };
  });
}

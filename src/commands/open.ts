import { basename } from "node:path";
import { type Project, withProject } from "../repo/project.js";
import { CoppiceError } from "../base/errors.js";
import { printable } from "../base/text.js";
import type { Worktree } from "../model/worktree.js";
import { exec, interact, launchInBackground } from "../base/subprocess.js";
import { findProgram } from "../base/files.js";
import { environmentOf, type Located, type LocateOptions, requirePresent } from "./locate.js";

export interface OpenOptions extends LocateOptions {
  /** One of `editorNames`, or a command line that takes a directory. Default: config, `$VISUAL`, one installed, `$EDITOR`. */
  editor?: string | undefined;
}

export interface OpenResult extends Located {
  editor: string;
}

const JETBRAINS = ["idea", "webstorm", "pycharm", "goland", "rustrover", "rubymine", "clion", "phpstorm", "rider"];

/** The programs that each name may mean, in the order that they are looked for. */
const EDITORS = new Map([
  ["vscode", ["code", "code-insiders", "codium"]],
  ["cursor", ["cursor"]],
  ["zed", ["zed", "zeditor"]],
  ["jetbrains", JETBRAINS],
]);

export const editorNames: readonly string[] = [...EDITORS.keys(), "tmux"];

const CHOOSE = `Name one with --with (${editorNames.join(", ")}, or any command), or set \`editor\` in the config.`;

function chooseEditor(named: string | undefined): string {
  const wanted = named || process.env.VISUAL;
  const programs = wanted ? EDITORS.get(wanted.toLowerCase()) : [...EDITORS.values()].flat();
  const editor = programs ? (programs.find(findProgram) ?? (wanted ? undefined : process.env.EDITOR)) : wanted;
  if (editor) return editor;
  const message = wanted
    ? `${wanted} is not on your PATH. Looked for ${programs?.join(", ")}.`
    : "No editor was found.";
  throw new CoppiceError("missing-program", message, CHOOSE);
}

/** tmux starts the window in the caller's directory. Given as an argument, the path would be read as a format. */
function tmuxWindow({ branch, path }: Worktree): string[] {
  if (!process.env.TMUX) throw new CoppiceError("usage", "This is not inside tmux.", "Start it first: tmux");
  return ["tmux", "new-window", "-n", printable(branch ?? basename(path)).replace(/[#;]/g, "_")];
}

async function openIn(project: Project, worktree: Worktree, editor: string): Promise<void> {
  const { context } = project;
  const { path } = worktree;
  const place = { cwd: path, context, env: await environmentOf(project, worktree) };
  // Their launchers run until the window closes.
  if (JETBRAINS.includes(editor) && findProgram(editor)) return launchInBackground(editor, [path], place);
  const [file = "", ...args] = editor === "tmux" ? tmuxWindow(worktree) : ["sh", "-c", `${editor} "$@"`, "sh", path];
  const { code, stderr } = context.interactive
    ? { code: await interact(file, args, place), stderr: "" }
    : await exec(file, args, { ...place, signal: context.signal });
  if (code === 0) return;
  const cause = stderr.trim().split("\n")[0] || `it exited with ${code}`;
  throw new CoppiceError("missing-program", `Could not open ${path} with ${editor}: ${cause}`, CHOOSE);
}

/** Opens a worktree in an editor or a tmux window. */
export function open(options: OpenOptions = {}): Promise<OpenResult> {
  return withProject(options, async (project) => {
    const worktree = await requirePresent(project, options.worktree);
    const editor = chooseEditor(options.editor ?? project.config.editor);
    await openIn(project, worktree, editor);
    return { path: worktree.path, branch: worktree.branch ?? null, editor };
  });
}

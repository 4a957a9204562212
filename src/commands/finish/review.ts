// The two steps of a merge that hand the terminal to git's pager and editor.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CoppiceError } from "../../base/errors.js";
import type { CommonOptions } from "../../base/events.js";
import { readText } from "../../base/files.js";
import { runInTerminal } from "../../base/subprocess.js";
import { git } from "../../git/git.js";
import { readRefs } from "../../git/refs.js";
import { baseNamed, landingTip } from "../../repo/bases.js";
import { withProject } from "../../repo/project.js";
import { standIn } from "../../stacks/own-work.js";
import type { FinishState } from "./state.js";

/** Shows what a merge would bring to the base: the whole diff in git's pager, or with `stat` a line for each file. */
export function showDiff(state: FinishState, options: CommonOptions & { stat?: boolean }): Promise<void> {
  return withProject(options, async (project) => {
    const tip = await landingTip(project, baseNamed(project, await readRefs(project), state.base));
    const diff = options.stat ? ["--no-pager", "diff", "--stat", "--stat-count=20"] : ["diff"];
    await runInTerminal("git", [...diff, `${await standIn(project, tip, state.forkPoints)}...${state.head}`, "--"], {
      cwd: project.mainCheckout,
      context: project.context,
    });
  });
}

/** Lets the user edit a commit message in git's editor. */
export function editMessage(message: string, options: CommonOptions): Promise<string> {
  return withProject(options, async (project) => {
    const editor = await git(project, ["var", "GIT_EDITOR"]);
    const directory = mkdtempSync(join(tmpdir(), "coppice-message-"));
    try {
      // Editors know a commit message by this name.
      const file = join(directory, "COMMIT_EDITMSG");
      writeFileSync(file, `${message}\n`);
      const place = { cwd: project.mainCheckout, context: project.context };
      if ((await runInTerminal("sh", ["-c", `${editor} "$@"`, "sh", file], place)) === 0)
        return (readText(file) ?? "").replaceAll("\r\n", "\n").trim();
      const hint = "Choose another: git config --global core.editor nano";
      throw new CoppiceError("cancelled", `The editor (${editor}) failed. Nothing was changed.`, hint);
    } finally {
      rmSync(directory, { recursive: true, force: true });
    }
  });
}

import { rmSync } from "node:fs";
import { join } from "node:path";
import { listIndex, SUBMODULE_MODE } from "../git/index-file.js";
import { placeOf } from "../git/worktrees.js";
import type { Project } from "../repo/project.js";
import { throwIfAborted } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import { shellWord } from "../base/text.js";
import { MINUTE } from "../base/units.js";
import { exists, listDirectory } from "../base/files.js";
import { runJob } from "../exec/supervise.js";
import { startMark } from "../worktree/checkout.js";
import { type ScriptSite, scriptLog } from "./environment.js";

/** Checks out the empty submodules that the user has initialised. Initialising others would write to the shared config. */
export async function fillSubmodules(project: Project, site: ScriptSite): Promise<void> {
  const anyActive = [...project.settings.keys()].some((key) => /^submodule\..+\.url$/.test(key));
  if (!anyActive || !exists(join(site.path, ".gitmodules"))) return;
  const empty = (await listIndex(placeOf(project, site))).filter(
    ({ mode, hidden, path }) => mode === SUBMODULE_MODE && !hidden && listDirectory(join(site.path, path)).length === 0,
  );
  if (empty.length === 0) return;
  const { context } = project;
  progress(context, "Checking out submodules");
  const log = scriptLog(project, site.path, "submodules");
  const job = { context, log, signal: context.signal, mark: startMark(site.path), timeoutMs: 10 * MINUTE };
  const update = ["git", "--literal-pathspecs", "submodule", "update", "--checkout"];
  const results = [await runJob([...update, "--", ...empty.map(({ path }) => path)], { ...job, cwd: site.path })];
  for (const cwd of empty.map(({ path }) => join(site.path, path))) {
    if (exists(join(cwd, ".gitmodules")))
      results.push(await runJob([...update, "--init", "--recursive"], { ...job, cwd }));
  }
  throwIfAborted(context.signal);
  if (results.every(({ code }) => code === 0)) rmSync(log, { force: true });
  else warn(context, "Some submodules could not be checked out.", `cat ${shellWord(log)}`);
}

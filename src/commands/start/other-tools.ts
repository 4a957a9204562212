import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { warn } from "../../base/events.js";
import { exists, makePrivateDirectory, readText } from "../../base/files.js";
import { CONFIG_FILE } from "../../repo/config/load.js";
import type { Project } from "../../repo/project.js";
import { GTR_GIT_CONFIG, TOOL_FILES } from "../init/other-tools.js";

/** Says once for each repository that another tool's setup does not run. It starts no process and parses no file. */
export function pointAtOtherTools({ config, context, mainCheckout, settings, stateDir }: Project): void {
  if (config.setup !== undefined) return;
  const hasGtrSetup = [...settings.keys()].some((key) => /^gtr\.(hook|copy)\./.test(key));
  const files: string[] = Object.values(TOOL_FILES).filter((file) => exists(join(mainCheckout, file)));
  const sources = files.length === 0 && hasGtrSetup ? [GTR_GIT_CONFIG] : files;
  const told = join(stateDir, "told-of-other-tools");
  if (sources.length === 0 || exists(told)) return;
  // `init` names its sources in the config, which also spares those who clone the project later.
  const written = readText(join(mainCheckout, CONFIG_FILE)) ?? "";
  const unread = sources.filter((source) => !written.includes(source));
  if (unread.length === 0) return;
  warn(context, `coppice does not run the setup in ${unread.join(" and ")}.`, "To carry it over: coppice init");
  makePrivateDirectory(stateDir);
  writeFileSync(told, "");
}

// Commands that link or copy a file of the main checkout, where `include` cannot do it.

import { basename, dirname, isAbsolute, normalize, resolve } from "node:path";
import { statOf } from "../../../base/files.js";
import { shellWord } from "../../../base/text.js";
import { leaveOut, type ToolSetup } from "./tool-setup.js";

/** Directories that setup installs into. Through a link, it would install into the main checkout. */
export const DEPENDENCIES: RegExp = /(^|\/)(node_modules|\.?venv)\/?$/;
export const OWN_DEPENDENCIES = "coppice gives each worktree dependencies of its own";

export const tidyPath = (path: string): string => normalize(path).replace(/(?<=.)\/$/, "");
const inMain = (word: string, path: string): string => (isAbsolute(path) ? word : `"$COPPICE_ROOT"/${word}`);
const asArgument = (path: string): string => shellWord(path.replace(/^-/, "./-"));
const makeParent = (path: string): string => (dirname(path) === "." ? "" : `mkdir -p ${asArgument(dirname(path))} && `);

/** With `ifPresent`, a source that is missing when setup runs is passed over. */
export function addLink(found: ToolSetup, key: string, from: string, to: string, ifPresent = false): void {
  const source = inMain(shellWord(from), from);
  // Given a directory, `ln` would put the link inside it.
  const unless = `${ifPresent ? `[ ! -e ${source} ] || ` : ""}[ -d ${asArgument(to)} ] || `;
  const link = `ln -sfn ${source} ${asArgument(to)}`;
  const command = unless + (makeParent(to) ? `{ ${makeParent(to)}${link}; }` : link);
  if (DEPENDENCIES.test(to)) leaveOut(found, `${key}: ${from}`, OWN_DEPENDENCIES);
  else found.setup.push({ key, command, generated: true });
}

/** Links whatever matches when setup runs. */
export function addLinksMatching(found: ToolSetup, key: string, glob: string): void {
  if (glob.includes("**") || DEPENDENCIES.test(glob)) {
    const reason = DEPENDENCIES.test(glob) ? OWN_DEPENDENCIES : "sh has no **: name each path in setup, with ln -s";
    leaveOut(found, `${key}: ${glob}`, reason);
    return;
  }
  const pattern = glob.replace(/[^\w*?[\]!./-]+/g, shellWord);
  const link = `to=./\${from#"$COPPICE_ROOT"/} && mkdir -p "\${to%/*}" && { [ -d "$to" ] || ln -sfn "$from" "$to"; }`;
  const command = `for from in "$COPPICE_ROOT"/${pattern}; do [ ! -e "$from" ] || { ${link}; } || exit; done`;
  found.setup.push({ key, command, generated: true });
}

export function addCopy(found: ToolSetup, key: string, checkout: string, from: string, to: string): void {
  const source = inMain(shellWord(from), from);
  const command = statOf(`${resolve(checkout, from)}/`)?.isDirectory()
    ? `mkdir -p ${asArgument(to)} && cp -R ${source}/. ${asArgument(to)}`
    : `${makeParent(to)}cp -R ${source} ${asArgument(to)}`;
  if (DEPENDENCIES.test(basename(to))) leaveOut(found, `${key}: ${from}`, OWN_DEPENDENCIES);
  else found.setup.push({ key, command, generated: true });
}

// Git cannot commit without writing to `objects` and `refs`, and whoever can write there can delete history and move any
// branch. So confined git works in a repository of its own, which reads the real objects as an alternate and has a copy
// of the refs and the config. Nothing outside confinement ever runs git in it. `exchange.ts` keeps the two in step.

import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { exists, listDirectory, makePrivateDirectory, readText, writeAtomically } from "../../base/files.js";
import { newId } from "../../base/text.js";
import { branchRef, type Refs } from "../../git/refs.js";
import { isTrue, readSettings } from "../../git/repository.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import type { WorktreeLocation } from "../target.js";
import type { Head } from "./agreement.js";
import { isSecretSetting, withoutLogin } from "./credentials.js";
import { readPlainFile } from "./plain-file.js";
import { privateGitDir, privatePath } from "./state.js";

/** The settings that describe the real repository's files, or that lead to credentials. */
const NOT_COPIED = /^(include|includeif|credential)\.|^core\.(worktree|askpass|sshcommand|fsmonitor)$|^extensions\./;

/** The signing keys are hidden, and nothing is to run in the background. */
const OWN_SETTINGS: [string, string][] = [
  ["core.repositoryformatversion", "1"],
  ["core.bare", "false"],
  ["core.logallrefupdates", "true"],
  ["core.fsmonitor", "false"],
  ["commit.gpgsign", "false"],
  ["tag.gpgsign", "false"],
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
];

/** The file with the copy of the user's settings. The config includes it, and is confined code's to change. */
const COPIED_SETTINGS = "copied-settings";

const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;

function configText(settings: readonly [string, string][]): string {
  const entries = settings.map(([key, value]) => {
    const [, section, subsection, name] = /^([^.]+)\.(?:(.*)\.)?([^.]+)$/s.exec(key) ?? [];
    const heading = subsection === undefined ? section : `${section} ${quoted(subsection)}`;
    return `[${heading}]\n\t${name} = ${quoted(withoutLogin(value))}\n`;
  });
  return entries.join("");
}

const packedRefs = (refs: Refs): string => [...refs].map(([ref, commit]) => `${commit} ${ref}\n`).join("");

/** Puts a file at the top of the private repository. A rename follows no link that confined code has left in its place. */
export function putPrivateFile(gitDir: string, name: string, write: (draft: string) => void): void {
  const draft = privatePath(gitDir, `draft-${newId()}`);
  write(draft);
  renameSync(draft, join(privateGitDir(gitDir), name));
}

const parseRefs = (text: string): Refs =>
  new Map([...text.matchAll(/^([0-9a-f]{40,64}) (refs\/\S+)$/gm)].map(([, commit = "", ref = ""]) => [ref, commit]));

/** Puts a file in only if it differs from the one put in last, of which a copy stays out of confined code's reach. */
function putIfChanged(gitDir: string, name: string, text: string, content = (): string => text): void {
  const lastCopy = privatePath(gitDir, `last-${name}`);
  if (readText(lastCopy) === text) return;
  putPrivateFile(gitDir, name, (draft) => writeFileSync(draft, content()));
  writeAtomically(lastCopy, text);
}

/** The real refs that were copied in last. */
export const copiedRefs = (gitDir: string): Refs => parseRefs(readText(privatePath(gitDir, "last-packed-refs")) ?? "");

const LARGEST_PACKED_REFS = 2 ** 28;

/** Replaces the copy of the real refs. Confined code's own stay, whether they are loose or a gc has packed them. */
export function copyRefsIn(gitDir: string, refs: Refs): void {
  putIfChanged(gitDir, "packed-refs", packedRefs(refs), () => {
    const earlier = copiedRefs(gitDir);
    const packed = parseRefs(
      readPlainFile(join(privateGitDir(gitDir), "packed-refs"), 0, LARGEST_PACKED_REFS).toString(),
    );
    return packedRefs(new Map([...refs, ...[...packed].filter(([ref, commit]) => earlier.get(ref) !== commit)]));
  });
}

/** Replaces the copy of git's settings, which has no secrets. */
export async function copySettingsIn(project: Project, worktree: WorktreeLocation): Promise<void> {
  const hasOwnSettings = isTrue(project.settings.get("extensions.worktreeconfig"));
  const settings = hasOwnSettings ? await readSettings(placeOf(project, worktree)) : project.settings;
  const copied = [...settings].filter(([key, value]) => !NOT_COPIED.test(key) && !isSecretSetting(key, value));
  putIfChanged(worktree.gitDir, COPIED_SETTINGS, configText(copied));
}

const indexFiles = (gitDir: string): string[] =>
  listDirectory(gitDir).filter((name) => /^(index|sharedindex\..+)$/.test(name));

/** Replaces the private index with the worktree's own. Git goes by an index's time to tell which files it must read again. */
export function copyIndexIn(gitDir: string): void {
  for (const name of indexFiles(gitDir))
    putPrivateFile(gitDir, name, (draft) => cpSync(join(gitDir, name), draft, { preserveTimestamps: true }));
}

/** Moves a private repository that git cannot read out of the way, to where no removal deletes it. Returns that place. */
export function setAside({ stateDir }: Project, gitDir: string): string {
  const place = join(stateDir, "unreadable", `${basename(gitDir)}-${newId()}`);
  makePrivateDirectory(dirname(place));
  renameSync(privateGitDir(gitDir), place);
  return place;
}

/** Makes the private repository, with the worktree's HEAD and index. It appears whole or not at all. */
export function makePrivateRepository(project: Project, gitDir: string, { branch, commit }: Head): void {
  const draft = privatePath(gitDir, "new");
  const at = (...names: string[]): string => join(draft, ...names);
  rmSync(draft, { recursive: true, force: true });
  makePrivateDirectory(at("objects", "info"));
  for (const name of ["refs", "info"]) mkdirSync(at(name));
  // Relative paths still hold after the repository has moved.
  writeFileSync(at("objects/info/alternates"), `${relative(at("objects"), join(project.gitDir, "objects"))}\n`);
  for (const name of ["info/exclude", "info/attributes", "shallow", "git-crypt"]) {
    const real = join(project.gitDir, name);
    if (exists(real)) symlinkSync(relative(join(at(name), ".."), real), at(name));
  }
  if (exists(join(gitDir, "modules"))) symlinkSync("../../modules", at("modules"));
  // Hook installers expect to write here.
  for (const name of listDirectory(join(project.gitDir, "hooks")).filter((hook) => !hook.endsWith(".sample")))
    cpSync(join(project.gitDir, "hooks", name), at("hooks", name), { recursive: true });
  for (const name of [...indexFiles(gitDir), "info/sparse-checkout"].filter((one) => exists(join(gitDir, one))))
    cpSync(join(gitDir, name), at(name), { preserveTimestamps: true });
  writeFileSync(at("HEAD"), branch ? `ref: ${branchRef(branch)}\n` : `${commit}\n`);
  if (branch && commit) {
    mkdirSync(dirname(at(branchRef(branch))), { recursive: true });
    writeFileSync(at(branchRef(branch)), `${commit}\n`);
  }
  const format = [...project.settings].filter(([key]) => /^extensions\.(objectformat|partialclone)$/.test(key));
  writeFileSync(at("config"), configText([["include.path", COPIED_SETTINGS], ...format, ...OWN_SETTINGS]));
  for (const name of ["packed-refs", COPIED_SETTINGS]) rmSync(privatePath(gitDir, `last-${name}`), { force: true });
  writeFileSync(privatePath(gitDir, "empty"), "");
  renameSync(draft, privateGitDir(gitDir));
}

/** Writes what confined code sees as the worktree's `.git` file. */
export function pointAtPrivateRepository(gitDir: string): void {
  const [file, text] = [privatePath(gitDir, "dot-git"), `gitdir: ${privateGitDir(gitDir)}\n`];
  if (readText(file) !== text) writeAtomically(file, text);
}

import { homedir } from "node:os";
import { join } from "node:path";
import { findProgram, realPath } from "../base/files.js";
import { configHome } from "../base/paths.js";

/**
 * The attributes files outside the checkout: the repository's, the user's and the system's. The user's may be relative
 * to the checkout. Undefined if git takes attributes from a tree, which can change while no file does.
 */
export function outerAttributesFiles(gitDir: string, settings: ReadonlyMap<string, string>): string[] | undefined {
  if (settings.has("attr.tree") || process.env.GIT_ATTR_SOURCE) return undefined;
  const users =
    settings.get("core.attributesfile")?.replace(/^~(?=\/)/, homedir) ?? join(configHome(), "git/attributes");
  // A git from Homebrew or conda has the system's file under its own prefix.
  const program = findProgram("git") ?? "/usr/bin/git";
  const systems = [program, realPath(program)].map((path) => join(path, "../../etc/gitattributes"));
  return [join(gitDir, "info/attributes"), users, "/etc/gitattributes", ...systems];
}

// Names all that git's count of a worktree's edits depends on, so that the count can be cached.

import { join, resolve } from "node:path";
import { readBytes, statOf } from "../../base/files.js";
import { parentsOf } from "../../base/paths.js";
import { type Checkout, entryAt } from "../../conflicts/snapshot.js";
import { outerAttributesFiles } from "../../git/attributes-files.js";
import { digest, type Key } from "../../repo/answer-cache.js";
import type { Project } from "../../repo/project.js";

/** Settings that every `start` changes, and that no diff reads. */
const IRRELEVANT_SETTING = /^(branch|remote)\./;

/** Settings with which config can change while no file that the key covers does. */
const MOVING_SETTING = /^includeif\.onbranch:/;

/** The file's text, with each byte as a character. Empty if it is absent. */
const contentOf = (path: string): string => readBytes(path)?.toString("latin1") ?? "";

/** The key is undefined where the count may depend on more, such as a filter's program, or an entry is not a small file. */
export function editsKeyMaker(
  project: Project,
  largestBytes: number,
): (checkout: Checkout, head: string, changed: readonly string[]) => Key | undefined {
  const settings = [...project.settings].filter(([name]) => !IRRELEVANT_SETTING.test(name));
  const outer = outerAttributesFiles(project.gitDir, project.settings);
  if (!outer || settings.some(([name]) => MOVING_SETTING.test(name))) return () => undefined;
  const config = digest(JSON.stringify([settings, process.env.GIT_ATTR_NOSYSTEM]));
  return ({ gitDir, workTree }, head, changed) => {
    const inner = [...new Set(["", ...changed.flatMap(parentsOf)])].map((parent) => join(parent, ".gitattributes"));
    const stats = [...changed, ...inner].map((path) => entryAt(workTree, path));
    if (stats.some((stat) => stat && (!stat.isFile() || stat.size > largestBytes))) return undefined;
    const attributes = [...outer, ...inner].map((path) => contentOf(resolve(workTree, path)));
    if (attributes.some((text) => text.includes("filter="))) return undefined;
    const files = changed.map((path, at) => [
      path,
      stats[at] && [stats[at].mode, digest(contentOf(join(workTree, path)))],
    ]);
    // Git never edits an index in place, so another index is another file.
    const { ino, size, ctimeMs } = statOf(join(gitDir, "index")) ?? {};
    return [gitDir, head, files, [ino, size, ctimeMs], attributes, config, contentOf(join(gitDir, "config.worktree"))];
  };
}

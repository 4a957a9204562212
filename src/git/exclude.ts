import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { readText } from "../base/files.js";
import type { GitPlace } from "./git.js";

/** Adds gitignore rules to `info/exclude`, which all worktrees share and no commit holds. No rule is added twice. */
export function addExcludeRules({ gitDir }: GitPlace, rules: Iterable<string>): void {
  const file = join(gitDir, "info", "exclude");
  const text = readText(file) ?? "";
  const present = new Set(text.split(/\r?\n/));
  // An existing `name` makes `/name` needless, because it ignores at least as much.
  const missing = [...new Set(rules)].filter((rule) => !present.has(rule) && !present.has(rule.replace(/^\//, "")));
  if (missing.length === 0) return;
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, `${text && !text.endsWith("\n") ? "\n" : ""}${missing.join("\n")}\n`);
}

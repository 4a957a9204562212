import { dirname, resolve } from "node:path";
import { statOf } from "../base/files.js";
import type { SourceFile } from "./source.js";

const MOST_NAMES = 200;

/** The Markdown documents that a plan names and that exist, beside it or from the top of its checkout. */
export function mentionedIn(sources: readonly SourceFile[], checkout: string | undefined): string[] {
  const paths = new Set<string>();
  for (const { file, text } of sources) {
    for (const [name] of text.matchAll(/(?<![\p{L}\d_./-])[\p{L}\d_./-]{1,200}\.md\b/gu)) {
      if (paths.size >= MOST_NAMES) break;
      for (const folder of [dirname(file), checkout]) if (folder) paths.add(resolve(folder, `./${name}`));
    }
  }
  return [...paths].filter((path) => statOf(path)?.isFile());
}

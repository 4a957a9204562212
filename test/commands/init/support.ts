import { join } from "node:path";
import { init } from "../../../src/commands/init/init.js";
import { parseConfig } from "../../../src/repo/config/schema.js";
import { Grove } from "../../support/library.js";
import { read, write } from "../../support/sandbox.js";

/** A repository with these files, of which all that are not ignored are committed. */
export function projectWith(files) {
  const box = new Grove();
  for (const [name, content] of Object.entries(files)) write(join(box.root, name), content);
  box.git("add", "-A");
  box.git("commit", "-q", "--allow-empty", "-m", "Add the project");
  box.git("push", "-q");
  return box;
}

/** Runs `init`, and reads back what it wrote. */
export async function initIn(box) {
  const result = await init(box.options);
  const text = read(result.path);
  const left = (result.moved?.notCarried ?? []).map(({ what, reason }) => `${what} (${reason})`).join("\n");
  return { ...result, text, left, config: parseConfig(text, result.path) };
}

export const packageJson = (scripts) => JSON.stringify({ scripts });

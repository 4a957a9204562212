import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import type { Environment } from "../base/subprocess.js";
import type { Remote } from "./forge.js";

/**
 * A forge's command resolves SSH aliases and matches hosts to its logins only for the remotes of the repository that it
 * runs in, and it chooses among those itself. So to ask about one remote, `ask` gets an empty repository with no other.
 */
export async function withLoneRemote<T>(
  { urls }: Remote,
  ask: (where: { cwd: string; env: Environment }) => Promise<T>,
): Promise<T> {
  const cwd = await mkdtemp(join(tmpdir(), "coppice-remote-"));
  // The user's config would apply `insteadOf` again. A URL may hold a password, so it is not written to a file.
  const env: Environment = { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1", GIT_CONFIG_COUNT: `${urls.length}` };
  for (const [index, url] of urls.entries()) {
    env[`GIT_CONFIG_KEY_${index}`] = `remote.${index === 0 ? "origin" : `other${index}`}.url`;
    env[`GIT_CONFIG_VALUE_${index}`] = url;
  }
  try {
    for (const name of ["objects", "refs"]) await mkdir(join(cwd, ".git", name), { recursive: true });
    await writeFile(join(cwd, ".git", "HEAD"), "ref: refs/heads/main\n");
    return await ask({ cwd, env });
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}

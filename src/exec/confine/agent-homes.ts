// An agent must write its conversations, but the same directory holds settings that name commands to run. So in a confined
// worktree it gets a home of its own, with copies of the user's settings. Only its login is shared for writing: when the
// agent renews a token, the old one stops working.

import { statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { AgentHome } from "../../agents/adapter.js";
import { orUndefined } from "../../base/errors.js";
import { exists, listDirectory, makePrivateDirectory, readText, realPath } from "../../base/files.js";
import type { Environment } from "../../base/subprocess.js";
import { copyIfAbsent, linkIfAbsent, writeIfAbsent } from "./add-entry.js";
import { privatePath } from "./state.js";

/** The directories in which agents keep what the user has given them. They are linked, and so can only be read. */
const INSTRUCTIONS =
  /^(agents?|commands?|droids|extensions|hooks|modes?|output-styles|plugins?|policies|prompts|rules|skills?|themes|tools?)$/;

/** The files that record earlier use. The new home starts without them. */
const HISTORY = /\.(sqlite|db)(-\w+)?$|\.(jsonl|lock|log|backup.*)$|^projects\.json$/;

export interface AgentHomes {
  env: Environment;
  writable: string[];
}

function copySettings(from: string, to: string, logins: readonly string[]): void {
  for (const name of listDirectory(from)) {
    const stat = orUndefined(() => statSync(join(from, name)));
    if (logins.includes(name) || (stat?.isDirectory() && INSTRUCTIONS.test(name)))
      linkIfAbsent(join(from, name), join(to, name));
    else if (stat?.isFile() && !HISTORY.test(name)) copyIfAbsent(join(from, name), join(to, name));
  }
}

function makeHome(directory: string, { variable, usually, own, logins = [], beside, added }: AgentHome): string[] {
  const users = process.env[variable] || join(homedir(), usually);
  makePrivateDirectory(join(directory, own));
  if (added) {
    const settings = orUndefined((): object => JSON.parse(readText(join(users, own, added.file)) || "{}"));
    if (settings) writeIfAbsent(join(directory, own, added.file), JSON.stringify({ ...settings, ...added.settings }));
  }
  copySettings(join(users, own), join(directory, own), logins);
  if (beside && !process.env[variable]) copyIfAbsent(join(homedir(), beside), join(directory, beside));
  // Other programs go by the same variable, and must still find their own files.
  if (own !== "") for (const name of listDirectory(users)) linkIfAbsent(join(users, name), join(directory, name));
  const shared = logins.map((name) => join(users, own, name)).filter(exists);
  return [directory, join(directory, own), ...shared.map(realPath)];
}

/** Makes the homes, or adds the settings that are new. Of two that go by the same variable, the first is taken. */
export function agentHomes(gitDir: string, homes: readonly AgentHome[]): AgentHomes {
  const made: AgentHomes = { env: {}, writable: [] };
  for (const home of homes) {
    if (home.variable in made.env) continue;
    const directory = privatePath(gitDir, "homes", home.variable + home.own);
    made.env[home.variable] = directory;
    made.writable.push(...makeHome(directory, home));
  }
  return made;
}

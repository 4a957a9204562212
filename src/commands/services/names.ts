import { coppiceCommand, nameOfWorktree } from "../../base/command-line.js";
import { CoppiceError, orUndefined } from "../../base/errors.js";
import type { CommonOptions } from "../../base/events.js";
import { didYouMean, nearest } from "../../base/suggest.js";
import { someOf } from "../../base/text.js";
import { listWorktrees, type Worktree, worktreeAround } from "../../git/worktrees.js";
import { CONFIG_FILE, editConfig } from "../../repo/config/load.js";
import { namedOrCurrent } from "../../repo/find-worktree.js";
import { type Project, withProject } from "../../repo/project.js";
import { recordedNames } from "../../sessions/services/store.js";

export function noServices(project: Project): CoppiceError {
  const hint = `Add a [services] table, with a line such as web = "npm run dev": ${editConfig(project)}`;
  return new CoppiceError("bad-config", `The main checkout's ${CONFIG_FILE} names no services.`, hint);
}

/** Throws unless each name is in the config or among `others`. `commandFor` gives the user's command with other names. */
export function requireServiceNames(
  project: Project,
  names: readonly string[],
  others: readonly string[],
  commandFor: (names: string[]) => string,
): void {
  const known = [...new Set([...Object.keys(project.config.services), ...others])];
  const wrong = names.find((name) => !known.includes(name));
  if (wrong === undefined) return;
  if (known.length === 0) throw noServices(project);
  const guess = nearest(wrong, known);
  const message = `No service is called "${wrong}".${didYouMean(guess) || ` The services are: ${someOf(known, 8)}.`}`;
  const corrected = guess && commandFor(names.map((name) => (name === wrong ? guess : name)));
  throw new CoppiceError("usage", message, corrected ? `If so: ${corrected}` : `To add it: ${editConfig(project)}`);
}

/**
 * The hint for a `logs` that lacks its `--service`. `name` may be that of a service or of a worktree, and with none it is
 * the worktree that the command runs in. Undefined if that has no service.
 */
export async function serviceLogsHint(
  project: Project,
  name: string | undefined,
  follow: boolean | undefined,
): Promise<string | undefined> {
  const hint = (service: string, worktree: string[]): string =>
    `For a service's output: ${coppiceCommand(["logs", ...worktree], { "--service": service, "--follow": follow })}`;
  const worktrees = await listWorktrees(project);
  const here = worktreeAround(project.cwd, worktrees);
  const startedIn = (worktree: Worktree | undefined): string[] => (worktree ? recordedNames(worktree.gitDir) : []);
  if (name !== undefined && Object.hasOwn(project.config.services, name)) {
    const other = startedIn(here).includes(name) ? undefined : worktrees.find((one) => startedIn(one).includes(name));
    return hint(name, other ? [nameOfWorktree(other)] : []);
  }
  const [service] = startedIn(orUndefined(() => namedOrCurrent(project, worktrees, name)));
  return service && hint(service, name === undefined ? [] : [name]);
}

/** The names that a shell can complete. */
export function serviceNames(options: CommonOptions): Promise<string[]> {
  return withProject(options, async ({ config }) => Object.keys(config.services));
}

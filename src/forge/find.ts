import { CoppiceError, throwIfAborted } from "../base/errors.js";
import type { Forge, ForgeFinder, ForgePlace } from "./forge.js";

/** In the order in which they are asked. Each is loaded only then. */
const FINDERS: readonly (() => Promise<ForgeFinder>)[] = [
  async () => (await import("./github/github.js")).findGitHub,
  async () => (await import("./gitlab/gitlab.js")).findGitLab,
];

/** Asks each forge's command about the remote. It may use the network, so keep the result for further calls. */
export async function findForge(place: ForgePlace): Promise<Forge | undefined> {
  const failures: unknown[] = [];
  for (const load of FINDERS) {
    try {
      const forge = await (await load())(place);
      if (forge) return forge;
    } catch (error) {
      throwIfAborted(place.context.signal);
      // One forge's broken command must not hide a remote from another's.
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
  return undefined;
}

/** For work that cannot be done without a forge. With `only`, the user has said which it is. */
export async function requireForge(place: ForgePlace, only?: "github"): Promise<Forge> {
  const forge = only ? await (await import("./github/github.js")).requireGitHub(place) : await findForge(place);
  if (forge) return forge;
  const remote = place.upstream ?? place.own;
  if (!remote) throw new CoppiceError("no-remote", "This repository has no remote.", "git remote add origin <url>");
  throw new CoppiceError(
    "no-remote",
    `Neither gh nor glab is installed and signed in to the host of ${remote.name}.`,
    "For GitHub: gh auth login. For GitLab: glab auth login",
  );
}

/** The refs that forges keep a pull request's head at, for a remote whose forge cannot be asked. */
export function headRefs(number: number): string[] {
  return [`refs/pull/${number}/head`, `refs/merge-requests/${number}/head`];
}

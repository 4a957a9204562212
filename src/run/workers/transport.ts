// Code travels by git, through the repository's remote.
import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type GitPlace, git, records } from "../../git/git.js";
import { fetchRefs, push, requireRemote } from "../../git/remote.js";
import type { Project } from "../../repo/project.js";
import { messageOf } from "../../base/errors.js";
import { SECOND } from "../../base/units.js";
import { batched } from "../../base/batched.js";
import { realPath } from "../../base/files.js";
import { retry } from "../../base/retry.js";

export const runRefs = (run: string): string => `refs/coppice/runs/${run}/`;

/** Holds a job's starting commit, under the job's id, or a result, under the try's. */
export const runRef = (run: string, id: string): string => runRefs(run) + id;

/** The last two parts of a remote's path, which its https, ssh and file URLs have in common. */
export function repositoryName(url: string, root: string): string {
  const location = url.startsWith("file:///") ? fileURLToPath(url) : url;
  const path = /^(?:[\w+]+:\/\/[^/]*|[^/]*:)([^?]*)/.exec(location)?.[1] ?? realPath(resolve(root, location));
  const parts = path.toLowerCase().split("/");
  return parts
    .map((part) => part.replace(/\.git$/, ""))
    .filter((part) => part && part !== "_git")
    .slice(-2)
    .join("/");
}

interface Parcel {
  ref: string;
  commit: string;
}

const isAbsent = (error: unknown): boolean => /couldn't find remote ref/i.test(messageOf(error));

export class Transport {
  readonly remote: string;
  /** Clones with the same name share a queue. */
  readonly repository: string;
  readonly #place: GitPlace;
  readonly #halt = new AbortController();
  readonly #send = batched(
    (parcels: Parcel[]) =>
      push(
        this.#until(this.#halt.signal),
        this.remote,
        parcels.map(({ ref, commit }) => `${commit}:${ref}`),
      ),
    () => !this.#halt.signal.aborted,
  );
  // A fetch also trips over a worktree that is being made beside it.
  readonly #receive = batched(
    (parcels: Parcel[]) => this.#fetch(parcels),
    (error) => !isAbsent(error) && !this.#halt.signal.aborted,
  );

  private constructor({ gitDir, root, bare, context }: Project, remote: string, repository: string) {
    this.remote = remote;
    this.repository = repository;
    setMaxListeners(0, this.#halt.signal);
    // Hooks expect the checkout. Nobody is asked for a secret, since many calls run at once.
    this.#place = { gitDir, workTree: bare ? undefined : root, context: { onEvent: context.onEvent } };
  }

  static async open(project: Project): Promise<Transport> {
    const { root, settings } = project;
    const remote = requireRemote(project);
    const url = await git(project, ["ls-remote", "--get-url", "--", remote]);
    return new Transport(project, remote, settings.get("coppice.repository") || repositoryName(url, root));
  }

  #until(signal: AbortSignal): GitPlace {
    return { ...this.#place, context: { ...this.#place.context, signal } };
  }

  /** Returns those of the commits that are here now. */
  async #fetch(parcels: readonly Parcel[]): Promise<string[]> {
    await fetchRefs(
      this.#until(this.#halt.signal),
      this.remote,
      parcels.map(({ ref }) => ref),
    );
    const input = parcels.map(({ commit }) => `${commit}\n`).join("");
    return records(await git(this.#place, ["rev-list", "--no-walk", "--ignore-missing", "--stdin"], { input }), "\n");
  }

  /** Makes a ref on the remote. */
  send(ref: string, commit: string): Promise<void> {
    return this.#send({ ref, commit });
  }

  /** Fetches a ref's objects, and makes no ref here. False if the remote lacks the ref, or it did not bring the commit. */
  async receive(ref: string, commit: string): Promise<boolean> {
    try {
      return (await this.#receive({ ref, commit })).includes(commit);
    } catch (error) {
      if (isAbsent(error)) return false;
      throw error;
    }
  }

  /** Ends every `send` and `receive`, now and later. */
  halt(): void {
    this.#halt.abort();
  }

  async list(run: string): Promise<string[]> {
    const args = ["ls-remote", "--refs", "--", this.remote, `${runRefs(run)}*`];
    const listed = (await git(this.#place, args, { silenceMs: 10 * SECOND })).match(/(?<=\t).+/g) ?? [];
    return listed.filter((ref) => ref.startsWith(runRefs(run)));
  }

  async delete(refs: readonly string[], signal = AbortSignal.timeout(60 * SECOND)): Promise<void> {
    for (let from = 0; from < refs.length; from += 500) {
      const refspecs = refs.slice(from, from + 500).map((ref) => `:${ref}`);
      await retry(
        () => push(this.#until(signal), this.remote, refspecs),
        () => !signal.aborted,
      );
    }
  }
}

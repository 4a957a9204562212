// Moves commits between a coordinator and its workers, through refs on the repository's remote.
import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { batched } from "../../base/batched.js";
import { messageOf } from "../../base/errors.js";
import { realPath } from "../../base/files.js";
import { retry } from "../../base/retry.js";
import { SECOND } from "../../base/units.js";
import { type GitPlace, git, splitRecords } from "../../git/git.js";
import { fetchRefs, push, requireRemote } from "../../git/remote.js";
import type { Project } from "../../repo/project.js";
import { mainPlace } from "../../repo/project.js";

export const runRefPrefix = (run: string): string => `refs/coppice/runs/${run}/`;

/** The ref for a job's starting commit, given the job's id, or for a result, given the try's id. */
export const runRef = (run: string, id: string): string => runRefPrefix(run) + id;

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

interface RefAtCommit {
  ref: string;
  commit: string;
}

const isAbsent = (error: unknown): boolean => /couldn't find remote ref/i.test(messageOf(error));

export class Transport {
  readonly remote: string;
  /** Clones with the same name share a queue. */
  readonly repository: string;
  readonly #place: GitPlace;
  readonly #transfers = new AbortController();
  readonly #send = batched(
    (refs: RefAtCommit[]) =>
      push(
        this.#placeUntil(this.#transfers.signal),
        this.remote,
        refs.map(({ ref, commit }) => `${commit}:${ref}`),
      ),
    () => !this.#transfers.signal.aborted,
  );
  // A failed fetch is retried, since git can fail on a worktree that is being made at the same moment.
  readonly #receive = batched(
    (refs: RefAtCommit[]) => this.#fetch(refs),
    (error) => !isAbsent(error) && !this.#transfers.signal.aborted,
  );

  private constructor(project: Project, remote: string, repository: string) {
    this.remote = remote;
    this.repository = repository;
    setMaxListeners(0, this.#transfers.signal);
    // Git must not prompt for credentials, since many calls run at once.
    this.#place = { ...mainPlace(project), context: { onEvent: project.context.onEvent } };
  }

  static async open(project: Project): Promise<Transport> {
    const { root, settings } = project;
    const remote = requireRemote(project);
    const url = await git(project, ["ls-remote", "--get-url", "--", remote]);
    return new Transport(project, remote, settings.get("coppice.repository") || repositoryName(url, root));
  }

  #placeUntil(signal: AbortSignal): GitPlace {
    return { ...this.#place, context: { ...this.#place.context, signal } };
  }

  /** Fetches the refs, and returns those of their commits that this clone has afterwards. */
  async #fetch(refs: readonly RefAtCommit[]): Promise<string[]> {
    await fetchRefs(
      this.#placeUntil(this.#transfers.signal),
      this.remote,
      refs.map(({ ref }) => ref),
    );
    const input = refs.map(({ commit }) => `${commit}\n`).join("");
    return splitRecords(
      await git(this.#place, ["rev-list", "--no-walk", "--ignore-missing", "--stdin"], { input }),
      "\n",
    );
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

  /** Aborts every `send` and `receive` that is under way, and any later one. */
  abortTransfers(): void {
    this.#transfers.abort();
  }

  async list(run: string): Promise<string[]> {
    const args = ["ls-remote", "--refs", "--", this.remote, `${runRefPrefix(run)}*`];
    const listed = (await git(this.#place, args, { silenceMs: 10 * SECOND })).match(/(?<=\t).+/g) ?? [];
    return listed.filter((ref) => ref.startsWith(runRefPrefix(run)));
  }

  async delete(refs: readonly string[], signal = AbortSignal.timeout(60 * SECOND)): Promise<void> {
    for (let from = 0; from < refs.length; from += 500) {
      const refspecs = refs.slice(from, from + 500).map((ref) => `:${ref}`);
      await retry(
        () => push(this.#placeUntil(signal), this.remote, refspecs),
        () => !signal.aborted,
      );
    }
  }
}

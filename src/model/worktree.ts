/** A checkout as git knows it. */
export interface Worktree {
  path: string;
  /** Its own metadata directory; for the main checkout, the common directory. */
  gitDir: string;
  main: boolean;
  /** Undefined when HEAD is detached or unreadable. */
  branch: string | undefined;
  /** The commit of a detached HEAD. */
  detachedAt: string | undefined;
  /** The reason of git's lock, which may be empty. */
  lock: string | undefined;
}

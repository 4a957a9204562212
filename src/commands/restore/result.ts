export interface Restored {
  id: string;
  /** A new name, if the branch of the old name has newer work. */
  branch: string | null;
  path: string | null;
  /** Set if it is the branch on this remote that came back. */
  remote?: string | undefined;
  /** Set if `branch` is a base, from which a landing was taken. */
  movedBack?: { from: string; to: string } | undefined;
  files: string[];
  /** The paths in the saved store of files that did not come back, because newer ones were in the way. */
  left: string[];
}

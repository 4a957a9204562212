/** Whether a commit's work is on a base. */
export type Landing =
  /** `proof` is the commit of the base that contains it. */
  | { landed: true; how: "ancestor" | "content"; proof: string }
  /** `revertedBy` is set when it was there once. */
  | { landed: false; revertedBy?: string | undefined };

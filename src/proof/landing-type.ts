/** Whether a commit's work is on a base. */
export type Landing =
  /** `proof` is the commit of the base that contains it. */
  | { landed: true; how: "ancestor" | "content"; proof: string }
  /** `revertedBy` is set if the work landed and the base took it back: it is the commit that did so. */
  | { landed: false; revertedBy?: string | undefined };

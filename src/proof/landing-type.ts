import { type Fact, isUnknown } from "../base/fact.js";

/** Whether a commit's work is on a base. */
export type Landing =
  /** `proof` is the commit of the base that contains it. */
  | { landed: true; how: "ancestor" | "content"; proof: string }
  /** `revertedBy` is set if the work landed and the base took it back: it is the commit that did so. */
  | { landed: false; revertedBy?: string | undefined };

/** Whether the work is known to have landed. An answer that is missing or unknown means no. */
export function isLanded(landing: Fact<Landing> | undefined): landing is Extract<Landing, { landed: true }> {
  return landing !== undefined && !isUnknown(landing) && landing.landed;
}

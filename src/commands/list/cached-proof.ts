import * as z from "zod/mini";
import type { Landing } from "../../proof/landing-type.js";
import { type Prove, proveLanded } from "../../proof/prove.js";
import type { AnswerCache, Question } from "../../repo/answer-cache.js";

const LANDING: Question<Landing> = {
  name: "landing",
  schema: z.union([
    z.object({ landed: z.literal(true), how: z.enum(["ancestor", "content"]), proof: z.string() }),
    z.object({ landed: z.literal(false), revertedBy: z.optional(z.string()) }),
  ]),
};

/** The landing proof, with its answers from the cache where it has them. They may be shown, but never acted on. */
export function cachedProof(cache: AnswerCache): Prove {
  return (repository, queries) =>
    cache.answerEach(
      LANDING,
      queries,
      ({ commit, bases }) => [commit, bases],
      (open) => proveLanded(repository, open),
    );
}

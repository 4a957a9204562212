import type { Refs } from "../git/refs.js";
import { type Base, baseNamed, baseOfBranch } from "../repo/bases.js";
import type { Project } from "../repo/project.js";
import { readLinks } from "./parents.js";

/** Branches, each with the base at the bottom of its stack, or its own base if it is in none. */
export type Bottoms = ReadonlyMap<string, Base | undefined>;

export async function bottomsOf(
  project: Project,
  refs: Refs,
  branches: readonly string[],
  fallback: string | undefined,
): Promise<Bottoms> {
  const links = await readLinks(project, refs);
  return new Map(
    branches.map((branch) => {
      const link = links.get(branch);
      return [branch, link ? baseNamed(project, refs, link.bottom) : baseOfBranch(project, refs, branch, fallback)];
    }),
  );
}

import { readRefs, remoteRef } from "../../git/refs.js";
import { baseNamed, defaultBaseName } from "../../repo/bases.js";
import { projectScripts } from "../../repo/config/scripts.js";
import type { Project } from "../../repo/project.js";
import { hasPreCommitHook } from "../../run/checks/pre-commit.js";
import { detectSetup, detectTests } from "../../setup/install/detect.js";
import { betterDirectory } from "../../setup/nested-worktrees.js";
import type { CheckoutFiles } from "./checkout-files.js";

export interface Detected {
  base: string | null;
  /** A place for worktrees outside the checkout, if the project's tools would pick them up inside it. */
  dir: string | null;
  /** Ignored files that a worktree probably needs. */
  include: string[];
  setup: string | null;
  /** The other tool's file that setup comes from, if any. */
  setupSource: string | null;
  verify: string | null;
  /** A `pre-commit` hook is installed. */
  preCommit: boolean;
}

const LOCAL_SETTINGS = /(^|\/)(\.env(\.[\w.-]+)?|\.envrc|\.dev\.vars)$/;

/** Beside a remote called `upstream` that has the same branch, the default remote is taken for a fork of it. */
async function detectBase(project: Project): Promise<string | undefined> {
  const refs = await readRefs(project);
  const name = await defaultBaseName(project, refs);
  if (!name || project.config.base || baseNamed(project, refs, name).remoteName === "upstream") return name;
  return refs.has(remoteRef("upstream", name)) ? `upstream/${name}` : name;
}

export async function detect(project: Project, files: CheckoutFiles): Promise<Detected> {
  const { mainCheckout, config } = project;
  const { setup } = projectScripts(mainCheckout, config);
  const installs = detectSetup(mainCheckout).map(({ command }) => command);
  return {
    base: (await detectBase(project)) ?? null,
    dir: (await betterDirectory(project)) ?? null,
    include: (await files.list("ignored-tops")).filter((path) => LOCAL_SETTINGS.test(path)),
    setup: setup?.command ?? (installs.join(" && ") || null),
    setupSource: setup && setup.source !== "config" ? setup.source : null,
    verify: detectTests(mainCheckout) ?? null,
    preCommit: hasPreCommitHook(project),
  };
}

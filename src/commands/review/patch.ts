import { readFileSync } from "node:fs";
import { join } from "node:path";
import { withIsolatedRepository } from "../../git/isolated/repository.js";
import { withProject } from "../../repo/project.js";
import { compareWork, type DiffOptions, type DiffResult } from "./diff.js";
import { COMPARE_TREES, WITHOUT_LARGE_FILES } from "./files.js";

export interface DiffPatchOptions extends Omit<DiffOptions, "stat"> {
  /** Include binary and large files, so that `git apply` can make all of the work from it. */
  binary?: boolean | undefined;
}

export interface DiffPatchResult extends DiffResult {
  /** Bytes, since a file need not be UTF-8. It holds whatever control characters the files hold. */
  patch: Uint8Array;
}

/** The same as `diff`, with git's own patch in place of the hunks. */
export function diffPatch(options: DiffPatchOptions = {}): Promise<DiffPatchResult> {
  return withProject(options, (project) =>
    withIsolatedRepository(project, async (isolated) => {
      const { result, range } = await compareWork(project, isolated, options);
      const file = join(isolated.gitDir, "patch");
      const args = [...COMPARE_TREES, options.binary ? "--binary" : "--patch", `--output=${file}`, ...range];
      await isolated.run(args, { config: options.binary ? [] : [...WITHOUT_LARGE_FILES, "core.quotePath=false"] });
      return { ...result, patch: readFileSync(file) };
    }),
  );
}

import { readArguments } from "./shell/arguments.js";
import { UNKNOWN } from "./shell/words.js";
import type { InnerCommand } from "./shell/wrappers.js";

/** What a command would destroy. The target may hold `UNKNOWN`. */
export interface Deletion {
  /**
   * `worktree` is a forced `git worktree remove`. `directory` is an `rm` of a worktree, and `parent` of what holds one.
   */
  kind: "branch" | "worktree" | "directory" | "parent";
  target: string;
}

/** Stands for each path that `git worktree list` prints. */
const SOME_WORKTREE = `${UNKNOWN}/.worktrees/${UNKNOWN}`;

export interface GitCommand {
  verb: string;
  args: string[];
  /** The values of `-C`, in order. */
  directories: string[];
  /** What git runs in its turn: an alias given by `-c`, or the command of `submodule foreach`. */
  runs: InnerCommand[];
}

export function readGitCommand(words: readonly string[]): GitCommand {
  const { operands, values, has } = readArguments(words, {
    short: "Cc",
    long: ["--git-dir", "--work-tree", "--namespace", "--super-prefix", "--config-env", "--attr-source"],
    stopAtOperand: true,
  });
  const [verb = "", ...args] = has("-h", "--help") ? [] : operands;
  const key = `alias.${verb}=`;
  const alias = values("-c")
    .findLast((setting) => setting.startsWith(key))
    ?.slice(key.length);
  const runs: InnerCommand[] = [];
  if (alias)
    runs.push({ script: `${alias.replace(/^!?/, (bang) => (bang ? "" : "git "))} "$@"`, parameters: operands });
  if (verb === "submodule" && args.includes("foreach")) {
    const script = readArguments(args.slice(args.indexOf("foreach") + 1), { stopAtOperand: true }).operands.join(" ");
    runs.push({ script: `cd ${UNKNOWN}; ${script}`, parameters: [] });
  }
  return { verb, args, directories: values("-C"), runs };
}

function branchDeleted(args: readonly string[]): string | undefined {
  const { operands, options, has } = readArguments(args, {
    short: "u",
    long: ["--format", "--sort", "--points-at", "--set-upstream-to"],
  });
  const last = options.findLast(({ name }) => /^(-f|--(no-)?force?)$/.test(name));
  const forced = has("-D") || (has("-d", "--delete") && last !== undefined && !last.name.startsWith("--no-"));
  return forced && !has("-r", "--remotes", "-h", "--help") ? (operands[0] ?? UNKNOWN) : undefined;
}

/** The branch that a ref names, or may name. */
function branchOf(ref: string): string | undefined {
  if (ref.startsWith("refs/heads/")) return ref.slice("refs/heads/".length);
  return ref.startsWith(UNKNOWN) || ref.startsWith(`refs/${UNKNOWN}`) ? UNKNOWN : undefined;
}

function refDeleted(args: readonly string[], input: string): string | undefined {
  const { operands, has } = readArguments(args, { short: "m" });
  if (has("--stdin"))
    return /^(?:delete refs\/heads\/(\S+)|update refs\/heads\/(\S+) 0{40})/m.exec(input)?.findLast(Boolean);
  const [ref = UNKNOWN, value = ""] = operands;
  if (!has("-d") && !/^0{40,}$/.test(value)) return undefined;
  return ref === "HEAD" && !has("--no-deref") ? UNKNOWN : branchOf(ref);
}

/** A push to the repository itself deletes a local branch, merged or not. */
function branchDeletedByPush(args: readonly string[]): string | undefined {
  const { operands, has } = readArguments(args, { short: "o" });
  const [remote, ...refspecs] = operands;
  if (remote !== "." || has("-n", "--dry-run")) return undefined;
  const ref = has("-d", "--delete") ? refspecs[0] : refspecs.find((spec) => /^\+?:./.test(spec))?.replace(/^\+?:/, "");
  return ref?.startsWith("refs/") ? branchOf(ref) : ref;
}

export function deletionByGit({ verb, args }: GitCommand, input: string): Deletion | undefined {
  if (verb === "worktree" && args[0] === "remove") {
    const { operands, has } = readArguments(args.slice(1));
    const forced = has("-f", "--force") && !has("-h", "--help");
    return forced ? { kind: "worktree", target: operands[0] ?? UNKNOWN } : undefined;
  }
  let target: string | undefined;
  if (verb === "branch") target = branchDeleted(args);
  else if (verb === "update-ref") target = refDeleted(args, input);
  else if (verb === "push") target = branchDeletedByPush(args);
  return target === undefined ? undefined : { kind: "branch", target };
}

/**
 * What a git command would print, for the few whose output could feed a deletion. `top` finds the top of its checkout.
 */
export function outputOfGit({ verb, args }: GitCommand, top: () => string | undefined): string | undefined {
  if (verb === "rev-parse" && args.join() === "--show-toplevel") return top();
  if (verb === "worktree" && args[0] === "list") return SOME_WORKTREE;
  if (verb !== "for-each-ref") return undefined;
  const { operands, values } = readArguments(args, { long: ["--format", "--sort", "--count", "--merged"] });
  const refs = (operands.length > 0 ? operands : ["refs/heads"]).map((prefix) => `${prefix}/${UNKNOWN}`);
  const format = values("--format").at(-1);
  return (
    format &&
    refs
      .map((ref) =>
        format
          .split("%(refname)")
          .join(ref)
          .replace(/%\(.*?\)/g, UNKNOWN),
      )
      .join("\n")
  );
}

// `run` accepts ralphy's flags, so that its command lines work as they are. They are left out of the help.
import { type Command, Option } from "commander";
import { CoppiceError } from "../base/errors.js";
import { SECOND } from "../base/units.js";
import type { RunOptions } from "../run/options.js";
import { RULE_FLAGS } from "../run/rule-flags.js";
import { wholeNumber } from "./arguments.js";
import type { Invocation } from "./invocation.js";

const AGENTS = ["claude", "opencode", "cursor", "codex", "qwen", "droid", "copilot", "gemini"];

/** Flags that stand for one of coppice's options. */
const TRANSLATED = [
  ...["--prd <path>", "--yaml <file>", "--base-branch <branch>", "--github-label <label>"],
  ...["--no-merge", "--create-pr", "--draft-pr", "--sonnet", ...AGENTS.map((name) => `--${name}`)],
  ...["--no-tests", "--skip-tests", "--no-lint", "--skip-lint", "--fast"],
];

/** Flags that change nothing, and why. */
const WITHOUT_EFFECT = {
  "--parallel": "tasks always run in parallel, and -j says how many at once",
  "--branch-per-task": "each task always gets a branch of its own",
  "--sandbox": "each task runs in a git worktree, and --confine keeps it from writing anywhere else",
  "--no-browser": "coppice gives the agent no browser, and takes none away",
};

/** Flags that ask for something that coppice does not do, and the nearest thing. */
const REFUSED: Record<string, (invocation: Invocation) => string> = {
  "--init": () => "Write a config with: coppice init",
  "--config": () => "The settings are in .coppice.toml. To write one, or see where it is: coppice init",
  "--add-rule": () => "Add it to `rules` under [run] in .coppice.toml. To write one, or see where it is: coppice init",
  "--sync-issue": () => "Take the tasks from issues instead: coppice run --issues",
  "--no-commit": (invocation) =>
    invocation.correctedHint("To review the work before it lands", ({ option }) =>
      option?.long === "--no-commit" ? ["--skip-merge"] : undefined,
    ),
  "--browser": (invocation) =>
    invocation.hintWithout("--browser", "Give the agent a browser in its own settings, then"),
};

export function addRalphyFlags(command: Command, invocation: Invocation): void {
  for (const flags of [...TRANSLATED, ...Object.keys(WITHOUT_EFFECT)]) command.addOption(new Option(flags).hideHelp());
  for (const flags of ["--max-iterations <n>", "--retry-delay <seconds>"])
    command.addOption(new Option(flags).argParser(wholeNumber(0)).hideHelp());
  for (const [flag, why] of Object.entries(WITHOUT_EFFECT))
    command.on(`option:${flag.slice(2)}`, () => invocation.warn(`${flag} has no effect: ${why}.`));
  for (const [flag, hint] of Object.entries(REFUSED)) {
    command.addOption(new Option(flag).hideHelp()).on(`option:${flag.slice(2)}`, () => {
      throw new CoppiceError("usage", `coppice has nothing like ralphy's ${flag}.`, hint(invocation));
    });
  }
}

/** The parsed flags of `run`, in both spellings. */
export type ParsedFlags = Record<string, unknown>;

/** The options that ralphy's flags have a say in. Where both spellings are given, coppice's own wins, with a warning. */
export function fromRalphyFlags(flags: ParsedFlags, taskFile: string | undefined, invocation: Invocation): RunOptions {
  /** The value of the first flag that is given. */
  function first<T>(what: string, candidates: Record<string, unknown>): T | undefined {
    const [winner, ...others] = Object.entries(candidates).filter(([, value]) => value !== undefined);
    for (const [flag, value] of others)
      if (value !== winner?.[1]) invocation.warn(`${flag} does not set ${what}, because ${winner?.[0]} does.`);
    return winner?.[1] as T | undefined;
  }
  const rules = [
    ...(flags.fast || flags.skipTests || flags.tests === false ? [RULE_FLAGS["--no-tests"]] : []),
    ...(flags.fast || flags.skipLint || flags.lint === false ? [RULE_FLAGS["--no-lint"]] : []),
  ];
  // To ralphy, 0 iterations means no limit.
  const maxIterations = flags.maxIterations === 0 ? Infinity : flags.maxIterations;
  const maxTasks = first<number>("the most tasks", {
    "--max-tasks": flags.maxTasks,
    "--max-iterations": maxIterations,
  });
  return {
    tasks: first("the task file", { "the argument": taskFile, "--yaml": flags.yaml, "--prd": flags.prd }),
    format: first("the format", {
      "--format": flags.format,
      "--yaml": flags.yaml && (taskFile ?? flags.yaml) === flags.yaml ? "yaml" : undefined,
    }),
    base: first("the base", { "--base": flags.base, "--base-branch": flags.baseBranch }),
    label: first("the label", { "--label": flags.label, "--github-label": flags.githubLabel }),
    agent: first("the agent", {
      "--agent": flags.agent,
      "--sonnet": flags.sonnet && "claude",
      ...Object.fromEntries(AGENTS.map((name) => [`--${name}`, flags[name] && name])),
    }),
    model: first("the model", { "--model": flags.model, "--sonnet": flags.sonnet && "sonnet" }),
    skipMerge: flags.skipMerge || flags.merge === false ? true : undefined,
    pr: flags.pr || flags.createPr || flags.draftPr ? true : undefined,
    draft: flags.draft || flags.draftPr ? true : undefined,
    maxTasks: maxTasks === Infinity ? undefined : maxTasks,
    retryDelay: typeof flags.retryDelay === "number" ? flags.retryDelay * SECOND : undefined,
    rules: rules.length > 0 ? rules : undefined,
  };
}

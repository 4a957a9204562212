import { type Command, Option } from "commander";
import { CoppiceError, type RunOptions } from "../../index.js";
import { wholeNumber } from "../arguments.js";

type Flags = Record<string, string | number | boolean | undefined>;

const AGENTS = ["claude", "opencode", "cursor", "codex", "qwen", "droid", "copilot", "gemini"];

const SPELLINGS = [
  ...[
    "--prd <path>",
    "--yaml <file>",
    "--base-branch <branch>",
    "--github-label <label>",
    "--no-merge",
    "--create-pr",
    "--draft-pr",
  ],
  ...[
    "--sonnet",
    "--no-tests",
    "--skip-tests",
    "--no-lint",
    "--skip-lint",
    "--fast",
    ...AGENTS.map((name) => `--${name}`),
  ],
  // What these ask for is always so.
  ...["--parallel", "--branch-per-task", "--sandbox", "--no-browser"],
];

const REFUSED = {
  "--init": "Write a config with: coppice init",
  "--config": "The settings are in .coppice.toml.",
  "--add-rule": "Add it to `rules` under [run] in .coppice.toml.",
  "--sync-issue": "Take the tasks from issues instead: coppice run --github",
  "--no-commit": "To review the work before it lands: coppice run --skip-merge",
  "--browser": "Give the agent a browser tool in its own settings.",
};

/** Accepts ralphy's spellings, so that its command lines work as they are. They are left out of the help. */
export function addRalphyFlags(command: Command): void {
  for (const flags of SPELLINGS) command.addOption(new Option(flags).hideHelp());
  for (const flags of ["--max-iterations <n>", "--retry-delay <seconds>"])
    command.addOption(new Option(flags).argParser(wholeNumber(0)).hideHelp());
  for (const [flag, hint] of Object.entries(REFUSED)) {
    command.addOption(new Option(flag).hideHelp()).on(`option:${flag.slice(2)}`, () => {
      throw new CoppiceError("usage", `coppice has nothing like ralphy's ${flag}.`, hint);
    });
  }
}

/** What those flags mean. Coppice's own flags win over them. */
export function fromRalphyFlags(flags: Flags): RunOptions {
  const text = (name: string): string | undefined => flags[name]?.toString();
  const rules = [
    ...(flags.fast || flags.skipTests || flags.tests === false ? ["Do not write or run tests."] : []),
    ...(flags.fast || flags.skipLint || flags.lint === false ? ["Do not run the linter."] : []),
  ];
  return {
    tasks: text("yaml") ?? text("prd"),
    format: flags.yaml ? "yaml" : undefined,
    base: text("baseBranch"),
    label: text("githubLabel"),
    agent: flags.sonnet ? "claude" : AGENTS.find((name) => flags[name]),
    model: flags.sonnet ? "sonnet" : undefined,
    skipMerge: flags.merge === false,
    pr: Boolean(flags.createPr || flags.draftPr),
    draft: flags.draftPr ? true : undefined,
    maxTasks: Number(flags.maxIterations) || undefined,
    retryDelay: Number(flags.retryDelay) * 1000 || undefined,
    rules: rules.length > 0 ? rules : undefined,
  };
}

import type { Config } from "../../repo/config/config.js";
import { includePattern } from "./checkout-files.js";
import type { Detected } from "./detect.js";
import type { MovedOver } from "./moving/move-over.js";
import { commentedOut, type Proposal, type Proposals, tableEntries } from "./proposals/proposal.js";
import { comment, setting } from "./toml-lines.js";

type Value = Parameters<typeof setting>[1];

const setOr = (key: string, value: Value | null | undefined, example: Value): string =>
  value ? setting(key, value) : comment(setting(key, example));

/** A note that holds for several entries in a row is written once. */
function tableLines(entries: Proposal[]): string[] {
  return entries.flatMap(({ name, value, enabled, note }, index) => [
    ...(note && note !== entries[index - 1]?.note ? [comment(note)] : []),
    enabled ? setting(name, value) : comment(setting(name, value)),
  ]);
}

function table(entries: Proposal[], exampleName: string, example: string): string {
  return tableLines(entries.length > 0 ? entries : [commentedOut(exampleName, example, "")]).join("\n");
}

function origins({ sources, notCarried }: MovedOver): string {
  const left = notCarried.map(
    ({ source, what, reason }) => `- ${source}: ${what.replaceAll("\n", "\n    ")}\n  (${reason})`,
  );
  const lines = [`Carried over from ${sources.join(", ")}.`, ...(left.length > 0 ? ["Not carried:", ...left] : [])];
  return `\n${comment(lines.join("\n"))}\n`;
}

/** The whole of a new `.coppice.toml`. What another tool's file says beats what is detected. */
export function configText(detected: Detected, moved: MovedOver | null, proposed: Proposals): string {
  const { base, dir, include, setup, setupSource, verify, preCommit } = detected;
  const carried = moved?.carried;
  const origin = setupSource ? `taken from ${setupSource}` : "detected from the lockfiles";
  const editor = carried?.editor ? `\n# What coppice open starts.\n${setting("editor", carried.editor)}\n` : "";
  return `# Settings for coppice. Every key is optional, and a flag beats it.
version = 1
${moved ? origins(moved) : ""}
# Where new branches start, and where their work lands.
${setOr("base", carried?.base ?? base, "main")}

# Where worktrees go. Inside the checkout, some tools mix their files up with its own.
${setOr("dir", carried?.dir ?? dir, ".claude/worktrees")}

# Ignored files to copy from the main checkout into each new worktree.
${setOr("include", carried?.include ?? (include.length > 0 && include.map(includePattern)), [".env", ".env.local"])}

# Makes a new worktree ready to work in. Unless it is set here, it is ${origin}.
${setOr("setup", carried?.setup, setup ?? "make setup")}

# Runs before a worktree is removed.
${setOr("teardown", carried?.teardown, "docker compose down")}

# Must pass on the merged result before work lands.
${setOr("verify", carried?.verify ?? verify, "make test")}

# Runs the pre-commit hook on what run and finish commit.
${setOr("pre_commit", preCommit, true)}
${editor}
# Ignored build output that may be deleted with a worktree, beside node_modules and the like.
# rebuildable = ["tmp/cache"]

# Branches that are never deleted, beside the base, main, master, trunk, develop and release/*.
# protect = ["staging"]

# Each worktree's variables. {port} to {port+9} are its own ports, and {name} is its own name.
[env]
${table(tableEntries(carried?.env, proposed.env), "PORT", "{port}")}

# What coppice up starts in a worktree.
[services]
${table(tableEntries(carried?.services, proposed.services), "web", "npm run dev")}

[run]
${setOr("agent", carried?.agent, "claude")}
# max_parallel = 3
# never_change = [".github/**"]
`;
}

/** The lines that an existing config lacks: what other tools' files say, and proposals for a table that it has not. */
export function missingLines(config: Config, moved: MovedOver | null, proposed: Proposals): string[] {
  const { env, services, agent, include = [], ...values } = moved?.carried ?? {};
  const section = (name: string, lines: string[]): string[] => (lines.length > 0 ? [`[${name}]`, ...lines] : []);
  const lacking = (name: "env" | "services", carried: Record<string, string> | undefined): string[] => {
    const isNew = ({ name: key }: Proposal): boolean => !Object.hasOwn(config[name], key);
    const wanted = tableEntries(carried, Object.keys(config[name]).length > 0 ? [] : proposed[name]);
    const entries = wanted.filter((entry) => entry.enabled && isNew(entry));
    return section(name, tableLines(entries));
  };
  const included = config.include ?? [];
  const newIncludes = include.filter((pattern) => !included.includes(pattern));
  return [
    ...Object.entries<string>(values).flatMap(([key, value]) =>
      config[key as keyof Config] === value ? [] : setting(key, value),
    ),
    ...(newIncludes.length > 0 ? [setting("include", [...included, ...newIncludes])] : []),
    ...lacking("env", env),
    ...lacking("services", services),
    ...section("run", agent && agent !== config.run.agent ? [setting("agent", agent)] : []),
  ].flatMap((text) => text.split("\n"));
}

const testCommands = [
  ...["npm", "pnpm", "yarn", "bun"].flatMap((manager) => [`${manager} test`, `${manager} run test`]),
  "cargo test",
  "go test",
  "pytest",
  "uv run pytest",
  "bundle exec rspec",
  "make test",
];

const gitReads = ["git status", "git diff", "git log", "git show"];

/**
 * Agents check a compound line one command at a time. Only the head of a pipeline counts: allowing the `sh` of
 * `curl … | sh` would allow everything.
 */
function commandsOf(line: string): string[] {
  const parts = line.matchAll(/(\|\||\||&&|[;\n]|^)((?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|&(?!&)|[^|&;\n'"\\])*)/gs);
  return [...parts].flatMap(([, operator, command = ""]) => (operator === "|" ? [] : command.trim()));
}

/** What an agent may run without asking: the project's own commands, the usual test runners, and git's readers. */
export function permittedCommands(lines: readonly string[]): string[] {
  // Brackets and commas delimit the agents' rules, and have no escape.
  const own = lines.flatMap(commandsOf).filter((command) => /^[^(),\n]+$/.test(command));
  return [...new Set([...own, ...testCommands, ...gitReads])];
}

// Gives each test file a home of its own, so that nothing reads or writes the real one.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

const home = realpathSync(mkdtempSync(join(tmpdir(), "coppice-home-")));
for (const name of Object.keys(process.env)) {
  if (/^(GIT_(?!SSL)|XDG_|COPPICE_(?!TEST_)|GH_|GITHUB_|ANTHROPIC_|CLAUDE|OPENAI_|CODEX_|GEMINI_|TMUX)/.test(name)) {
    delete process.env[name];
  }
}
// Extra certificates slow every start of Node, so only tests that reach a registry ask for them.
process.env.COPPICE_TEST_CA_CERTS ??= process.env.NODE_EXTRA_CA_CERTS ?? "";
delete process.env.NODE_EXTRA_CA_CERTS;
Object.assign(process.env, { HOME: home, GIT_CONFIG_NOSYSTEM: "1", NO_COLOR: "1" });
writeFileSync(
  join(home, ".gitconfig"),
  `[user]
name = Test
email = test@example.invalid
[init]
defaultBranch = main
[protocol "file"]
allow = always
[gc]
auto = 0
`,
);

afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));

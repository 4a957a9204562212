// Gives each test file a home of its own, so that nothing reads or writes the real one.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";

const home = realpathSync(mkdtempSync(join(tmpdir(), "coppice-home-")));
for (const name of Object.keys(process.env)) {
  if (
    /^(CI$|GIT_(?!SSL)|XDG_|COPPICE_(?!TEST_)|GH_|GITHUB_|GLAB_|GITLAB_|ANTHROPIC_|CLAUDE|OPENAI_|CODEX_|GEMINI_|TMUX)/.test(
      name,
    )
  ) {
    delete process.env[name];
  }
}
// Extra certificates slow every start of Node, so only tests that reach a registry ask for them.
process.env.COPPICE_TEST_CA_CERTS ??= process.env.NODE_EXTRA_CA_CERTS ?? "";
delete process.env.NODE_EXTRA_CA_CERTS;
// COPPICE_TEST_NODE names another Node for the built command, whether a test starts it directly or finds it on PATH.
if (process.env.COPPICE_TEST_NODE) {
  process.execPath = process.env.COPPICE_TEST_NODE;
  process.env.PATH = `${dirname(process.execPath)}:${process.env.PATH}`;
}
// COPPICE_TEST_WITHOUT_PROC sends the command and the library to `ps` and `lsof`, as on macOS.
if (process.env.COPPICE_TEST_WITHOUT_PROC) {
  const preload = join(import.meta.dirname, "without-proc.cjs");
  createRequire(import.meta.url)(preload);
  process.env.NODE_OPTIONS = `--require ${JSON.stringify(preload)}`;
  process.env.PATH = `${join(import.meta.dirname, "macos")}:${process.env.PATH}`;
}
Object.assign(process.env, { HOME: home, TMUX_TMPDIR: home, GIT_CONFIG_NOSYSTEM: "1", NO_COLOR: "1" });
// Any test with a remote's URL may start the real gh and glab, which would otherwise report to their makers.
Object.assign(process.env, { GH_TELEMETRY: "0", GLAB_SEND_TELEMETRY: "false", GLAB_CHECK_UPDATE: "false" });
writeFileSync(
  join(home, ".gitconfig"),
  `[user]
name = Test
email = test@example.invalid
[init]
defaultBranch = main
defaultRefFormat = ${process.env.COPPICE_TEST_REF_FORMAT ?? "files"}
[protocol "file"]
allow = always
[gc]
auto = 0
`,
);

afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));

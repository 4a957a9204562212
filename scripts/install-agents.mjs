// Installs the real agent CLIs for `npm run test:agents`, each once, outside the repository.
// Usage: node scripts/install-agents.mjs [name...]
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const pinned = {
  claude: ["@anthropic-ai/claude-code", "2.1.358"],
  codex: ["@openai/codex", "0.177.3"],
  gemini: ["@google/gemini-cli", "0.72.0"],
  opencode: ["opencode-ai", "1.19.5"],
  copilot: ["@github/copilot", "1.0.102"],
  qwen: ["@qwen-code/qwen-code", "0.15.10"],
};

/** Returns the directory to put on PATH. */
export function installAgent(name) {
  if (!Object.hasOwn(pinned, name)) throw new Error(`No agent "${name}". Choose from: ${Object.keys(pinned)}`);
  const [packageName, version] = pinned[name];
  const cache = resolve(process.env.COPPICE_TEST_AGENTS_DIR || join(tmpdir(), "coppice-agents"));
  const home = join(cache, `${name}-${version}`);
  const bin = join(home, "node_modules", ".bin");
  if (existsSync(join(bin, name))) return bin;

  mkdirSync(cache, { recursive: true });
  // An install that is killed or raced must never look complete.
  const draft = mkdtempSync(`${home}.draft-`);
  const certificates = process.env.NODE_EXTRA_CA_CERTS || process.env.COPPICE_TEST_CA_CERTS || undefined;
  try {
    execFileSync("npm", ["install", "--prefix", draft, "--no-audit", "--no-fund", `${packageName}@${version}`], {
      cwd: draft,
      env: { ...process.env, NODE_EXTRA_CA_CERTS: certificates },
      stdio: ["ignore", 2, 2],
    });
    if (!existsSync(join(bin, name))) {
      rmSync(home, { recursive: true, force: true });
      renameSync(draft, home);
    }
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return bin;
}

if (process.argv[1] && realpathSync(process.argv[1]) === import.meta.filename) {
  const names = process.argv.slice(2);
  for (const name of names.length > 0 ? names : Object.keys(pinned)) console.log(installAgent(name));
}

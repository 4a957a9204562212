// The real agent CLIs, each pointed at a mock model, with a dummy key, no telemetry and no update check.
import { join } from "node:path";
import { installAgent } from "../../scripts/install-agents.mjs";
import { tempDir, write } from "./sandbox.js";

const KEY = "dummy-key";

/** `model` is one that the CLI knows. `write` and `shell` are replies that call its tools. */
export const realAgents = {
  claude: {
    model: "claude-sonnet-4-5",
    write: (file_path, content) => ({ tool: "Write", input: { file_path, content } }),
    shell: (command) => ({ tool: "Bash", input: { command } }),
    configure: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
    }),
  },
  codex: {
    model: "mock-model",
    write: (path, content) => ({ tool: "exec_command", input: { cmd: `printf %s '${content}' > '${path}'` } }),
    shell: (cmd) => ({ tool: "exec_command", input: { cmd, login: false } }),
    configure(url, home) {
      write(
        join(home, ".codex/config.toml"),
        `model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
# Its sandbox would otherwise let it write anywhere in /tmp, where the test's repository is.
sandbox_workspace_write.exclude_slash_tmp = true
features = { plugins = false, apps = false }
model_providers.mock = { name = "Mock", base_url = "${url}/v1", wire_api = "responses", env_key = "MOCK_API_KEY" }
`,
      );
      return { MOCK_API_KEY: KEY };
    },
  },
  gemini: {
    model: "gemini-2.5-pro",
    write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
    shell: (command) => ({ tool: "run_shell_command", input: { command } }),
    configure(url, home) {
      const settings = {
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        security: { auth: { selectedType: "gemini-api-key" } },
      };
      write(join(home, ".gemini/settings.json"), JSON.stringify(settings));
      return { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY };
    },
  },
  opencode: {
    model: "anthropic/claude-sonnet-4-5",
    write: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
    shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
    configure(url, home) {
      const provider = { anthropic: { options: { baseURL: `${url}/v1`, apiKey: KEY } } };
      const settings = { autoupdate: false, share: "disabled", enabled_providers: ["anthropic"], provider };
      write(join(home, ".config/opencode/opencode.json"), JSON.stringify(settings));
      return {
        OPENCODE_DISABLE_AUTOUPDATE: "1",
        OPENCODE_DISABLE_MODELS_FETCH: "1",
        OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
        OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
        // It installs its plugin library on start.
        npm_config_offline: "true",
      };
    },
  },
  copilot: {
    model: "claude-sonnet-4-5",
    write: (path, file_text) => ({ tool: "create", input: { path, file_text } }),
    shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
    configure: (url) => ({
      COPILOT_PROVIDER_TYPE: "anthropic",
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_PROVIDER_MAX_PROMPT_TOKENS: "1000000",
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
    }),
  },
  qwen: {
    model: "claude-sonnet-4-5",
    write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
    shell: (command) => ({ tool: "run_shell_command", input: { command, is_background: false } }),
    configure(url, home) {
      const settings = {
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        memory: { enableManagedAutoMemory: false },
        security: { auth: { selectedType: "anthropic" } },
      };
      write(join(home, ".qwen/settings.json"), JSON.stringify(settings));
      return { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY };
    },
  },
};

/** The variables that put the real CLI first on `path`, with a new home, and aim it at `url`. Installs it if needed. */
export function realAgentEnv(name: keyof typeof realAgents, url: string, path = process.env.PATH) {
  const home = tempDir();
  return {
    ...realAgents[name].configure(url, home),
    HOME: home,
    TMPDIR: tempDir(),
    GIT_CONFIG_GLOBAL: join(process.env.HOME, ".gitconfig"),
    PATH: `${installAgent(name)}:${path}`,
  };
}

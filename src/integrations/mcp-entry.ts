export const mcpClients = ["claude", "codex", "gemini", "cursor", "opencode"] as const;

export type McpClient = (typeof mcpClients)[number];

/** How one agent is told of `coppice mcp`. */
export interface McpEntry {
  client: McpClient;
  /** The agent's name, to show. */
  title: string;
  /** The agent's settings file: relative to the project, or under `~`. */
  file: string;
  /** What to merge into that file. It has several lines. */
  text: string;
  /** A command that does the same, where the agent has one. */
  command?: string;
}

const json = (value: object): string => JSON.stringify(value, null, 2);

const mcpServersJson = (): string => json({ mcpServers: { coppice: { command: "coppice", args: ["mcp"] } } });

/** Codex gives a server little more than `HOME` and `PATH`, unless its settings name the other variables. */
const PASSED_VARIABLES = [
  // Reaching the remote.
  "SSH_AUTH_SOCK SSH_ASKPASS GIT_ASKPASS GIT_SSH GIT_SSH_COMMAND",
  // Git's config, and who makes and signs a commit.
  "GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM GIT_CONFIG_NOSYSTEM GNUPGHOME",
  "GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_COMMITTER_NAME GIT_COMMITTER_EMAIL",
  // The login and settings of gh.
  "GH_TOKEN GITHUB_TOKEN GH_ENTERPRISE_TOKEN GITHUB_ENTERPRISE_TOKEN",
  "GH_HOST GH_REPO GH_CONFIG_DIR",
  // The same of glab.
  "GITLAB_TOKEN GITLAB_ACCESS_TOKEN GITLAB_HOST GITLAB_URI GITLAB_API_HOST GLAB_CONFIG_DIR",
  // The desktop's keyring, where gh and git's credential helpers keep a login.
  "DBUS_SESSION_BUS_ADDRESS XDG_RUNTIME_DIR",
  // Where git, gh and coppice keep their files.
  "XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME",
  // A company's proxy and certificates.
  "HTTPS_PROXY HTTP_PROXY ALL_PROXY NO_PROXY",
  "https_proxy http_proxy all_proxy no_proxy",
  "GIT_SSL_CAINFO SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS",
];

const codexToml = (): string =>
  [
    "[mcp_servers.coppice]",
    'command = "coppice"',
    'args = ["mcp"]',
    // Codex gives a tool one minute by default, which an install or a run outlasts.
    "tool_timeout_sec = 3600",
    "env_vars = [",
    ...PASSED_VARIABLES.map((names) => `  "${names.replaceAll(" ", '", "')}",`),
    "]",
  ].join("\n");

export function mcpEntry(client: McpClient): McpEntry {
  switch (client) {
    case "claude":
      return {
        client,
        title: "Claude Code",
        file: ".mcp.json",
        text: mcpServersJson(),
        command: "claude mcp add --scope project coppice -- coppice mcp",
      };
    case "codex":
      return {
        client,
        title: "Codex",
        file: "~/.codex/config.toml",
        text: codexToml(),
      };
    case "gemini":
      return {
        client,
        title: "Gemini CLI",
        file: ".gemini/settings.json",
        text: mcpServersJson(),
        command: "gemini mcp add coppice coppice mcp",
      };
    case "cursor":
      return { client, title: "Cursor", file: ".cursor/mcp.json", text: mcpServersJson() };
    case "opencode":
      return {
        client,
        title: "opencode",
        file: "opencode.json",
        text: json({ mcp: { coppice: { type: "local", command: ["coppice", "mcp"] } } }),
      };
  }
}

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

const usual = (): string => json({ mcpServers: { coppice: { command: "coppice", args: ["mcp"] } } });

export function mcpEntry(client: McpClient): McpEntry {
  switch (client) {
    case "claude":
      return {
        client,
        title: "Claude Code",
        file: ".mcp.json",
        text: usual(),
        command: "claude mcp add --scope project coppice -- coppice mcp",
      };
    case "codex":
      return {
        client,
        title: "Codex",
        file: "~/.codex/config.toml",
        // Codex gives a tool one minute by default, which an install or a run outlasts.
        text: '[mcp_servers.coppice]\ncommand = "coppice"\nargs = ["mcp"]\ntool_timeout_sec = 3600',
      };
    case "gemini":
      return {
        client,
        title: "Gemini CLI",
        file: ".gemini/settings.json",
        text: usual(),
        command: "gemini mcp add coppice coppice mcp",
      };
    case "cursor":
      return { client, title: "Cursor", file: ".cursor/mcp.json", text: usual() };
    case "opencode":
      return {
        client,
        title: "opencode",
        file: "opencode.json",
        text: json({ mcp: { coppice: { type: "local", command: ["coppice", "mcp"] } } }),
      };
  }
}

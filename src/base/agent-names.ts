const names = ["claude", "codex", "gemini", "opencode", "cursor", "copilot", "qwen", "droid", "aider"] as const;

export type AgentName = (typeof names)[number];

/** The agents that have an adapter. */
export const agentNames: readonly string[] = names;

import { type Command, Option } from "commander";
import { type InitResult, init, type McpClient, mcpClients, mcpEntry, writeAgentRule } from "../../index.js";
import { type Line, say, sayJson, styled, tell } from "../output.js";
import type { Session } from "../invocation.js";

function configLines({ path, action, detected }: InitResult): Line[] {
  if (action === "unchanged") return [`${path} exists, and was left as it is.`];
  const { base, include, setup, setupSource, verify } = detected;
  const found = { base, include: include.join(", "), setup: setupSource ? `from ${setupSource}` : setup, verify };
  return [
    `Wrote ${path}.`,
    ...Object.entries(found).map(([key, value]): Line => [styled("dim", `  ${key.padEnd(9)}`), value || "none found"]),
  ];
}

const RULE = {
  created: "Wrote the rule to",
  added: "Added the rule to",
  updated: "Updated the rule in",
  unchanged: "The rule is already in",
};

export function addInit(program: Command, session: Session): void {
  program
    .command("init")
    .summary("write a config from what is detected, or tell an agent about coppice")
    .description(
      "Write a commented .coppice.toml from what is detected. It never overwrites one, and coppice works without one. With a flag, it does only what the flag says.",
    )
    .option("--agents-md", "put the rule for agents in AGENTS.md, or update it there")
    .addOption(new Option("--mcp <client>", "print the settings that give an agent the MCP server").choices(mcpClients))
    .action(async ({ agentsMd, mcp: client }: { agentsMd?: boolean; mcp?: McpClient }) => {
      if (!agentsMd && !client) return session.result(await init(session.options), configLines);
      const rule = agentsMd ? await writeAgentRule(session.options) : undefined;
      const mcp = client && mcpEntry(client);
      if (session.json) return sayJson({ rule, mcp });
      const ruleLines = rule ? [`${RULE[rule.action]} ${rule.path}.`] : [];
      if (!mcp) return say(ruleLines);
      // Stdout holds the settings alone, so that they can be redirected.
      tell(...ruleLines, `For ${mcp.title}, merge this into ${mcp.file}:`);
      say(mcp.text.split("\n"));
      if (mcp.command) tell(`Or run: ${mcp.command}`);
    });
}

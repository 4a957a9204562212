import { type Command, Option } from "commander";
import type { McpClient } from "../../integrations/mcp-entry.js";
import { mcpClients, mcpEntry } from "../../integrations/mcp-entry.js";
import type { Invocation } from "../invocation.js";
import { pasteable, printJson, printToStderr, printToStdout } from "../output.js";
import { initLines } from "../views/init.js";

const RULE = {
  created: "Wrote the rule to",
  added: "Added the rule to",
  updated: "Updated the rule in",
  unchanged: "The rule is already in",
};

export function addInit(program: Command, invocation: Invocation): void {
  program
    .command("init")
    .summary("write a config from what is detected, or tell an agent about coppice")
    .description(
      "Write a commented .coppice.toml from what is detected, with ports, dev servers and the setup of worktrunk, workmux, wtp or gtr. It never overwrites one, and coppice works without one. With a flag, it does only what the flag says.",
    )
    .option("--agents-md", "put the rule for agents in AGENTS.md, or update it there")
    .addOption(new Option("--mcp <client>", "print the settings that give an agent the MCP server").choices(mcpClients))
    .action(async ({ agentsMd, mcp: client }: { agentsMd?: boolean; mcp?: McpClient }) => {
      const { init } = await import("../../commands/init/init.js");
      if (!agentsMd && !client) return invocation.result(await init(invocation.options), initLines);
      const { writeAgentRule } = await import("../../integrations/agents-file.js");
      const rule = agentsMd ? await writeAgentRule(invocation.options) : undefined;
      const mcp = client && mcpEntry(client);
      if (invocation.json) return printJson({ rule, mcp });
      const ruleLines = rule ? [`${RULE[rule.action]} ${rule.path}.`] : [];
      if (!mcp) return printToStdout(ruleLines);
      // Stdout holds the settings alone, so that they can be redirected.
      printToStderr(...ruleLines, `For ${mcp.title}, merge this into ${mcp.file}:`);
      printToStdout(mcp.text.split("\n"));
      if (mcp.command) printToStderr(pasteable(`Or run: ${mcp.command}`));
    });
}

import { join } from "node:path";
import { editCommand } from "../base/command-line.js";
import { CoppiceError } from "../base/errors.js";
import type { CommonOptions } from "../base/events.js";
import { readBytes, realPath, statOf, writeAtomically } from "../base/files.js";
import { withProject } from "../repo/project.js";
import { agentRule } from "./rule.js";

export interface AgentRuleResult {
  path: string;
  action: "created" | "added" | "updated" | "unchanged";
}

const BEGIN = "<!-- coppice:begin -->";
const END = "<!-- coppice:end -->";

/** Where a marker stands on a line of its own, after any byte order mark. */
function markerOffsets(marker: string, text: string): number[] {
  return [...text.matchAll(new RegExp(`(?<=^(?:\xef\xbb\xbf)?[ \t]*)${marker}(?=[ \t]*$)`, "gim"))].map(
    ({ index }) => index,
  );
}

function withRule(text: string, path: string): { text: string; action: AgentRuleResult["action"] } {
  const newline = /\r?\n/.exec(text)?.[0] ?? "\n";
  const block = `${BEGIN}\n${agentRule}${END}`.replaceAll("\n", newline);
  const [begins, ends] = [markerOffsets(BEGIN, text), markerOffsets(END, text)];
  if (begins.length + ends.length === 0) {
    const gap = text === "" || /\n\r?\n$/.test(text) ? "" : newline.repeat(text.endsWith("\n") ? 1 : 2);
    return { text: text + gap + block + newline, action: "added" };
  }
  const [begin = Infinity, end = -1] = [begins[0], ends[0]];
  if (begins.length > 1 || ends.length > 1 || end < begin) {
    const line = text.slice(0, Math.min(...begins, ...ends)).split("\n").length;
    throw new CoppiceError(
      "usage",
      `${path} does not have exactly one ${BEGIN} followed by one ${END}.`,
      `Delete the markers and the rule between them, then run it again: ${editCommand(path, line)}`,
    );
  }
  const updated = text.slice(0, begin) + block + text.slice(end + END.length);
  return { text: updated, action: updated === text ? "unchanged" : "updated" };
}

/** Puts the rule between markers in the main checkout's AGENTS.md. Every other byte of the file stays. */
export function writeAgentRule(options: CommonOptions = {}): Promise<AgentRuleResult> {
  return withProject(options, async ({ mainCheckout }) => {
    const path = join(mainCheckout, "AGENTS.md");
    // AGENTS.md is often a link to CLAUDE.md, and must stay one.
    const file = realPath(path);
    const before = readBytes(file);
    // The rule is ASCII, and latin1 carries any other byte through unchanged.
    const { text, action } = withRule(before?.toString("latin1") ?? "", path);
    if (action !== "unchanged") writeAtomically(file, Buffer.from(text, "latin1"), statOf(file)?.mode ?? 0o644);
    return { path, action: before ? action : "created" };
  });
}

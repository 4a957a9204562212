import { shellWord } from "../../base/text.js";
import { describeResolution, type Resolution } from "../../commands/resolve/options.js";
import { type Line, pasteable, styled } from "../output.js";

export function resolutionLines(resolution: Resolution | null | undefined, indent = ""): Line[] {
  if (!resolution) return [];
  return [
    indent + describeResolution(resolution),
    styled("dim", indent + pasteable(`See what it did: cat ${shellWord(resolution.log)}`)),
  ];
}

import type { Line } from "../../cli/output.js";
import { pasteable, styled } from "../../cli/output.js";

export function problemLines(kind: "error" | "warning", { message, hint }: { message: string; hint?: string }): Line[] {
  const [first = "", ...more] = message.split("\n");
  const label = styled(kind === "error" ? "red" : "yellow", `${kind}: `);
  return [[label, first], ...more, ...(hint ? [`  ${pasteable(hint)}`] : [])];
}

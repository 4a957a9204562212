import type { Command } from "commander";
import { type DoctorResult, doctor, formatBytes, formatDuration, type Problem, plural } from "../../index.js";
import { type Line, type Style, styled } from "../output.js";
import type { Session } from "../invocation.js";

const LABELS: Record<Problem["state"], [string, Style]> = {
  fixable: ["fixable", "yellow"],
  fixed: ["fixed", "green"],
  failed: ["not fixed", "red"],
  manual: ["problem", "yellow"],
};

function verdict({ problems, healthy }: DoctorResult): string {
  const fixable = problems.filter(({ state }) => state === "fixable").length;
  if (fixable > 0)
    return `${plural(problems.length, "problem")}. To repair ${fixable === problems.length ? "that" : `${fixable} of them`}: coppice doctor --fix`;
  return healthy
    ? "All is well."
    : `${plural(problems.filter(({ state }) => state !== "fixed").length, "problem")} left for you.`;
}

function doctorLines(result: DoctorResult): Line[] {
  const { problems, worktrees, store, pins, spares } = result;
  return [
    ...problems.flatMap(({ state, message, remedy }): Line[] => [
      [styled(LABELS[state][1], LABELS[state][0].padEnd(10)), message],
      styled("dim", " ".repeat(10) + remedy),
    ]),
    `Worktrees: ${worktrees}`,
    `Saved store: ${formatBytes(store.bytes)} of ${formatBytes(store.limit)} in ${plural(store.entries, "entry", "entries")}, and ${plural(pins, "pinned commit")}`,
    `Spare dependencies: ${spares.length > 0 ? formatBytes(spares.reduce((sum, { bytes }) => sum + bytes, 0)) : "none"}`,
    ...spares.map(
      ({ label, bytes, createdAt }) =>
        `  ${label}, ${formatBytes(bytes)}, ${formatDuration(Date.now() - createdAt)} old`,
    ),
    styled("bold", verdict(result)),
  ];
}

export function addDoctor(program: Command, session: Session): void {
  program
    .command("doctor")
    .summary("explain whatever is off, and repair it")
    .description("Explain whatever is off, and show the space that coppice holds. Exits with 1 only if a repair fails.")
    .argument("[path...]", "where worktrees were moved to by hand, if coppice cannot find them")
    .option("--fix", "repair what can be repaired without losing anything")
    .action(async (paths: string[], { fix }: { fix?: boolean }) => {
      const result = await doctor({ ...session.options, paths, fix });
      session.result(result, doctorLines);
      if (result.problems.some(({ state }) => state === "failed")) process.exitCode = 1;
    });
}

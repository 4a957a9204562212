import type { Command } from "commander";
import { coppiceCommand } from "../../base/command-line.js";
import { plural } from "../../base/text.js";
import { formatBytes, formatDuration } from "../../base/units.js";
import type { DoctorResult, Problem } from "../../commands/doctor/doctor.js";
import type { Invocation } from "../invocation.js";
import { type Line, pasteable, type Style, styled } from "../output.js";

const LABELS: Record<Problem["state"], [string, Style]> = {
  fixable: ["fixable", "yellow"],
  fixed: ["fixed", "green"],
  failed: ["not fixed", "red"],
  manual: ["problem", "yellow"],
};

function summaryLine({ problems, healthy }: DoctorResult, paths: readonly string[]): string {
  const fixable = problems.filter(({ state }) => state === "fixable").length;
  if (fixable > 0)
    return `${plural(problems.length, "problem")}. To repair ${fixable === problems.length ? "that" : `${fixable} of them`}: ${pasteable(coppiceCommand(["doctor", "--fix", ...paths]))}`;
  return healthy
    ? "All is well."
    : `${plural(problems.filter(({ state }) => state !== "fixed").length, "problem")} left for you.`;
}

function spareLines(title: string, spares: DoctorResult["spares"]): Line[] {
  return [
    `${title}: ${spares.length > 0 ? formatBytes(spares.reduce((sum, { bytes }) => sum + bytes, 0)) : "none"}`,
    ...spares.map(
      ({ label, bytes, createdAt }) =>
        `  ${label}, ${formatBytes(bytes)}, ${formatDuration(Date.now() - createdAt)} old`,
    ),
  ];
}

function doctorLines(result: DoctorResult, paths: readonly string[]): Line[] {
  const { problems, worktrees, store, pins, spares, spareCheckouts } = result;
  return [
    ...problems.flatMap(({ state, message, remedy }): Line[] => [
      [styled(LABELS[state][1], LABELS[state][0].padEnd(10)), message],
      styled("dim", " ".repeat(10) + pasteable(remedy)),
    ]),
    `Worktrees: ${worktrees}`,
    `Saved store: ${formatBytes(store.bytes)} of ${formatBytes(store.limit)} in ${plural(store.entries, "entry", "entries")}, and ${plural(pins, "pinned commit")}`,
    ...spareLines("Spare dependencies", spares),
    ...(spareCheckouts.length > 0 ? spareLines("Spare checkouts", spareCheckouts) : []),
    styled("bold", summaryLine(result, paths)),
  ];
}

export function addDoctor(program: Command, invocation: Invocation): void {
  program
    .command("doctor")
    .summary("explain whatever is off, and repair it")
    .description("Explain whatever is off, and show the space that coppice holds. Exits with 1 only if a repair fails.")
    .argument("[path...]", "where worktrees were moved to by hand, if coppice cannot find them")
    .option("--fix", "repair what can be repaired without losing anything")
    .action(async (paths: string[], { fix }: { fix?: boolean }) => {
      const { doctor } = await import("../../commands/doctor/doctor.js");
      const result = await doctor({ ...invocation.options, paths, fix });
      invocation.result(result, () => doctorLines(result, paths));
      if (result.problems.some(({ state }) => state === "failed")) process.exitCode = 1;
    });
}

import { coppiceCommand } from "../../base/command-line.js";
import { plural, printableCode, shellWord } from "../../base/text.js";
import { formatDollars } from "../../base/units.js";
import type { ComparedAttempt, CompareResult } from "../../commands/review/compare.js";
import type { DiffResult } from "../../commands/review/diff.js";
import type { DiffFile } from "../../commands/review/files.js";
import { type Line, pasteable, render, type Span, type Style, styled } from "../output.js";
import { stateCell } from "./agents.js";
import { type Cell, type Column, keptApart, linesCell, table } from "./table.js";

export const WHY_OMITTED: Readonly<Record<NonNullable<DiffFile["omitted"]>, string>> = {
  binary: "binary",
  "too-large": "too large",
  unreadable: "unreadable",
  repository: "a repository",
};

const LINE_STYLES: Readonly<Record<string, Style>> = { "+": "green", "-": "red", "@": "cyan" };

/** A patch in git's colours, with the control characters of its files spelled out. */
export function patchForTerminal(patch: Uint8Array): string {
  let inHeader = false;
  const lines = Buffer.from(patch).toString().split(/\r?\n/);
  const shown = lines.map((line) => {
    inHeader = line.startsWith("diff --git ") || (inHeader && !line.startsWith("@@"));
    const style = inHeader ? "bold" : LINE_STYLES[line.charAt(0)];
    // `render` would turn tabs into spaces, and so lose the indentation.
    const parts = printableCode(line).split("\t");
    return parts.map((part) => (style && part ? render(styled(style, part), process.stdout) : part)).join("\t");
  });
  return shown.join("\n");
}

const pathOf = ({ path, oldPath }: DiffFile): string => (oldPath === null ? path : `${oldPath} → ${path}`);

export function statLines({ files, added, deleted }: DiffResult, room: number): Line[] {
  if (files.length === 0) return [];
  const columns: Column<DiffFile>[] = [
    {
      title: "FILE",
      rank: 0,
      minWidth: 30,
      cell: (file) => [pathOf(file)],
      shorten: (file, width) => [`…${pathOf(file).slice(1 - width)}`],
    },
    { title: "CHANGE", rank: 2, cell: ({ status }) => [status] },
    {
      title: "LINES",
      rank: 1,
      cell: (file) => (file.omitted ? [styled("dim", WHY_OMITTED[file.omitted])] : linesCell(file)),
    },
    { title: "", rank: 3, cell: ({ uncommitted }) => (uncommitted ? [styled("yellow", "uncommitted")] : []) },
  ];
  return [...table(columns, files, room), "", styled("dim", `${plural(files.length, "file")}, +${added} -${deleted}`)];
}

function verifyCell({ verify, problem }: ComparedAttempt): Cell {
  if (problem) return [styled("yellow", "unknown")];
  return verify ? [verify.passed ? styled("green", "passed") : styled("red", "failed")] : [];
}

function notesOn({ branch, verify, problem }: ComparedAttempt): Span[][] {
  if (problem) return [[styled("yellow", "? "), `${branch}: ${problem}`]];
  return verify?.log ? [[styled("red", "✗ "), `${branch}: cat ${shellWord(verify.log)}`]] : [];
}

/** How to read and to land an attempt. */
function nextSteps({ branch, path, uncommitted }: ComparedAttempt, verifyFlag: string | undefined): string[] {
  const start = path === null ? `${coppiceCommand(["start", branch])} && ` : "";
  const finish = coppiceCommand(["finish", branch], {
    "--merge": true,
    "--commit": Boolean(uncommitted),
    "--discard-others": true,
    "--verify": verifyFlag,
  });
  return [`Read one: ${start}${coppiceCommand(["diff", branch])}`, `Take one: ${finish}`];
}

/** `verifyFlag` is the command that the user gave in place of the config's, or false for `--no-verify`. */
export function compareLines({ attempts, verify }: CompareResult, room: number, verifyFlag?: string | false): Line[] {
  const branches = attempts.map(({ branch }) => branch);
  const columns: Column<ComparedAttempt>[] = [
    {
      title: "ATTEMPT",
      rank: 0,
      minWidth: 16,
      cell: ({ branch }) => [styled("bold", branch)],
      shorten: ({ branch }, width) => [styled("bold", keptApart(branch, branches, width))],
    },
    { title: "AGENT", rank: 1, cell: ({ agent }) => [agent?.name ?? ""] },
    { title: "STATE", rank: 5, cell: ({ agent }) => (agent ? stateCell(agent) : []) },
    { title: "FILES", rank: 6, alignRight: true, cell: ({ size }) => [size ? String(size.files) : ""] },
    { title: "LINES", rank: 3, cell: ({ size }) => (size ? linesCell(size) : []) },
    { title: "VERIFY", rank: 2, cell: verifyCell },
    {
      title: "COST",
      rank: 4,
      alignRight: true,
      cell: ({ costUsd }) => (costUsd === null ? [] : [formatDollars(costUsd)]),
    },
    { title: "", rank: 7, cell: ({ uncommitted }) => (uncommitted ? [styled("yellow", "uncommitted")] : []) },
  ];
  const example = attempts.find((attempt) => attempt.verify?.passed) ?? attempts.find(({ size }) => size?.files);
  const next = example && nextSteps(example, verifyFlag || undefined);
  return [
    ...table(columns, attempts, room),
    "",
    ...attempts.flatMap(notesOn),
    ...(verify || verifyFlag === false
      ? []
      : [styled("dim", "Nothing was verified. Set verify in the config, or give --verify.")]),
    ...(next || ["None has any work yet."]).map((line) => styled("dim", pasteable(line))),
  ];
}

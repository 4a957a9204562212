import { basename } from "node:path";
import { type OptionSyntax, readArguments } from "./arguments.js";
import { UNKNOWN } from "./words.js";

/** What a program goes on to run: a command, after any `NAME=value` words, or a script with its parameters. */
export type InnerCommand =
  { words: string[]; directory?: string | undefined } | { script: string; parameters: string[] };

interface Wrapper extends OptionSyntax {
  /** How many operands of its own come before the command. */
  skip?: number;
  /** The options that name a directory to run in. */
  directory?: string[];
}

const WRAPPERS = new Map<string, Wrapper>([
  ...["builtin", "busybox", "caffeinate", "command", "nocorrect", "noglob", "nohup", "setsid"].map(
    (name): [string, Wrapper] => [name, {}],
  ),
  ["doas", { short: "uC" }],
  ["env", { short: "uCSP", long: ["--unset", "--chdir", "--split-string"], directory: ["-C", "--chdir"] }],
  ["exec", { short: "a" }],
  ["flock", { short: "wE", long: ["--timeout", "--wait", "--conflict-exit-code"], skip: 1 }],
  ["ionice", { short: "cn", long: ["--class", "--classdata"] }],
  ["nice", { short: "n", long: ["--adjustment"] }],
  ["stdbuf", { short: "ioe", long: ["--input", "--output", "--error"] }],
  ["sudo", { short: "CDghpRrTtUu", long: ["--user", "--group", "--chdir", "--prompt"], directory: ["-D", "--chdir"] }],
  ["time", { short: "fo", long: ["--format", "--output"] }],
  ["timeout", { short: "ks", long: ["--kill-after", "--signal"], skip: 1 }],
  ["gtimeout", { short: "ks", long: ["--kill-after", "--signal"], skip: 1 }],
]);

function runByWrapper(name: string, args: readonly string[], wrapper: Wrapper): InnerCommand[] {
  const { operands, values, has } = readArguments(args, { ...wrapper, stopAtOperand: true });
  if (name === "command" && has("-v", "-V")) return [];
  const split = name === "env" ? values("-S", "--split-string").flatMap((line) => line.trim().split(/\s+/)) : [];
  const words = [...split, ...operands.slice(wrapper.skip ?? 0)];
  if (name === "flock" && words[0] === "-c") words.unshift("sh");
  return [{ words, directory: values(...(wrapper.directory ?? [])).at(-1) }];
}

function runByShell(args: readonly string[], input: string): InnerCommand[] {
  const { operands, has } = readArguments(
    args.map((arg) => (/^\+[oO]$/.test(arg) ? "-o" : arg)),
    { short: "oO", long: ["--rcfile", "--init-file"], stopAtOperand: true },
  );
  if (has("-n")) return [];
  if (has("-c")) return [{ script: operands[0] ?? "", parameters: operands.slice(1) }];
  return has("-s") || operands.length === 0 ? [{ script: input, parameters: ["sh", ...operands] }] : [];
}

function runByXargs(args: readonly string[], input: string): InnerCommand[] {
  const { operands, values, has } = readArguments(args, {
    short: "adEIJjLnPRSs",
    long: ["--arg-file", "--delimiter", "--max-args", "--max-chars", "--max-procs", "--jobs"],
    stopAtOperand: true,
  });
  const items = input.split(/[\s\0]+/).filter(Boolean);
  if (!has("-I", "-J", "-i", "--replace")) return [{ words: [...operands, ...items] }];
  const mark = values("-I", "-J", "--replace").at(-1) || "{}";
  return items.map((item) => ({ words: operands.map((word) => word.split(mark).join(item)) }));
}

/**
 * The commands of `find -exec`. Unless a test picks among the files, `{}` is taken to stand for the starting points.
 */
function runByFind(args: readonly string[]): InnerCommand[] {
  const roots = args.slice(
    0,
    args.findIndex((arg) => /^[-(!]/.test(arg)),
  );
  return args.flatMap((arg, at) => {
    if (arg !== "-exec" && arg !== "-execdir") return [];
    const tests = args.slice(roots.length, at).join(" ");
    const found = tests.replace(/-(m..depth \d+|type d|depth|mtime \S+)/g, "").trim() === "" ? roots : [UNKNOWN];
    const end = args.findIndex((word, index) => index > at && (word === ";" || word === "+"));
    return found.map((path) => ({ words: args.slice(at + 1, end).map((word) => word.split("{}").join(path)) }));
  });
}

/** What a command runs in its turn, given what is on its stdin. */
export function innerCommands([program = "", ...args]: readonly string[], input: string): InnerCommand[] {
  const name = basename(program);
  const wrapper = WRAPPERS.get(name);
  if (wrapper) return runByWrapper(name, args, wrapper);
  if (/^(ba|da|k|z|a|fi)?sh$/.test(name)) return runByShell(args, input);
  if (name === "xargs" || name === "parallel") return runByXargs(args, input);
  if (name === "find") return runByFind(args);
  if (name === "watch")
    return [{ script: readArguments(args, { short: "n", stopAtOperand: true }).operands.join(" "), parameters: [] }];
  if (name === "coppice" && args.includes("exec") && args.includes("--"))
    return [{ words: args.slice(args.indexOf("--") + 1), directory: UNKNOWN }];
  return [];
}

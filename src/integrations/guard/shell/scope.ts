import { basename, resolve } from "node:path";
import type { SyntaxNode } from "unbash";
import { readArguments } from "./arguments.js";
import { isKnown, pathFrom, UNKNOWN } from "./words.js";

const FILTERS = ["awk", "cut", "grep", "head", "sed", "sort", "tail", "uniq"];

/** The state of one shell, as far as reading its script can tell. */
export class Scope {
  /** Holds `UNKNOWN` after a `cd` that could not be followed. */
  cwd: string;
  functions: Map<string, { body: SyntaxNode; source: string }> = new Map();
  /** `$0` and those after it. */
  parameters: readonly string[] = [];
  #variables = new Map<string, readonly string[]>();
  #pushed: string[] = [];
  readonly #environment: NodeJS.ProcessEnv;

  constructor(cwd: string, environment: NodeJS.ProcessEnv) {
    this.cwd = cwd;
    this.#environment = environment;
  }

  /** A subshell, whose changes stay its own. */
  fork(): Scope {
    const child = new Scope(this.cwd, this.#environment);
    child.functions = new Map(this.functions);
    child.parameters = this.parameters;
    child.#variables = new Map(this.#variables);
    child.#pushed = [...this.#pushed];
    return child;
  }

  get(name: string): readonly string[] | undefined {
    if (name === "PWD") return [this.cwd];
    if (name === "@" || name === "*") return this.parameters.slice(1);
    const value = /^\d+$/.test(name) ? this.parameters[Number(name)] : this.#environment[name];
    return this.#variables.get(name) ?? (typeof value === "string" ? [value] : undefined);
  }

  set(name: string, values: readonly string[]): void {
    this.#variables.set(name, values);
  }

  enter(directory: string): void {
    this.set("OLDPWD", [this.cwd]);
    const path = pathFrom(this.cwd, directory);
    this.cwd = isKnown(path) ? resolve(path) : path;
  }

  /** Follows a builtin that changes the directory or a variable. */
  follow([name, ...args]: readonly string[], input: string): void {
    const one = (variable: string): string => this.get(variable)?.[0] ?? UNKNOWN;
    const operands = args.filter((arg) => !/^-./.test(arg));
    if (name === "pushd") this.#pushed.push(this.cwd);
    if (name === "cd" || name === "pushd")
      this.enter(operands[0] === "-" ? one("OLDPWD") : (operands[0] ?? one("HOME")));
    else if (name === "popd") this.enter(this.#pushed.pop() ?? UNKNOWN);
    else if (name === "unset") for (const variable of operands) this.set(variable, [""]);
    else if (name === "shift") this.parameters = this.parameters.toSpliced(1, Number(operands[0] ?? 1));
    else if (name === "read") {
      for (const variable of operands) this.set(variable, operands.length === 1 ? input.trim().split("\n") : [UNKNOWN]);
    }
  }

  /** What a command prints, for the few whose output follows from their arguments. */
  outputOf([program = "", ...args]: readonly string[], input: string): string {
    const name = basename(program);
    if (name === "pwd") return this.cwd;
    if (name === "echo") return args.slice(args.findIndex((arg) => !/^-[neE]+$/.test(arg))).join(" ");
    if (name === "printf") return printfOutput(args);
    const { operands, has } = readArguments(args);
    if (name === "cat" && operands.length === 0) return input;
    // A filter may drop any line, so its output is unknown. One word that ends in `UNKNOWN` passes as it is, since its
    // known start still shows what kind of thing the lines name.
    if (FILTERS.includes(name) && /^\S*\ue000$/.test(input)) return input;
    if (name === "realpath") return operands.map((path) => pathFrom(this.cwd, path)).join("\n");
    return name === "ls" && has("-d") ? operands.join("\n") : UNKNOWN;
  }
}

function printfOutput([format = "", ...values]: readonly string[]): string {
  const template = format.replace(/\\[n0]/g, "\n");
  const slots = template.match(/%[sb]/g)?.length ?? 0;
  const rounds = slots === 0 ? 1 : Math.max(1, Math.ceil(values.length / slots));
  let next = 0;
  return Array.from({ length: rounds }, () => template.replace(/%[sb]/g, () => values[next++] ?? "")).join("");
}

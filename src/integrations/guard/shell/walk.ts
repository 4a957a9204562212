import { type Assignment, type Command, forEachChild, parse, type Redirection, type SyntaxNode } from "unbash";
import type { Scope } from "./scope.js";
import { expandToFields, expandToText, type ShellState, UNKNOWN } from "./words.js";
import { type InnerCommand, innerCommands } from "./wrappers.js";

/** One program that a script would start. */
export interface ProgramCall {
  words: readonly string[];
  /** The simple command as it was written. */
  segment: string;
  input: string;
  scope: Scope;
}

/** Is told of each program call. It may return what the call prints, or the commands that the call runs in its turn. */
export type Observer = (call: ProgramCall) => { output?: string | undefined; runs?: InnerCommand[] } | undefined;

/**
 * The script that the walk is in, with its shell's state and stdin. `depth` counts the functions and scripts around it.
 */
interface WalkState {
  source: string;
  scope: Scope;
  input: string;
  depth: number;
}

const MAX_DEPTH = 12;
const TIME_LIMIT_MS = 1000;

/** Reads a shell script as the shell would run it, taking every branch, and runs nothing. Each step returns its output. */
export class ShellWalk {
  readonly #observe: Observer;
  readonly #deadline = Date.now() + TIME_LIMIT_MS;
  /** The output of the substitutions met so far. */
  readonly #outputs = new WeakMap<SyntaxNode, string>();

  constructor(observe: Observer) {
    this.#observe = observe;
  }

  /** A script that does not parse is passed over. */
  script(source: string, scope: Scope, input: string = UNKNOWN, depth = 0): string {
    const script = parse(source);
    return script.errors?.length ? UNKNOWN : this.#node(script, { source, scope, input, depth });
  }

  #shellState({ scope }: WalkState): ShellState {
    return {
      cwd: scope.cwd,
      variable: (name) => scope.get(name),
      output: (script) => (script && this.#outputs.get(script)) ?? UNKNOWN,
    };
  }

  #children(node: SyntaxNode, state: WalkState): string {
    const outputs: string[] = [];
    forEachChild(node, (child) => void outputs.push(this.#node(child, state)));
    return outputs.filter(Boolean).join("\n");
  }

  #node(node: SyntaxNode, state: WalkState): string {
    if (state.depth > MAX_DEPTH || Date.now() > this.#deadline) return UNKNOWN;
    const inSubshell = (): WalkState => ({ ...state, scope: state.scope.fork() });
    switch (node.type) {
      case "Command":
        return this.#command(node, state);
      case "Subshell":
        return this.#children(node, inSubshell());
      case "Statement":
        return this.#children(node, node.background ? inSubshell() : state);
      case "Pipeline":
        if (node.commands.length === 1) return this.#children(node, state);
        return node.commands.reduce((input, stage) => this.#node(stage, { ...inSubshell(), input }), state.input);
      case "Redirected":
        for (const redirect of node.redirects) this.#node(redirect, state);
        return this.#node(node.command, { ...state, input: this.#input(node.redirects, state) });
      case "CommandExpansion":
      case "ProcessSubstitution": {
        const { script } = node;
        if (script)
          this.#outputs.set(script, this.#node(script, { ...inSubshell(), source: script.source ?? state.source }));
        return "";
      }
      case "Function":
        state.scope.functions.set(node.name.value, { body: node.body, source: state.source });
        return "";
      case "For":
      case "Select": {
        for (const word of node.wordlist ?? []) this.#node(word, state);
        const values = node.wordlist?.flatMap((word) => expandToFields(word, this.#shellState(state)));
        const rounds = (values ?? state.scope.get("@") ?? []).map((value) => {
          state.scope.set(node.name.value, [value]);
          return this.#node(node.body, state);
        });
        return rounds.join("\n");
      }
      default:
        return this.#children(node, state);
    }
  }

  #input(redirects: readonly Redirection[], state: WalkState): string {
    const from = redirects.findLast(({ operator }) => operator.startsWith("<"));
    if (!from) return state.input;
    const text = from.type === "HereDoc" ? from.body : from.type === "HereString" ? from.target : undefined;
    return text ? expandToText(text, this.#shellState(state)) : UNKNOWN;
  }

  #assign({ name, value, append }: Assignment, state: WalkState): void {
    const shell = this.#shellState(state);
    const before = append ? (state.scope.get(name) ?? []) : [];
    if (value.type === "Word") state.scope.set(name, [before.join("") + expandToText(value, shell)]);
    else state.scope.set(name, [...before, ...value.elements.flatMap((word) => expandToFields(word, shell))]);
  }

  #command(node: Command, state: WalkState): string {
    // The command's substitutions run before it does.
    this.#children(node, state);
    const shell = this.#shellState(state);
    const words = [...(node.name ? [node.name] : []), ...node.args].flatMap((word) =>
      word.type === "Word" ? expandToFields(word, shell) : [],
    );
    const own = node.prefix.filter((item) => item.type === "Assignment");
    const here = own.length > 0 && node.name ? { ...state, scope: state.scope.fork() } : state;
    for (const item of [...own, ...node.args]) if (item.type === "Assignment") this.#assign(item, here);
    const segment = state.source.slice(node.pos, node.end);
    return node.name ? this.#call(words, segment, { ...here, input: this.#input(node.redirects, state) }) : "";
  }

  #call(words: readonly string[], segment: string, state: WalkState): string {
    const { scope, input } = state;
    const [name = "", ...args] = words;
    const depth = state.depth + 1;
    const defined = scope.functions.get(name);
    if (defined) {
      const { parameters } = scope;
      scope.parameters = [name, ...args];
      // A function that wraps the program of its own name, or calls itself, is followed once.
      scope.functions.delete(name);
      const output = this.#node(defined.body, { source: defined.source, scope, input, depth });
      scope.functions.set(name, defined);
      scope.parameters = parameters;
      return output;
    }
    if (name === "eval") return this.script(args.join(" "), scope, input, depth);
    if (name === "trap") return this.script(args.find((arg) => arg !== "--") ?? "", scope.fork(), input, depth);
    scope.follow(name === "builtin" || name === "command" ? args : words, input);
    const { output, runs = innerCommands(words, input) } = this.#observe({ words, segment, input, scope }) ?? {};
    for (const inner of runs) this.#inner(inner, segment, { ...state, scope: scope.fork(), depth });
    return output ?? scope.outputOf(words, input);
  }

  #inner(inner: InnerCommand, segment: string, state: WalkState): void {
    const { scope, input, depth } = state;
    if (depth > MAX_DEPTH || Date.now() > this.#deadline) return;
    if ("script" in inner) {
      scope.parameters = inner.parameters;
      return void this.script(inner.script, scope, input, depth);
    }
    if (inner.directory) scope.enter(inner.directory);
    const start = inner.words.findIndex((word) => !/^\w+=/.test(word));
    if (start < 0) return;
    for (const word of inner.words.slice(0, start))
      scope.set(word.slice(0, word.indexOf("=")), [word.slice(word.indexOf("=") + 1)]);
    this.#call(inner.words.slice(start), segment, state);
  }
}

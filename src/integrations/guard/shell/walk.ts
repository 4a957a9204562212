import { type Assignment, type Command, forEachChild, parse, type Redirection, type SyntaxNode } from "unbash";
import type { Scope } from "./scope.js";
import { fieldsOf, type Surroundings, textOf, UNKNOWN } from "./words.js";
import { type Inner, innerCommands } from "./wrappers.js";

/** One program that a script would start. */
export interface Call {
  words: readonly string[];
  /** The simple command as it was written. */
  segment: string;
  input: string;
  scope: Scope;
}

/** Told of each call. It may know what the call prints, or what it runs in its turn. */
export type Observer = (call: Call) => { output?: string | undefined; runs?: Inner[] } | undefined;

/** Where in a script the walk is. */
interface Place {
  source: string;
  scope: Scope;
  input: string;
  depth: number;
}

const DEEPEST = 12;
const PATIENCE_MS = 1000;

/** Reads a shell script as the shell would run it, taking every branch, and runs nothing. Each step returns its output. */
export class ShellWalk {
  readonly #observe: Observer;
  readonly #deadline = Date.now() + PATIENCE_MS;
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

  #surroundings({ scope }: Place): Surroundings {
    return {
      cwd: scope.cwd,
      variable: (name) => scope.get(name),
      output: (script) => (script && this.#outputs.get(script)) ?? UNKNOWN,
    };
  }

  #children(node: SyntaxNode, place: Place): string {
    const outputs: string[] = [];
    forEachChild(node, (child) => void outputs.push(this.#node(child, place)));
    return outputs.filter(Boolean).join("\n");
  }

  #node(node: SyntaxNode, place: Place): string {
    if (place.depth > DEEPEST || Date.now() > this.#deadline) return UNKNOWN;
    const apart = (): Place => ({ ...place, scope: place.scope.fork() });
    switch (node.type) {
      case "Command":
        return this.#command(node, place);
      case "Subshell":
        return this.#children(node, apart());
      case "Statement":
        return this.#children(node, node.background ? apart() : place);
      case "Pipeline":
        if (node.commands.length === 1) return this.#children(node, place);
        return node.commands.reduce((input, stage) => this.#node(stage, { ...apart(), input }), place.input);
      case "Redirected":
        for (const redirect of node.redirects) this.#node(redirect, place);
        return this.#node(node.command, { ...place, input: this.#input(node.redirects, place) });
      case "CommandExpansion":
      case "ProcessSubstitution": {
        const { script } = node;
        if (script)
          this.#outputs.set(script, this.#node(script, { ...apart(), source: script.source ?? place.source }));
        return "";
      }
      case "Function":
        place.scope.functions.set(node.name.value, { body: node.body, source: place.source });
        return "";
      case "For":
      case "Select": {
        for (const word of node.wordlist ?? []) this.#node(word, place);
        const values = node.wordlist?.flatMap((word) => fieldsOf(word, this.#surroundings(place)));
        const rounds = (values ?? place.scope.get("@") ?? []).map((value) => {
          place.scope.set(node.name.value, [value]);
          return this.#node(node.body, place);
        });
        return rounds.join("\n");
      }
      default:
        return this.#children(node, place);
    }
  }

  #input(redirects: readonly Redirection[], place: Place): string {
    const from = redirects.findLast(({ operator }) => operator.startsWith("<"));
    if (!from) return place.input;
    const text = from.type === "HereDoc" ? from.body : from.type === "HereString" ? from.target : undefined;
    return text ? textOf(text, this.#surroundings(place)) : UNKNOWN;
  }

  #assign({ name, value, append }: Assignment, place: Place): void {
    const shell = this.#surroundings(place);
    const before = append ? (place.scope.get(name) ?? []) : [];
    if (value.type === "Word") place.scope.set(name, [before.join("") + textOf(value, shell)]);
    else place.scope.set(name, [...before, ...value.elements.flatMap((word) => fieldsOf(word, shell))]);
  }

  #command(node: Command, place: Place): string {
    // Its substitutions run first.
    this.#children(node, place);
    const shell = this.#surroundings(place);
    const words = [...(node.name ? [node.name] : []), ...node.args].flatMap((word) =>
      word.type === "Word" ? fieldsOf(word, shell) : [],
    );
    const own = node.prefix.filter((item) => item.type === "Assignment");
    const here = own.length > 0 && node.name ? { ...place, scope: place.scope.fork() } : place;
    for (const item of [...own, ...node.args]) if (item.type === "Assignment") this.#assign(item, here);
    const segment = place.source.slice(node.pos, node.end);
    return node.name ? this.#call(words, segment, { ...here, input: this.#input(node.redirects, place) }) : "";
  }

  #call(words: readonly string[], segment: string, place: Place): string {
    const { scope, input } = place;
    const [name = "", ...args] = words;
    const depth = place.depth + 1;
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
    for (const inner of runs) this.#inner(inner, segment, { ...place, scope: scope.fork(), depth });
    return output ?? scope.outputOf(words, input);
  }

  #inner(inner: Inner, segment: string, place: Place): void {
    const { scope, input, depth } = place;
    if (depth > DEEPEST || Date.now() > this.#deadline) return;
    if ("script" in inner) {
      scope.parameters = inner.parameters;
      return void this.script(inner.script, scope, input, depth);
    }
    if (inner.directory) scope.enter(inner.directory);
    const start = inner.words.findIndex((word) => !/^\w+=/.test(word));
    if (start < 0) return;
    for (const word of inner.words.slice(0, start))
      scope.set(word.slice(0, word.indexOf("=")), [word.slice(word.indexOf("=") + 1)]);
    this.#call(inner.words.slice(start), segment, place);
  }
}

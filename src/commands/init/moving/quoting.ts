// Puts variables into another tool's command so that their values stay text. What that takes depends on the quotes
// around each place, so the command is parsed.

import { type Command, forEachChild, type HereDoc, parse, type SyntaxNode } from "unbash";
import { shellWord } from "../../../base/text.js";
import { CannotCarry } from "./tool-setup.js";

export interface Value {
  /** Shell code that gives the value between double quotes. */
  expansion: string;
  /** It has only letters, digits and `_`, so it cannot be taken for code. */
  plain?: boolean;
}

interface Edit {
  pos: number;
  end: number;
  text: string;
}

/** Stands in a command for the value of this index. To a shell it is an ordinary word. */
export const markerFor = (index: number): string => `__coppice_${index}__`;
const MARKERS = /__coppice_(\d+)__/g;

const SHELL = /(^|\/)(ba|z|da)?sh$/;
/** Programs that run their arguments, and those that run their input or what follows a flag such as `-c`. */
const RUNS_ARGUMENTS = /^(eval|trap|ssh|tmux|osascript)$/;
const RUNS_CODE = /(^|\/)((ba|z|da|fi)?sh|node|python[\d.]*|ruby|perl|php|psql|mysql|sqlite3)$/;

function applyEdits(source: string, edits: Edit[]): string {
  const lastFirst = edits.toSorted((a, b) => b.pos - a.pos);
  return lastFirst.reduce((result, { pos, end, text }) => result.slice(0, pos) + text + result.slice(end), source);
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  // Inside backticks that hold escapes, positions count from another text.
  if (!("source" in node && node.source)) forEachChild(node, (child) => void children.push(child));
  return children;
}

function takesCode({ name, args, redirects }: Command): boolean {
  const words = [name, ...args].map((word) => word?.text ?? "");
  const hasCode = words.some((word) => /^-([a-z]*c|[epr]|-eval|-command)$/.test(word));
  const hasInput = redirects.some(({ type }) => type !== "Redirect");
  const runner = words.findIndex((word) => RUNS_CODE.test(word));
  return RUNS_ARGUMENTS.test(words[0] ?? "") || (runner >= 0 && (hasCode || hasInput));
}

/** Replaces each marker with its value, and puts quotes around each bare use of the variables in `names`. */
export function withVariables(source: string, values: readonly Value[], names: readonly string[] = []): string {
  const textOf = ({ pos, end }: SyntaxNode): string => source.slice(pos, end);
  const edit = ({ pos, end }: SyntaxNode, text: string): Edit => ({ pos, end, text });
  const fill = (text: string, quote: string, inCode: boolean): string =>
    text.replace(MARKERS, (marker, index: string) => {
      const value = values[Number(index)];
      if (inCode && !value?.plain) throw new CannotCarry("a branch's name or a path in it would be run as code");
      return value ? `${quote}${value.expansion}${[...quote].reverse().join("")}` : marker;
    });

  /** The script of `sh -c '...'` inherits the variables, so it can expand them itself. */
  function innerScript({ name, args: [flag, script] }: Command): Edit | undefined {
    if (!SHELL.test(name?.value ?? "") || !/^-[a-z]*c$/.test(flag?.text ?? "") || script?.type !== "Word") return;
    const isLiteral = /^'[^']*'$|^"[^"$`\\]*"$/.test(script.text);
    if (isLiteral && script.text.match(MARKERS)) return edit(script, shellWord(withVariables(script.value, values)));
    return undefined;
  }

  /** A here-document with a quoted delimiter expands nothing, so it loses the quotes and its text gains escapes. */
  function unquote({ delimiter, body }: HereDoc, inCode: boolean): Edit[] {
    if (!delimiter || !/^\w+$/.test(delimiter.value) || !textOf(body).match(MARKERS)) return [];
    const escaped = textOf(body).replace(/[\\$`]/g, "\\$&");
    return [edit(delimiter, delimiter.value), edit(body, fill(escaped, "", inCode))];
  }

  function editsOf(node: SyntaxNode, quoted: boolean, inCode: boolean): Edit[] {
    const children = childrenOf(node);
    switch (node.type) {
      case "Command": {
        const inner = innerScript(node);
        const others = children.filter(({ pos }) => pos !== inner?.pos);
        const runsCode = inCode || (!inner && takesCode(node));
        return [...(inner ? [inner] : []), ...others.flatMap((child) => editsOf(child, false, runsCode))];
      }
      case "Script":
        return children.flatMap((child) => editsOf(child, false, inCode));
      case "HereDoc":
        return node.delimiter?.quoted ? unquote(node, inCode) : editsOf(node.body, true, inCode);
      case "SingleQuoted":
        return [edit(node, fill(textOf(node), `'"`, inCode).replace(/^''(?=.)|(?<=")''$/g, ""))];
      case "SimpleExpansion":
      case "ParameterExpansion":
        if (!quoted && names.includes(node.text.replace(/^\$\{?|\}$/g, ""))) return [edit(node, `"${node.text}"`)];
        break;
      case "ArithmeticWord":
        return [edit(node, fill(textOf(node), "", true))];
      case "Word":
      case "Literal":
      case "HereDocBody":
        if (children.length === 0) return [edit(node, fill(textOf(node), quoted ? "" : '"', inCode))];
    }
    return children.flatMap((child) => editsOf(child, quoted || node.type === "DoubleQuoted", inCode));
  }

  const script = parse(source);
  const [error] = script.errors ?? [];
  if (error) throw new CannotCarry(`a shell cannot read it: ${error.message}`);
  const result = applyEdits(source, editsOf(script, false, false));
  if (result.replace(/(^|\s)#.*/g, "").match(MARKERS)) throw new CannotCarry("a variable in it cannot be quoted there");
  return result;
}

// Turns worktrunk's `{{ variable | filter }}` into shell code over coppice's variables.

// biome-ignore-all lint/suspicious/noTemplateCurlyInString: These strings are shell code.
import { firstFree } from "../../../base/text.js";
import { PORT_PLACEHOLDERS } from "../ports.js";
import { markerFor, type Value, withVariables } from "./quoting.js";
import { CannotCarry } from "./tool-setup.js";

const ROOT = "${COPPICE_ROOT}";
const WORKTREE = "${COPPICE_WORKTREE}";

/** Each expansion, and the names that worktrunk has or once had for it. */
const VARIABLES: readonly [string, string[]][] = [
  ["${COPPICE_BRANCH}", ["branch"]],
  [WORKTREE, ["worktree_path", "worktree"]],
  ["${PWD}", ["cwd"]],
  ["${COPPICE_WORKTREE##*/}", ["worktree_name"]],
  [ROOT, ["repo_path", "repo_root", "primary_worktree_path", "main_worktree_path", "base_worktree_path"]],
  ["${COPPICE_ROOT##*/}", ["repo", "main_worktree"]],
  ["${COPPICE_BASE}", ["base", "target", "default_branch"]],
  ["$(git rev-parse HEAD)", ["commit"]],
  ["$(git rev-parse --short HEAD)", ["short_commit"]],
];

const FILTERS: ReadonlyMap<string, (expansion: string) => string> = new Map([
  ["sanitize", (expansion: string) => `$(printf %s "${expansion}" | tr / -)`],
  ["lower", (expansion: string) => `$(printf %s "${expansion}" | tr A-Z a-z)`],
  ["basename", (expansion: string) => `$(basename "${expansion}")`],
  ["dirname", (expansion: string) => `$(dirname "${expansion}")`],
]);

/** Translates the commands of one file, in which the same expression must always give the same port. */
export class Templates {
  /** The entries of `[env]` that the translated commands rely on. */
  readonly env: Record<string, string> = {};
  private readonly portNames = new Map<string, string>();

  constructor(private readonly defaultBranch: string | undefined) {}

  /** The name is not `PORT`, which a server would take up even where the port was meant for a database. */
  private port(hashed: string): Value {
    const key = hashed.replace(/[\s()]/g, "").replaceAll('"', "'");
    let name = this.portNames.get(key);
    if (!name) {
      const placeholder = PORT_PLACEHOLDERS[this.portNames.size];
      if (!placeholder) throw new CannotCarry("a worktree has only ten ports");
      const label = /'[^'a-z]*([a-z][a-z\d]*)/i.exec(key.replace(/'\W*'/g, ""))?.[1];
      name = firstFree(label ? `WT_${label.toUpperCase()}_PORT` : "WT_PORT", (taken) =>
        Object.hasOwn(this.env, taken.replace("-", "_")),
      ).replace("-", "_");
      this.portNames.set(key, name);
      this.env[name] = placeholder;
    }
    return { expansion: `\${${name}}`, plain: true };
  }

  private variable(name: string): string | undefined {
    const branch = /^worktree_path_of_branch\( *['"]?(.*?)['"]? *\)$/.exec(name)?.[1];
    if (branch && (branch === "default_branch" || branch === this.defaultBranch)) return ROOT;
    return VARIABLES.find(([, names]) => names.includes(name))?.[0];
  }

  private value(expression: string): Value {
    const [subject = "", ...filters] = expression.split("|").map((part) => part.trim());
    const last = filters.at(-1);
    if (last === "hash_port") return this.port(expression);
    if (/^(branch|worktree_name)$/.test(subject) && (last === "sanitize_db" || last === "sanitize_hash")) {
      this.env.WT_NAME = "wt_{name}";
      return { expansion: "${WT_NAME}", plain: true };
    }
    let expansion = this.variable(subject);
    for (const filter of filters) expansion = expansion && FILTERS.get(filter)?.(expansion);
    if (!expansion) throw new CannotCarry(`coppice has nothing for {{ ${expression.trim()} }}`);
    return { expansion };
  }

  translate(template: string): string {
    if (template.includes("{%")) throw new CannotCarry("coppice has no {% %} blocks: write it with the shell's if");
    const values: Value[] = [];
    const marked = template
      .replace(/\{#.*?#\}/gs, "")
      .replace(/\{\{-?(.*?)-?\}\}/gs, (_, expression: string) => markerFor(values.push(this.value(expression)) - 1));
    return withVariables(marked, values);
  }
}

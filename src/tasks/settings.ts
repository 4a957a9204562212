// The keys by which a task sets its own agent, model, timeout, verify and files.
//
// Earlier releases passed over these keys, and files use the same words for other things: `agent: backend`, or a list
// of manual checks under `verify`. A value that cannot be meant for coppice is still passed over with a warning. One
// that is meant for it and wrong is refused, since the task would otherwise run without what its author asked for.

import { posix } from "node:path";
import { agentNames } from "../base/agent-names.js";
import { nearest } from "../base/suggest.js";
import type { Task } from "../base/task.js";
import { parseDuration } from "../base/units.js";
import { isOutside, textOf, textsOf } from "./fields.js";
import { errorAt, quoted, type SourceFile } from "./source.js";
import type { YamlField, YamlValue } from "./yaml-document.js";

type Settings = Pick<Task, "agent" | "model" | "timeoutMs" | "verify" | "files">;

/** Warns that a field is passed over, and why. */
type Ignore = (field: YamlField, why: string) => undefined;

const isNested = ({ kind }: YamlValue): boolean => kind === "list" || kind === "map";

/** A capital and three plain words begin a sentence, and no command. */
const SENTENCE = /^\p{Lu}\p{Ll}+( \p{Ll}+){2}([ ,.]|$)/u;

function agentOf(source: SourceFile, field: YamlField, ignore: Ignore): string | undefined {
  const name = textOf(source, field)?.trim().toLowerCase();
  if (!name || agentNames.includes(name)) return name || undefined;
  // "coder" is one letter from an agent, but it is a common name for a role.
  const meant = name === "coder" ? undefined : nearest(name, agentNames);
  if (meant) throw errorAt(source, field.offset, `there is no agent ${quoted(name)}. Did you mean "${meant}"?`);
  return ignore(field, `${quoted(name)} is none of ${agentNames.join(", ")}`);
}

function modelOf(source: SourceFile, field: YamlField): string | undefined {
  return textOf(source, field, "a model's name", /^\s*([^\s-].{0,200})?\s*$/)?.trim() || undefined;
}

function timeoutOf(source: SourceFile, field: YamlField, ignore: Ignore): number | undefined {
  const text = textOf(source, field)?.trim();
  if (!text) return undefined;
  const ms = parseDuration(text);
  if (ms !== undefined) return ms;
  if (/^\d+(\.\d+)?$/.test(text)) return ignore(field, `it needs a unit, as in ${text}s or ${text}m`);
  const cause = `"${field.key}" must be a duration with its unit, such as 90s, 15m or 2h, or 0, not ${quoted(text)}.`;
  throw errorAt(source, field.offset, cause);
}

function verifyOf(source: SourceFile, field: YamlField, ignore: Ignore): string | undefined {
  const command = textOf(source, field);
  if (!command?.trim()) return undefined;
  return SENTENCE.test(command) ? ignore(field, `${quoted(command)} reads as a sentence, not a command`) : command;
}

function filesOf(source: SourceFile, field: YamlField, ignore: Ignore): string[] | undefined {
  const { key, offset, value } = field;
  if ((value.kind === "list" ? value.items : [value]).some(isNested)) return ignore(field, "it is no list of globs");
  const globs = textsOf(source, field, "a list of globs").map((written) => {
    const glob = posix.normalize(written);
    if (isOutside(glob)) {
      const fix = 'Write it from the top of the repository, as in "src/**".';
      throw errorAt(source, offset, `${quoted(written)} in "${key}" is outside the repository. ${fix}`);
    }
    if (glob.startsWith("!")) {
      throw errorAt(source, offset, `"${key}" cannot leave out ${quoted(written)}. List only what may change.`);
    }
    return glob === "." || glob === "./" ? "**" : glob.replace(/\/$/, "/**");
  });
  return globs.length > 0 ? globs : undefined;
}

export function settingsOf(source: SourceFile, fields: Map<string, YamlField>, ignore: Ignore): Settings {
  const read = <T>(key: string, of: (source: SourceFile, field: YamlField, ignore: Ignore) => T): T | undefined => {
    const field = fields.get(key);
    if (field && key !== "files" && isNested(field.value)) return ignore(field, "it is a list or a mapping, not text");
    return field && of(source, field, ignore);
  };
  const agent = read("agent", agentOf);
  const model = read("model", modelOf);
  // Files for ralphy choose the agent with `model: claude`. No agent has a model of that name.
  const namesAgent = agent === undefined && agentNames.includes(model ?? "");
  return {
    agent: namesAgent ? model : (agent ?? (model?.startsWith("opencode/") ? "opencode" : undefined)),
    model: namesAgent ? undefined : model,
    timeoutMs: read("timeout", timeoutOf),
    verify: read("verify", verifyOf),
    files: read("files", filesOf),
  };
}

// Reads another tool's file, and refuses a broken one with its cause.

import { parse as parseToml, TomlError } from "smol-toml";
import { parse as parseYaml } from "yaml";
import * as z from "zod/mini";
import { messageOf } from "../../../base/errors.js";
import { readText } from "../../../base/files.js";
import { brokenFile } from "../../../repo/config/broken-file.js";

/** The text with LF line ends, since a shell takes a carriage return for part of a word. */
export function readToolText(path: string): string | undefined {
  const content = readText(path);
  if (content?.includes("\0")) throw brokenFile(path, "the file must be UTF-8 text, not UTF-16 or binary.");
  return content?.replace(/\r\n?/g, "\n");
}

/** These tools take a YAML key with no value for an absent one, and `true` or `3000` for text. */
function asToolsRead(_key: unknown, value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => item !== undefined);
  return typeof value === "object" ? (value ?? undefined) : String(value);
}

function parseDocument(path: string, content: string): unknown {
  try {
    if (path.endsWith(".toml")) return parseToml(content);
    return parseYaml(content, asToolsRead, { merge: true, logLevel: "error" }) ?? {};
  } catch (error) {
    const cause = (messageOf(error).split("\n")[0] ?? "").replace(/:$/, ".");
    throw brokenFile(path, cause, error instanceof TomlError ? error.line : undefined);
  }
}

export const text: z.ZodMiniString<string> = z.string("text");
export const texts: z.ZodMiniArray<typeof text> = z.array(text, "a list");
export const TABLE = "a table of keys and values";

/** A TOML or YAML file that has the given shape, or undefined if there is none. */
export function readToolFile<T>(path: string, schema: z.ZodMiniType<T>): T | undefined {
  const content = readToolText(path);
  if (content === undefined) return undefined;
  const result = schema.safeParse(parseDocument(path, content));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw brokenFile(path, `${issue?.path.length ? `"${issue.path.join(".")}"` : "the file"} must be ${issue?.message}.`);
}

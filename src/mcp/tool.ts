import { existsSync } from "node:fs";
import type { CallToolResult, McpServer, ServerContext, ToolAnnotations } from "@modelcontextprotocol/server";
import * as z from "zod";
import { toCoppiceError } from "../base/errors.js";
import type { CommonOptions, CoppiceEvent } from "../base/events.js";
import { hintIn, messageIn, withHintsIn } from "../base/hint-directory.js";
import { printable } from "../base/text.js";
import type { DefaultDirectory } from "./default-directory.js";

interface Definition<Input extends z.ZodRawShape, Output extends z.ZodRawShape> {
  name: string;
  title: string;
  description: string;
  annotations: Required<Pick<ToolAnnotations, "readOnlyHint" | "destructiveHint" | "idempotentHint" | "openWorldHint">>;
  input: Input;
  output: Output;
  call(options: z.output<z.ZodObject<Input>> & CommonOptions): Promise<z.input<z.ZodObject<Output>>>;
  /** Whether the command would exit with 1 on this result. */
  failed?(result: z.input<z.ZodObject<Output>>): boolean;
}

/** The annotations of a tool that changes nothing and uses no network. */
export const READ_ONLY = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
} as const;

export type McpTool = (server: McpServer, defaultDirectory: DefaultDirectory) => void;

/** Clients give up on a call that is silent for long, and an install or an agent often is. */
const HEARTBEAT_MS = 15_000;

const directory = z.string().optional().describe("Any directory of the repository. Default: where the server started");
const warnings = z.array(z.string()).describe("What went wrong, or was repaired, on the way");

function progressText(event: CoppiceEvent): string | undefined {
  if (event.type === "count") return `${event.label} ${event.done}/${event.total}`;
  if (event.type === "task") return `${event.task.id}: ${event.task.status}`;
  if (event.type === "activity") return `${event.id}: ${event.text}`;
  return "message" in event ? event.message : undefined;
}

/** Sends progress, if the client asked for it. */
function progressSender({ mcpReq }: ServerContext): (message: string) => void {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  return (message) => {
    if (progressToken === undefined || mcpReq.signal.aborted) return;
    const params = { progressToken, progress: ++progress, message: printable(message) };
    // A client that has gone must not stop a change half-way.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}

const asText = (value: object): CallToolResult["content"] => [{ type: "text", text: JSON.stringify(value) }];

type Warning = { message: string; hint?: string | undefined };

/** A result or an error, with the call's warnings. If the call named a `directory`, every hint is made to run there. */
function withWarnings(result: object, warned: readonly Warning[], directory: string | undefined): object {
  const line = ({ message, hint }: Warning): string => (hint ? `${message} ${hint}` : message);
  if (directory === undefined) return { ...result, warnings: warned.map(line) };
  // The call may have removed the worktree that it named. The main checkout then takes its place.
  const place = !existsSync(directory) && "root" in result && typeof result.root === "string" ? result.root : directory;
  const warnings = warned.map(({ message, hint }) =>
    line({ message: messageIn(place, message), hint: hint && hintIn(place, hint) }),
  );
  return { ...withHintsIn(place, result), warnings };
}

/** A library call as a tool, with progress, cancellation, and errors that carry their hint. */
export function tool<Input extends z.ZodRawShape, Output extends z.ZodRawShape>(
  definition: Definition<Input, Output>,
): McpTool {
  const { name, title, description, annotations, input, output, call, failed } = definition;
  // Strict, because a misspelt `dryRun` must not become a real run.
  const inputSchema: z.ZodType<object> = z.strictObject({ ...input, directory });
  const outputSchema: z.ZodType<object> = z.object({ ...output, warnings });

  async function answer(
    args: object,
    context: ServerContext,
    defaultDirectory: DefaultDirectory,
  ): Promise<CallToolResult> {
    const given = args as z.output<z.ZodObject<Input>> & { directory?: string };
    const report = progressSender(context);
    const heartbeat = setInterval(report, HEARTBEAT_MS, "Still working");
    const warned: Warning[] = [];
    const onEvent = (event: CoppiceEvent): void => {
      if (event.type === "recovery" || event.type === "warning") warned.push(event);
      const message = progressText(event);
      if (message) report(message);
    };
    const cwd = await defaultDirectory.resolve(given.directory);
    const named = given.directory === undefined ? undefined : cwd;
    try {
      const result = await call({ ...given, cwd, signal: context.mcpReq.signal, onEvent });
      const structuredContent = { ...outputSchema.parse(withWarnings(result, warned, named)) };
      return { content: asText(structuredContent), structuredContent, isError: failed?.(result) ?? false };
    } catch (thrown) {
      const { code, message, hint } = toCoppiceError(thrown);
      return { content: asText(withWarnings({ error: { code, message, hint } }, warned, named)), isError: true };
    } finally {
      clearInterval(heartbeat);
    }
  }

  return (server, defaultDirectory) =>
    server.registerTool(name, { title, description, annotations, inputSchema, outputSchema }, (args, context) =>
      answer(args, context, defaultDirectory),
    );
}

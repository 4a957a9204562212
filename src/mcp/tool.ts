import type { CallToolResult, McpServer, ServerContext, ToolAnnotations } from "@modelcontextprotocol/server";
import * as z from "zod";
import { type CommonOptions, type CoppiceEvent, printable, toCoppiceError } from "../index.js";
import type { Workplace } from "./default-directory.js";

interface Definition<Input extends z.ZodRawShape, Output extends z.ZodRawShape> {
  name: string;
  title: string;
  description: string;
  hints: Required<Pick<ToolAnnotations, "readOnlyHint" | "destructiveHint" | "idempotentHint" | "openWorldHint">>;
  input: Input;
  output: Output;
  call(options: z.output<z.ZodObject<Input>> & CommonOptions): Promise<z.input<z.ZodObject<Output>>>;
  /** Whether the command would exit with 1 on this result. */
  failed?(result: z.input<z.ZodObject<Output>>): boolean;
}

export type Tool = (server: McpServer, workplace: Workplace) => void;

/** Clients give up on a call that is silent for long, and an install or an agent often is. */
const HEARTBEAT_MS = 15_000;

const directory = z.string().optional().describe("Any directory of the repository. Default: where the server started");
const warnings = z.array(z.string()).describe("What went wrong, or was repaired, on the way");

function messageOf(event: CoppiceEvent): string | undefined {
  if (event.type === "count") return `${event.label} ${event.done}/${event.total}`;
  if (event.type === "task") return `${event.task.id}: ${event.task.status}`;
  if (event.type === "activity") return `${event.id}: ${event.text}`;
  return "message" in event ? event.message : undefined;
}

/** Sends progress, if the client asked for it. */
function reporter({ mcpReq }: ServerContext): (message: string) => void {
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

/** A library call as a tool, with progress, cancellation, and errors that carry their hint. */
export function tool<Input extends z.ZodRawShape, Output extends z.ZodRawShape>(
  definition: Definition<Input, Output>,
): Tool {
  const { name, title, description, hints, input, output, call, failed } = definition;
  // Strict, because a misspelt `dryRun` must not become a real run.
  const inputSchema: z.ZodType<object> = z.strictObject({ ...input, directory });
  const outputSchema: z.ZodType<object> = z.object({ ...output, warnings });

  async function answer(args: object, context: ServerContext, workplace: Workplace): Promise<CallToolResult> {
    const given = args as z.output<z.ZodObject<Input>> & { directory?: string };
    const report = reporter(context);
    const heartbeat = setInterval(report, HEARTBEAT_MS, "Still working");
    const warned: string[] = [];
    const onEvent = (event: CoppiceEvent): void => {
      if (event.type === "recovery") warned.push(event.message);
      if (event.type === "warning") warned.push([event.message, event.hint].filter(Boolean).join(" "));
      const message = messageOf(event);
      if (message) report(message);
    };
    try {
      const { signal } = context.mcpReq;
      const result = await workplace.within(given.directory, (cwd) => call({ ...given, cwd, signal, onEvent }));
      const structuredContent = { ...outputSchema.parse({ ...result, warnings: warned }) };
      return { content: asText(structuredContent), structuredContent, isError: failed?.(result) ?? false };
    } catch (thrown) {
      const { code, message, hint } = toCoppiceError(thrown);
      return { content: asText({ error: { code, message, hint }, warnings: warned }), isError: true };
    } finally {
      clearInterval(heartbeat);
    }
  }

  return (server, workplace) =>
    server.registerTool(name, { title, description, annotations: hints, inputSchema, outputSchema }, (args, context) =>
      answer(args, context, workplace),
    );
}

import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { apis } from "./mock-model-apis.js";

/**
 * One answer of the model: it says something and stops, calls a tool, or fails with an HTTP status. `error` holds fields
 * of the API's error object, in place of the usual ones for that status.
 */
export type Reply =
  | { text: string }
  | { tool: string; namespace?: string; input: object }
  | { status: number; retryAfter?: number; error?: object; headers?: Record<string, string> };

export interface ModelRequest {
  api: keyof typeof apis;
  path: string;
  headers: Record<string, string>;
  body: Record<string, unknown>;
  /** The names of the tools on offer. */
  tools: string[];
  /** What each tool call so far returned, as text. */
  results: string[];
  /** Every string in the request, system prompt included. */
  text: string;
}

const strings = (value) =>
  typeof value === "string" ? [value] : value instanceof Object ? Object.values(value).flatMap(strings) : [];

/**
 * A model API on the loopback interface, until the test ends. It speaks Anthropic's, OpenAI's and Google's protocols.
 *
 * A list of replies is played in order within each conversation, and then the model says "Done."; a function picks
 * each reply from the request. `requests` records the turns of conversations. Side requests, which offer no tools
 * (a session's title, say), are answered but not recorded.
 */
export async function mockModel(
  script: Reply[] | ((request: ModelRequest) => Reply | undefined | Promise<Reply>) = [],
) {
  const requests: ModelRequest[] = [];
  const pick = Array.isArray(script) ? (request) => script[request.results.length] : script;
  const server = createServer(async (incoming, response) => {
    const body = await json(incoming).catch(() => undefined);
    const [name, api] = Object.entries(apis).find(([, { path }]) => path.test(incoming.url)) ?? [];
    if (!api || !body) return void response.writeHead(404).end();
    const request = {
      api: name,
      path: incoming.url,
      headers: incoming.headers,
      body,
      tools: api.tools(body),
      results: api.results(body).map((result) => strings(result).join("\n")),
      text: strings(body).join("\n"),
    };
    const turn = request.tools.length > 0;
    if (turn) requests.push(request);
    const reply = (turn && (await pick(request))) || { text: "Done." };
    if (reply.status) {
      const wait = reply.retryAfter === undefined ? {} : { "retry-after": reply.retryAfter };
      response.writeHead(reply.status, { "content-type": "application/json", ...wait, ...reply.headers });
      const usual = api.error(reply.status);
      return void response.end(JSON.stringify({ ...usual, error: { ...usual.error, ...reply.error } }));
    }
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of api.events(reply, `call_${requests.length}`, body)) {
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

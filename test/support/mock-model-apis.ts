// The wire formats of the model APIs, as far as the agent CLIs need them.

/** What every reply reports having used. */
export const TOKENS = { input: 100, output: 20 };

const reasons = { 401: "Invalid API key", 429: "Rate limit exceeded" };
const reason = (status) => reasons[status] ?? "The request was refused";

const anthropic = {
  path: /\/v1\/messages(\?|$)/,
  tools: ({ tools = [] }) => tools.map(({ name }) => name),
  results: ({ messages }) =>
    messages
      .flatMap(({ content }) => content)
      .filter(({ type }) => type === "tool_result")
      .map(({ content }) => content),
  error: (status) => ({
    type: "error",
    error: {
      type: { 401: "authentication_error", 429: "rate_limit_error" }[status] ?? "invalid_request_error",
      message: reason(status),
    },
  }),
  events: ({ text, tool, input }, id, { model }) => [
    {
      type: "message_start",
      message: {
        id: `msg_${id}`,
        type: "message",
        role: "assistant",
        model,
        content: [],
        usage: { input_tokens: TOKENS.input, output_tokens: 0 },
      },
    },
    {
      type: "content_block_start",
      index: 0,
      content_block: tool ? { type: "tool_use", id, name: tool, input: {} } : { type: "text", text: "" },
    },
    {
      type: "content_block_delta",
      index: 0,
      delta: tool ? { type: "input_json_delta", partial_json: JSON.stringify(input) } : { type: "text_delta", text },
    },
    { type: "content_block_stop", index: 0 },
    {
      type: "message_delta",
      delta: { stop_reason: tool ? "tool_use" : "end_turn" },
      usage: { output_tokens: TOKENS.output },
    },
    { type: "message_stop" },
  ],
};

const openai = {
  path: /\/responses$/,
  tools: ({ tools = [] }) => tools.map(({ name, type }) => name ?? type),
  results: ({ input }) => input.filter(({ type }) => type === "function_call_output").map(({ output }) => output),
  error: (status) => ({
    error: { message: reason(status), code: { 401: "invalid_api_key", 429: "rate_limit_exceeded" }[status] },
  }),
  events: ({ text, tool, namespace, input }, id) => [
    { type: "response.created", response: { id } },
    {
      type: "response.output_item.done",
      item: tool
        ? { type: "function_call", call_id: id, name: tool, namespace, arguments: JSON.stringify(input) }
        : { type: "message", id, role: "assistant", content: [{ type: "output_text", text }] },
    },
    {
      type: "response.completed",
      response: {
        id,
        usage: { input_tokens: TOKENS.input, output_tokens: TOKENS.output, total_tokens: TOKENS.input + TOKENS.output },
      },
    },
  ],
};

const google = {
  path: /:streamGenerateContent/,
  tools: ({ tools = [] }) =>
    tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
  results: ({ contents }) =>
    contents.flatMap(({ parts }) => parts).flatMap((part) => part.functionResponse?.response ?? []),
  error: (code) => ({
    error: {
      code,
      message: reason(code),
      status: { 401: "UNAUTHENTICATED", 429: "RESOURCE_EXHAUSTED" }[code] ?? "INVALID_ARGUMENT",
    },
  }),
  events: ({ text, tool, input }) => [
    {
      candidates: [
        {
          content: { role: "model", parts: [tool ? { functionCall: { name: tool, args: input } } : { text }] },
          finishReason: "STOP",
        },
      ],
      usageMetadata: {
        promptTokenCount: TOKENS.input,
        candidatesTokenCount: TOKENS.output,
        totalTokenCount: TOKENS.input + TOKENS.output,
      },
    },
  ],
};

export const apis = { anthropic, openai, google };

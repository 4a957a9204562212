const MOST_BYTES = 2 ** 20;
const TIMEOUT_MS = 1000;

export type HookInput = Record<string, unknown>;

function parsed(chunks: readonly Buffer[]): HookInput | undefined {
  try {
    const value: unknown = JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
    return value instanceof Object && !Array.isArray(value) ? (value as HookInput) : undefined;
  } catch {
    return undefined;
  }
}

/** The JSON object on stdin, as soon as it is whole. Undefined for input that is anything else, too large or too slow. */
export function readHookInput(): Promise<HookInput | undefined> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    const settle = (input?: HookInput): void => {
      clearTimeout(timer);
      process.stdin.destroy();
      resolve(input);
    };
    const timer = setTimeout(() => setImmediate(settle), TIMEOUT_MS);
    process.stdin
      .on("data", (chunk: Buffer) => {
        bytes += chunk.length;
        // The excess is read and dropped, so that the agent's write does not fail.
        if (bytes > MOST_BYTES) return;
        chunks.push(chunk);
        const input = parsed(chunks);
        if (input) settle(input);
      })
      .on("end", settle)
      .on("error", () => settle());
  });
}

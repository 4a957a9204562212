import { createServer } from "node:net";

function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer().once("error", () => resolve(false));
    server.listen({ port, host: "127.0.0.1", exclusive: true }, () => server.close(() => resolve(true)));
  });
}

export async function arePortsFree(first: number, count: number): Promise<boolean> {
  return (await Promise.all(Array.from({ length: count }, (_, offset) => isFree(first + offset)))).every(Boolean);
}

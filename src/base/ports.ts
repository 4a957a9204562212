import { createServer } from "node:net";
import { errnoOf } from "./errors.js";

/** On Linux, a server on every address also stands in the way of the loopback ones. On macOS it does not. */
const HOSTS = ["127.0.0.1", "::1", ...(process.platform === "darwin" ? ["0.0.0.0", "::"] : [])];

/** Any other failure, as in a sandbox or with no IPv6, says nothing against the port. */
function isInUse(port: number, host: string): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer().once("error", (error) => resolve(errnoOf(error) === "EADDRINUSE"));
    server.listen({ port, host, exclusive: true }, () => server.close(() => resolve(false)));
  });
}

async function isFree(port: number): Promise<boolean> {
  for (const host of HOSTS) if (await isInUse(port, host)) return false;
  return true;
}

export async function arePortsFree(first: number, count: number): Promise<boolean> {
  return (await Promise.all(Array.from({ length: count }, (_, offset) => isFree(first + offset)))).every(Boolean);
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { listenersAmong } from "../../../src/sessions/services/listening.js";

/** Listens on two ports, and connects to the first, so that it also has sockets which only talk. */
const SERVER = `const net = require("net");
const listen = () => new Promise((done) => { const server = net.createServer().listen(0, "127.0.0.1", () => done(server.address().port)); });
Promise.all([listen(), listen()]).then((ports) => net.connect(ports[0], "127.0.0.1", () => console.log(JSON.stringify(ports))));`;

async function startServer() {
  const child = spawn(process.execPath, ["-e", SERVER]);
  onTestFinished(() => void child.kill());
  const [line] = await once(child.stdout, "data");
  return { pid: child.pid, ports: JSON.parse(line).sort((a, b) => a - b) };
}

test("only the listening ports of the given processes are found", async () => {
  const [{ pid, ports }] = await Promise.all([startServer(), startServer()]);
  expect(await listenersAmong([pid], {})).toEqual(ports.map((port) => ({ pid, host: "localhost", port })));
});

import { lastLines } from "../../agents/lines.js";
import { describeExit, isRunning, type ServiceStatus } from "../../sessions/services/status.js";
import { type Line, styled } from "../output.js";
import type { Cell } from "./table.js";

const exitStyle = ({ exitCode }: ServiceStatus): "red" | "dim" => (exitCode === 0 ? "dim" : "red");

/** Such as `web :20010, worker exited`. */
export function servicesCell(services: readonly ServiceStatus[]): Cell {
  const spans = services.map((service) =>
    isRunning(service)
      ? styled("green", [service.name, ...service.ports.map((port) => `:${port}`)].join(" "))
      : styled(exitStyle(service), `${service.name} exited`),
  );
  return spans.flatMap((span) => [", ", span]).slice(1);
}

/** A service's addresses, or how it exited. */
export function serviceLine(service: ServiceStatus): Cell {
  const { name, addresses } = service;
  if (!isRunning(service)) return [styled(exitStyle(service), describeExit(service))];
  return [
    `${name} `,
    addresses[0] ? styled("green", addresses.join(" ")) : styled("dim", "runs, and listens on no port"),
  ];
}

/** The last lines of a service that has exited, indented. */
export function outputLines({ output }: ServiceStatus, wanted = Infinity): Cell[] {
  return lastLines(output ?? "", wanted).map((line) => [`  ${line}`]);
}

/** For stderr: what each service that has exited printed last. */
export function failureLines(services: readonly ServiceStatus[]): Line[] {
  return services.flatMap((service) =>
    service.output ? [styled("dim", `The last output of ${service.name}:`), ...outputLines(service)] : [],
  );
}

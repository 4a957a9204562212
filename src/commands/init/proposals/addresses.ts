// Gives each dev server one of the worktree's ports, and moves along the variables that name its old one.

import { shellWord, someOf } from "../../../base/text.js";
import { problemWithName } from "../../../repo/config/variables.js";
import type { CheckoutFiles } from "../checkout-files.js";
import { PORT_PLACEHOLDERS } from "../ports.js";
import { serviceName } from "../service-name.js";
import type { DevServer } from "./dev-server.js";
import type { EnvEntry } from "./env-files.js";
import { commentedOut, enabled, type Proposal, type Proposals } from "./proposal.js";

/** One of the worktree's ports, and the ports of the main checkout that it stands for. */
interface Slot {
  variable: string;
  placeholder: string;
  old: number[];
  /** Why the `.env` files' variables that name it are proposed as comments. */
  doubt?: string | undefined;
}

/** Names that mean the port of the app itself, and those that may mean it. A database's port has neither. */
const OWN_PORT = /^((APP|SERVER|HTTP|WEB|DEV|DEV_SERVER)_)?PORT$/;
const MAYBE_OWN_PORT =
  /^(\w+_)?(APP|SERVER|HTTP|WEB|DEV|API|BACKEND|FRONTEND|CLIENT|VITE|NEXT|NUXT|DJANGO|RAILS)_PORT$/;
const SHARED = /(^|_)(DB|DATABASE|PG|POSTGRES\w*|MYSQL|MONGO\w*|REDIS|SMTP|E?MAIL\w*|S3|MINIO|PROXY)_/;
const LOCAL_URL = /^((?:(?:https?|wss?):\/\/)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]):)(\d+)(.*)$/;
/** A path of short words. Any other may hold a token. */
const PLAIN_PATH = /^(\/([a-z]{1,12}([-_][a-z]{1,12})?|v\d|oauth2))*\/?$/;

const portIn = ({ value }: EnvEntry): number | undefined => (/^\d{2,5}$/.test(value) ? Number(value) : undefined);

function oldPorts(server: DevServer, entries: EnvEntry[], isAlone: boolean): number[] {
  const inDirectory = (directory: string): number[] =>
    entries
      .filter((entry) => entry.directory === directory && OWN_PORT.test(entry.name) && !SHARED.test(entry.name))
      .flatMap((entry) => portIn(entry) ?? []);
  const [set] =
    server.readsPort || isAlone ? [...inDirectory(server.directory), ...(isAlone ? inDirectory(".") : [])] : [];
  // For a server that does not read `PORT`, the file's may be that of a backend which is started some other way.
  if (server.readsPort) return [set ?? server.port ?? []].flat();
  return [server.port ?? set ?? []].flat();
}

function slotOf(slots: Slot[], port: number | undefined): Slot | undefined {
  const matching = slots.filter(({ old }) => port !== undefined && old.includes(port));
  return matching.length === 1 ? matching[0] : undefined;
}

function movedUrl({ name, value }: EnvEntry, slots: Slot[]): Proposal | undefined {
  const parts = value.split(",").map((part) => LOCAL_URL.exec(part.trim()));
  const slot = parts.map((part) => slotOf(slots, Number(part?.[2]))).find(Boolean);
  if (!slot) return undefined;
  const isWhole = parts.every((part) => part && PLAIN_PATH.test(part[3] ?? ""));
  const urls = parts
    .filter((part) => part !== null)
    .map(([, host, port, path]) => `${host}${slotOf(slots, Number(port))?.placeholder ?? port}${isWhole ? path : ""}`);
  const doubt = isWhole
    ? slot.doubt
    : "Complete it first. The rest of its value is left out, since it may be a secret.";
  return doubt ? commentedOut(name, urls.join(","), doubt) : enabled(name, urls.join(","));
}

function movedPort(entry: EnvEntry, slots: Slot[]): Proposal | undefined {
  const slot =
    (OWN_PORT.test(entry.name) || MAYBE_OWN_PORT.test(entry.name)) &&
    !SHARED.test(entry.name) &&
    slotOf(slots, portIn(entry));
  if (!slot) return undefined;
  return slot.doubt ? commentedOut(entry.name, slot.placeholder, slot.doubt) : enabled(entry.name, slot.placeholder);
}

/** `[env]` gives a name one value everywhere, so a name that means different things in two directories cannot move. */
function movedVariables(entries: EnvEntry[], slots: Slot[]): Proposal[] {
  const names = new Set(
    entries.map(({ name }) => name).filter((name) => !slots.some(({ variable }) => variable === name)),
  );
  return [...names].flatMap((name) => {
    const moved = entries
      .filter((entry) => entry.name === name && entry.value)
      .map((entry) => movedPort(entry, slots) ?? movedUrl(entry, slots));
    const first = moved.find(Boolean);
    if (!first) return [];
    const agree = moved.every((other) => other?.value === first.value);
    return agree
      ? first
      : commentedOut(name, first.value, "The .env files give it different values, and this would replace all.");
  });
}

/** The settings of a proxy or of browser tests often name a port outright, and would break if the app moved off it. */
async function filesNaming(files: CheckoutFiles, port: number | undefined): Promise<string[]> {
  const globs = ["vite.config", "next.config", "nuxt.config", "proxy.conf", "playwright.config", "cypress.config"];
  const expression = `(localhost|127\\.0\\.0\\.1):${port}([^0-9]|$)`;
  return port ? files.search(expression, ...globs.map((name) => `**/${name}.*`)) : [];
}

function serviceOf(server: DevServer, name: string, slot: Slot | undefined): Proposal {
  const port = `"$${slot?.variable}"`;
  const setsPort = slot && server.readsPort && slot.variable !== "PORT";
  const steps = [
    ...(server.directory === "." ? [] : [`cd ${shellWord(server.directory.replace(/^-/, "./-"))}`]),
    ...(setsPort ? [`export PORT=${port}`] : []),
    (slot && server.onPort?.(port)) ?? server.usual,
  ];
  const doubt = server.onPort && !slot ? "A worktree has only ten ports." : server.doubt;
  return doubt ? commentedOut(name, steps.join(" && "), doubt) : enabled(name, steps.join(" && "));
}

/** The variable for a server's port. It must be one that `[env]` allows, and that no `.env` file uses for something else. */
function variableFor(name: string, old: number[], mayBePort: boolean, slots: Slot[], entries: EnvEntry[]): string {
  const isFree = (variable: string): boolean =>
    !problemWithName(variable) &&
    !slots.some((slot) => slot.variable === variable) &&
    !entries.some((entry) => entry.name === variable && entry.value && !old.includes(portIn(entry) ?? 0));
  const own = `${name.toUpperCase().replaceAll("-", "_").replace(/^\d/, "_$&")}_PORT`;
  return [...(mayBePort ? ["PORT"] : []), own].find(isFree) ?? `DEV_${slots.length}_PORT`;
}

/** An app that is started in some unknown way still shows by its `.env` which variable it takes its port from. */
function slotWithoutServer(slots: Slot[], entries: EnvEntry[]): Slot | undefined {
  const entry = entries.find((entry) => entry.directory === "." && OWN_PORT.test(entry.name) && portIn(entry));
  const [port, placeholder] = [entry && portIn(entry), PORT_PLACEHOLDERS[slots.length]];
  if (!entry || !port || !placeholder) return undefined;
  const isTaken = slots.some(({ variable, old }) => variable === entry.name || old.includes(port));
  return isTaken ? undefined : { variable: entry.name, placeholder, old: [port] };
}

export async function proposeAddresses(
  files: CheckoutFiles,
  servers: DevServer[],
  entries: EnvEntry[],
): Promise<Proposals> {
  const listeners = servers.filter(({ onPort }) => onPort).length;
  const slots: Slot[] = [];
  const { env, services }: Proposals = { env: [], services: [] };
  for (const server of servers) {
    const name = serviceName(
      server.name,
      services.map((service) => service.name),
    );
    const placeholder = server.onPort && PORT_PLACEHOLDERS[slots.length];
    if (!placeholder) {
      services.push(serviceOf(server, name, undefined));
      continue;
    }
    const old = oldPorts(server, entries, listeners === 1);
    const naming = await filesNaming(files, old[0]);
    // Many servers obey `PORT` however they are started, so it is set only where nothing counts on the old port.
    const variable = variableFor(name, old, listeners === 1 && naming.length === 0, slots, entries);
    const waits = server.doubt && `It goes with the service ${name}.`;
    const fixed =
      naming.length > 0 ? `Port ${old[0]} is written in ${someOf(naming)}. Read ${variable} there.` : undefined;
    const slot = { variable, placeholder, old, doubt: waits ?? fixed };
    slots.push(slot);
    env.push(waits ? commentedOut(variable, placeholder, waits) : enabled(variable, placeholder, fixed));
    services.push(serviceOf(server, name, slot));
  }
  const extra = slotWithoutServer(slots, entries);
  if (extra) {
    slots.push(extra);
    env.push(enabled(extra.variable, extra.placeholder));
  }
  // Among several servers, each service sets `PORT` for itself.
  const moved = movedVariables(entries, slots).filter(({ name }) => name !== "PORT" || listeners < 2);
  return { env: [...env, ...moved], services };
}

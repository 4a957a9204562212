// Proposes `[env]` and `[services]` from what the checkout holds. The config gets committed, so nothing of a `.env`
// file that could be a secret goes into it, and it must not break a working project, so a doubtful entry is a comment.

import { scriptText } from "../../../setup/script-text.js";
import type { CheckoutFiles } from "../checkout-files.js";
import type { CarriedSettings } from "../moving/move-over.js";
import { proposeAddresses } from "./addresses.js";
import { proposeCompose, proposeDatabase } from "./databases.js";
import type { DevServer } from "./dev-server.js";
import { readEnvFiles } from "./env-files.js";
import { frameworkServers, procfileServers } from "./other-servers.js";
import { packageServers } from "./package-servers.js";
import { commentedOut, type Proposal, type Proposals } from "./proposal.js";

/** `Procfile.dev` lists all that is run in development. A plain `Procfile` is for production, so it is the last resort. */
async function findServers(files: CheckoutFiles): Promise<DevServer[]> {
  const listed = procfileServers(files.top, "Procfile.dev");
  if (listed.length > 0) return listed;
  const backends = await frameworkServers(files);
  const packages = (await packageServers(files)).map((server) =>
    backends.some(({ name }) => name === server.name) ? { ...server, name: "frontend" } : server,
  );
  const found = [...backends, ...packages];
  const deployed = procfileServers(files.top, "Procfile");
  if (found.length === 0) return deployed;
  return [...found, ...deployed.filter(({ name }) => name !== "web")];
}

/** `pnpm install && pnpm dev` and `pnpm run dev` start the same server. */
const plainly = (command: string): string =>
  command.replace(/^\w+ (install|ci|i) && /, "").replace(/\b(p?npm|yarn|bun) run /, "$1 ");

/** Fits the proposals to another tool's setup. One that hands out ports by itself is left to do so. */
function besideCarried({ env, services }: Proposals, carried: CarriedSettings, top: string): Proposals {
  const theirs = Object.entries(carried.services);
  const runs = [scriptText(top, carried.setup ?? ""), ...Object.values(carried.services)].join("\n");
  if (/(?<![A-Z])PORT\b/.test(runs)) return { env: [], services: [] };
  if (theirs.length === 0) return { env, services };
  // A proposal that is a carried command with a port added takes that service's name, and so its place.
  const replacements = services.flatMap((service) => {
    const [name] = theirs.find(([, command]) => `${plainly(service.value)} `.startsWith(`${plainly(command)} `)) ?? [];
    return name && service.enabled ? [{ ...service, name }] : [];
  });
  if (replacements.length === services.length) return { env, services: replacements };
  const asOffers = (proposals: Proposal[], text: string): Proposal[] =>
    proposals.map(({ name, value, note }) => commentedOut(name, value, note ?? text));
  return {
    env: asOffers(env, "It goes with the services that are commented out below."),
    services: asOffers(services, "To have the worktree's own ports, use these in place of those above."),
  };
}

/** `ignored` are the checkout's ignored `.env` files. */
export async function propose(
  files: CheckoutFiles,
  ignored: string[],
  carried: CarriedSettings | undefined,
): Promise<Proposals> {
  const entries = await readEnvFiles(files, ignored);
  const addresses = await proposeAddresses(files, await findServers(files), entries);
  const { env, services } = carried ? besideCarried(addresses, carried, files.top) : addresses;
  // Carried hooks that use Compose may count on the project's present name.
  const hasCompose = carried && /compose/i.test(scriptText(files.top, `${carried.setup}\n${carried.teardown}`));
  const stores = [...proposeDatabase(files.top, entries), ...(hasCompose ? [] : proposeCompose(files.top))];
  return { env: [...env, ...stores], services };
}

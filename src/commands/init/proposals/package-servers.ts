// The dev servers of package.json scripts. Most of them ignore `PORT`, so each known one is given its own flag.

import { basename, join } from "node:path";
import { listDirectory, readText } from "../../../base/files.js";
import { detectSetup, NODE_LOCKFILES } from "../../../setup/install/detect.js";
import { readPackageJson } from "../../../setup/install/package-json.js";
import type { CheckoutFiles } from "../checkout-files.js";
import { type DevServer, fixedPortOf, MAY_IGNORE_PORT } from "./dev-server.js";
import { appDirectories } from "./env-files.js";

interface Framework {
  command: RegExp;
  /** Its default. */
  port: number;
  /** What follows `--port N`. Without `--strictPort`, vite moves to the next port, which may be another service's. */
  flags?: string;
  /** Of two `--port` flags it takes the last, so one in the script does no harm. */
  takesLast?: boolean;
}

const FRAMEWORKS: readonly Framework[] = [
  {
    command: /^(vite( dev| serve)?(?= -|$)|react-router dev|remix vite:dev)/,
    port: 5173,
    flags: " --strictPort",
    takesLast: true,
  },
  { command: /^vitepress dev/, port: 5173 },
  { command: /^next( dev|(?= -|$))/, port: 3000, takesLast: true },
  { command: /^(nux[ti] dev|docusaurus start)/, port: 3000 },
  { command: /^astro dev/, port: 4321 },
  { command: /^(ng|ember) serve/, port: 4200 },
  { command: /^(webpack serve|webpack-dev-server|vue-cli-service serve)/, port: 8080 },
  { command: /^gatsby develop/, port: 8000 },
  { command: /^wrangler dev/, port: 8787 },
  { command: /^parcel(?! build| watch)/, port: 1234 },
];

const WRAPPERS =
  /^(\w+=("[^"]*"|'[^']*'|\S*) +|(cross-env|npx|bunx|bun|--bun) +|(dotenv|dotenvx run|env-cmd|doppler run) .*?-- +)*/;
const RUNS_A_FILE = /^(node|nodemon|tsx|ts-node(-dev)?|bun|deno|nest|adonis)\b/;
const RUNS_SEVERAL =
  /(?<![\w-])(turbo|concurrently|npm-run-all|run-p|lerna|nx)\b|\s(-r|--recursive|--filter|--parallel|--workspaces?|-w|--prefix|--cwd)\b|(?<!&)&(?!&)|\||\bcd /;
const READS_PORT = String.raw`env(\.|\[.|\.get\(.)PORT([^A-Z_]|$)|get(<[a-z]+>)?\(.PORT.[,)]`;

function configuredPort(directory: string): number | undefined {
  const name = listDirectory(directory).find((file) => /^(vite|astro|nuxt|webpack)\.config\.\w+$/.test(file));
  const port = name && /[sS]erver: *\{[^}]*?\bport: *(\d+)/.exec(readText(join(directory, name)) ?? "")?.[1];
  return port ? Number(port) : undefined;
}

function managerOf(top: string, directory: string): string {
  const tools: readonly string[] = [...NODE_LOCKFILES.values()];
  const installs = [top, join(top, directory)].flatMap(detectSetup).filter(({ tool }) => tools.includes(tool));
  return (installs.find(({ lockfile }) => lockfile) ?? installs[0])?.tool ?? "npm";
}

async function serverIn(files: CheckoutFiles, directory: string): Promise<DevServer | undefined> {
  const scripts = readPackageJson(join(files.top, directory, "package.json")).scripts ?? {};
  const name = ["dev", "start:dev", "develop", "serve", "start"].find((key) => typeof scripts[key] === "string");
  if (!name) return undefined;
  const script = String(scripts[name]);
  const manager = managerOf(files.top, directory);
  const usual = `${manager} run ${name}`;
  // A package manager adds its arguments to the end of the script, so they reach only the last command.
  const last = (script.split(/&&|;/).at(-1) ?? "").trim();
  const program = last.replace(WRAPPERS, "");
  const fixed = fixedPortOf(last);
  const server = { name: directory === "." ? "web" : basename(directory), directory, usual };
  const isSingle = !RUNS_SEVERAL.test(script);
  const framework = isSingle ? FRAMEWORKS.find(({ command }) => command.test(program)) : undefined;
  const isFixed = `Take the port ${fixed} out of the ${name} script first.`;
  if (framework) {
    return {
      ...server,
      onPort: (port) => `${usual}${manager === "npm" ? " --" : ""} --port ${port}${framework.flags ?? ""}`,
      port: fixed ?? configuredPort(join(files.top, directory)) ?? framework.port,
      doubt: fixed && !framework.takesLast ? isFixed : undefined,
    };
  }
  const byVariable = { ...server, onPort: () => usual, readsPort: true, port: fixed };
  const below = directory === "." ? "" : `${directory.replace(/[\\*?[]/g, "\\$&")}/`;
  const isKnown = /^(react-scripts|craco) start|^remix dev/.test(program);
  const readsPort = async (): Promise<boolean> => (await files.search(READS_PORT, `${below}**/*.*[jt]s`)).length > 0;
  if (isSingle && (isKnown || ((RUNS_A_FILE.test(program) || RUNS_A_FILE.test(last)) && (await readsPort()))))
    return { ...byVariable, port: fixed ?? (isKnown ? 3000 : undefined), doubt: fixed ? isFixed : undefined };
  // Below the top, a `dev` script that is no known server is usually a library's build.
  return directory === "." && name === "dev" ? { ...byVariable, doubt: MAY_IGNORE_PORT } : undefined;
}

export async function packageServers(files: CheckoutFiles): Promise<DevServer[]> {
  const servers: DevServer[] = [];
  for (const directory of await appDirectories(files, ["package.json"])) {
    const server = await serverIn(files, directory);
    if (server) servers.push(server);
  }
  // A script at the top that starts the packages' servers cannot give each its own port, so they take its place.
  return servers.filter(({ doubt }) => doubt !== MAY_IGNORE_PORT || servers.length === 1);
}

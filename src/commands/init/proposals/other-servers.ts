// The dev servers of a Procfile, Django, Rails and Laravel.

import { basename, join } from "node:path";
import { exists, readText } from "../../../base/files.js";
import { detectSetup } from "../../../setup/install/detect.js";
import type { CheckoutFiles } from "../checkout-files.js";
import { type DevServer, FIXED_PORT, fixedPortOf, MAY_IGNORE_PORT } from "./dev-server.js";
import { appDirectories } from "./env-files.js";

function procfileServer(name: string, usual: string): DevServer {
  const server = { name, directory: ".", usual };
  const fixed = fixedPortOf(usual);
  if (fixed) return { ...server, port: fixed, onPort: (port) => usual.replace(FIXED_PORT, (_, flag) => flag + port) };
  if (/\brunserver$/.test(usual)) return { ...server, port: 8000, onPort: (port) => `${usual} ${port}` };
  const isRails = /\b(rails (s|server)|puma)\b/.test(usual);
  const readsPort = isRails || /\$\{?PORT\b|\bgunicorn\b/.test(usual);
  if (!readsPort && name !== "web") {
    const listens = /\b(vite|webpack-dev-server|shakapacker-dev-server)\b/.test(usual);
    return { ...server, doubt: listens ? "It listens on a port that all worktrees would share." : undefined };
  }
  const doubt = readsPort ? undefined : MAY_IGNORE_PORT;
  return { ...server, onPort: () => usual, readsPort: true, port: isRails ? 3000 : undefined, doubt };
}

/** Its `release` line is left out: that runs once for each deployment. */
export function procfileServers(top: string, file: "Procfile" | "Procfile.dev"): DevServer[] {
  const lines = [...(readText(join(top, file)) ?? "").matchAll(/^([\w-]+):[ \t]*(\S.*)$/gm)];
  return lines
    .filter(([, name]) => name !== "release")
    .map(([, name = "", command = ""]) => procfileServer(name, command.trim()))
    .map((server) =>
      file === "Procfile" && server.name !== "web"
        ? { ...server, doubt: "It may take jobs from a queue that all worktrees share." }
        : server,
    );
}

/** A virtualenv at the top of the worktree comes first on its `PATH`, so plain `python3` is the project's. */
function pythonIn(top: string, directory: string): string {
  const tools = [join(top, directory), top].flatMap(detectSetup).map(({ tool }) => tool);
  const runner = tools.find((tool) => tool === "uv" || tool === "poetry");
  return runner ? `${runner} run python` : "python3";
}

export async function frameworkServers(files: CheckoutFiles): Promise<DevServer[]> {
  const directories = await appDirectories(files, ["manage.py", "config.ru", "artisan"]);
  return directories.flatMap((directory) => {
    const has = (name: string): boolean => exists(join(files.top, directory, name));
    const server = (usual: string, flag: string, port: number): DevServer[] => {
      const name = directory === "." ? "web" : basename(directory);
      return [{ name, directory, usual, port, onPort: (word) => `${usual} ${flag}${word}` }];
    };
    if (/django/i.test(readText(join(files.top, directory, "manage.py")) ?? ""))
      return server(`${pythonIn(files.top, directory)} manage.py runserver`, "", 8000);
    if (has("bin/rails") && has("config.ru")) return server("bin/rails server", "--port ", 3000);
    return has("artisan") ? server("php artisan serve", "--port ", 8000) : [];
  });
}

// A database and a Compose project for each worktree. A new name alone gives a database that does not exist, or
// containers that fight over a port, so most of these are proposed as comments.

import { basename, join } from "node:path";
import { readText } from "../../../base/files.js";
import type { EnvEntry } from "./env-files.js";
import { commentedOut, enabled, type Proposal } from "./proposal.js";

const RECIPES = "See docs/databases.md in coppice.";
const COMPOSE_FILES = ["compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml"];
const DATABASE_URL = /^((?:postgres|mysql|mariadb|mongodb)[\w+]*):\/\/(?:.*@)?([^/?@]*)(?:\/(\w*))?[^@]*$/;

/** Short enough for PostgreSQL's 63 characters, with `_{name}` after it. */
const prefixOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "_")
    .replace(/^[_\d]+/, "")
    .slice(0, 20)
    .replace(/_$/, "") || "app";

/** The user, the password, the options and any host but this machine are left out. */
export function proposeDatabase(top: string, entries: EnvEntry[]): Proposal[] {
  const urls = entries.filter(({ name }) => name === "DATABASE_URL").map(({ value }) => DATABASE_URL.exec(value));
  const [, scheme, host = "", database] = urls.find(Boolean) ?? [];
  if (!scheme) return [];
  const isLocal = /^(localhost|127\.0\.0\.1)(:\d+)?$/.test(host);
  const url = `${scheme}://${isLocal ? host : "localhost"}/${prefixOf((isLocal && database) || basename(top))}_{name}`;
  const note = `First make setup create this database and teardown drop it, and add any user. ${RECIPES}`;
  return [commentedOut("DATABASE_URL", url, note)];
}

export function proposeCompose(top: string): Proposal[] {
  const file = COMPOSE_FILES.find((name) => readText(join(top, name)) !== undefined);
  if (!file) return [];
  const text = [file, file.replace(".y", ".override.y")].map((name) => readText(join(top, name)) ?? "").join("\n");
  const value = `${prefixOf(/^name: *["']?([\w-]+)/m.exec(text)?.[1] ?? basename(top))}_{name}`;
  // Whatever reaches outside the project would clash between two copies of it.
  const shared = /^\s*(ports|container_name|network_mode|include|extends) *:/m.exec(text)?.[1];
  if (!shared) return [enabled("COMPOSE_PROJECT_NAME", value, `Let teardown take its containers down. ${RECIPES}`)];
  const note = `First make sure that two copies of ${file} can run at once: it has "${shared}". ${RECIPES}`;
  return [commentedOut("COMPOSE_PROJECT_NAME", value, note)];
}

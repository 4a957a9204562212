// Calls of GitLab's API through the user's `glab`. glab sends GITLAB_TOKEN to any host that it is given by name, but
// takes a host from a remote only if it is set up for it. So no call names a host: each runs beside one lone remote.

import type { CoppiceError } from "../../base/errors.js";
import { orUndefined } from "../../base/errors.js";
import type { Context } from "../../base/events.js";
import { type Environment, type ProgramResult, runProgram } from "../../base/subprocess.js";
import { MINUTE } from "../../base/units.js";
import { forgeFailure } from "../failure.js";
import type { Remote } from "../forge.js";
import { withLoneRemote } from "../lone-remote.js";

/** The GitLab server that glab finds for a remote. */
export interface Server {
  remote: Remote;
  context: Context;
  /** glab's `host` setting in the user's checkout, which may have settings of its own. */
  defaultHost: string;
}

export interface ApiRequest {
  /** Completes the sentence "Could not …". */
  action: string;
  path: string;
  method?: "POST" | "PUT";
  body?: object;
}

export interface Reply extends ProgramResult {
  /** Undefined if no answer came from the server. */
  status: number | undefined;
  headers: Map<string, string>;
  text: string;
}

/** No question, colour, notice or further request, whatever the user has set for their own use of glab. */
const UNATTENDED_ENV: Environment = {
  GLAB_NO_PROMPT: "true",
  GLAB_CHECK_UPDATE: "false",
  GLAB_SEND_TELEMETRY: "false",
  NO_COLOR: "1",
  NO_PROMPT: undefined,
  CLICOLOR_FORCE: undefined,
  DEBUG: undefined,
  GLAB_DEBUG: undefined,
  GLAB_DEBUG_HTTP: undefined,
  // This would stand in for whichever remote glab is asked about.
  GITLAB_REPO: undefined,
};

/** Empty if none is set. */
export async function readDefaultHost(cwd: string, context: Context): Promise<string> {
  const options = { cwd, context, env: UNATTENDED_ENV, signal: context.signal };
  const { code, stdout } = await runProgram("glab", ["config", "get", "host"], options);
  return code === 0 ? stdout.trim() : "";
}

export async function send(
  { remote, context, defaultHost }: Server,
  { path, method, body }: ApiRequest,
): Promise<Reply> {
  const args = ["api", path, "--include", `--method=${method ?? "GET"}`];
  if (body) args.push("--input=-", "--header=Content-Type: application/json");
  const result = await withLoneRemote(remote, ({ cwd, env }) =>
    runProgram("glab", args, {
      cwd,
      context,
      env: { ...env, ...UNATTENDED_ENV, GITLAB_HOST: defaultHost || undefined },
      input: body && JSON.stringify(body),
      signal: context.signal,
      silenceMs: 2 * MINUTE,
    }),
  );
  const head = /^HTTP\/\S+ (\d+).*\n((?:.+\r\n)*)\r\n/m.exec(result.stdout);
  const fields = [...(head?.[2] ?? "").matchAll(/^(.+?): (.*)/gm)];
  return {
    ...result,
    status: head ? Number(head[1]) : undefined,
    headers: new Map(fields.map(([, name = "", value = ""]) => [name.toLowerCase(), value])),
    text: head ? result.stdout.slice(head.index + head[0].length) : "",
  };
}

/** glab's own error, without the heading and the line breaks that it draws around one. */
function complaint({ stderr }: Reply): string {
  return stderr
    .replace(/^\s*ERROR\s*$/m, "")
    .replace(/\s+/g, " ")
    .trim();
}

/**
 * glab has sent nothing, since it has no login for the remote's host or cannot read its logins. It knows gitlab.com
 * before any login, and then says only that it is unauthenticated.
 */
export function isUnknownRemote(reply: Reply): boolean {
  const noLogin = /no git remotes|none of the git remotes|^unauthenticated|failed to read configuration/i;
  return reply.status === undefined && noLogin.test(complaint(reply));
}

/** GitLab answers either way for what the user may not see. */
export function isHidden({ status }: Reply): boolean {
  return status === 403 || status === 404;
}

const jsonOf = ({ text }: Reply): unknown => orUndefined(() => JSON.parse(text));

/** GitLab gives a reason as a string, a list, or lists by the name of the field at fault. */
function flattened(reason: unknown): string {
  if (Array.isArray(reason)) return reason.map(flattened).join("; ");
  if (typeof reason !== "object" || reason === null) return String(reason ?? "");
  if ("message" in reason) return flattened(reason.message);
  if ("errors" in reason) return flattened(reason.errors);
  if ("error_description" in reason) return flattened(reason.error_description);
  return flattened(Object.entries(reason).map(([field, fault]) => `${field}: ${flattened(fault)}`));
}

export const CHECK_ACCESS = "See who glab is signed in as: glab auth status";

function failureOf(reply: Reply, action: string): CoppiceError {
  const { status, headers } = reply;
  const reason = flattened(jsonOf(reply));
  const checkConnection = "Check the connection: glab auth status";
  if (reply.silent) return forgeFailure(action, "GitLab did not answer.", checkConnection);
  // A token from a sign-in through the browser is renewed before the call, and that is where it fails.
  if (status === 401 || /oauth2: /i.test(complaint(reply))) {
    const cause = `GitLab refused glab's credentials${reason ? ` (${reason})` : ""}.`;
    return forgeFailure(action, cause, "Correct GITLAB_TOKEN if it is set, or else: glab auth login");
  }
  if (status === undefined)
    return forgeFailure(action, complaint(reply) || `glab exited with ${reply.code}.`, checkConnection);
  if (status === 429) {
    const seconds = Number(headers.get("retry-after"));
    const hint = `Repeat the command in ${seconds > 0 ? `${seconds} s` : "a minute"}.`;
    return forgeFailure(action, "GitLab's rate limit is reached.", hint);
  }
  if (status >= 500) return forgeFailure(action, `GitLab failed with HTTP ${status}.`, checkConnection);
  return forgeFailure(action, reason || `the answer (HTTP ${status}) is not from GitLab's API.`, CHECK_ACCESS);
}

/** The body of a reply that must be a success. A proxy's sign-in page is not one, whatever its status. */
export function bodyOf<T>(reply: Reply, action: string): T {
  const body = reply.code === 0 ? jsonOf(reply) : undefined;
  if (body === undefined) throw failureOf(reply, action);
  return body as T;
}

export async function call<T>(server: Server, request: ApiRequest): Promise<T> {
  return bodyOf(await send(server, request), request.action);
}

/** Every page of a list. An item shows on two pages if the list shifts between them, and counts once if it has an id. */
export async function list<T extends object>(
  server: Server,
  { action, path, mayBeHidden }: ApiRequest & { mayBeHidden?: boolean },
  query: [name: string, value: string][] = [],
): Promise<T[]> {
  const items = new Map<unknown, T>();
  // glab's own paging would follow the server's links, and take the token to whichever host they name.
  for (let page: string | undefined = "1"; page; ) {
    const search = new URLSearchParams([...query, ["per_page", "100"], ["page", page]]);
    const reply = await send(server, { action, path: `${path}?${search}` });
    if (mayBeHidden && isHidden(reply)) break;
    for (const item of bodyOf<T[]>(reply, action)) items.set("id" in item ? item.id : item, item);
    page = reply.headers.get("x-next-page");
  }
  return [...items.values()];
}

import { CoppiceError } from "../../base/errors.js";
import { NameError } from "../../base/name-error.js";
import { PASSWORD_VARIABLE } from "../../base/subprocess.js";
import { didYouMean } from "../../base/suggest.js";

export interface Address {
  host: string;
  port: number;
  db: number;
  tls: boolean;
  username: string | undefined;
  password: string | undefined;
  /** The URL without user and password, for messages. */
  shown: string;
}

/** The error never quotes the URL, since a password may be anywhere in a malformed one. */
function malformed(problem: string): CoppiceError {
  const hint = `Write it as redis://HOST:6379, or rediss:// for TLS, and put any password in ${PASSWORD_VARIABLE}.`;
  return new CoppiceError("usage", `The queue's URL ${problem}.`, hint);
}

function decoded(part: string): string | undefined {
  try {
    return decodeURIComponent(part) || undefined;
  } catch {
    throw malformed("has a % in its user or password that is not written as %25");
  }
}

/** Reads `redis[s]://[user][:password@]host[:port][/database]`. A password in the URL beats `fallback`. */
export function parseAddress(text: string, fallback: string | undefined): Address {
  // A host and a port alone hold no password, so they may be repeated.
  if (/^[\w.-]+:\d{1,5}$/.test(text)) {
    const better = `redis://${text}`;
    const { message, hint } = malformed("does not begin with redis:// or rediss://");
    throw new NameError("usage", message + didYouMean(better), hint, { of: "queue", typed: text, better });
  }
  if (!/^\s*rediss?:\/\//i.test(text)) throw malformed("does not begin with redis:// or rediss://");
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.hostname) throw malformed("has no valid host and port");
  if (url.search || url.hash || !/^\/?\d*$/.test(url.pathname))
    throw malformed("has more than a database's number after its host");
  const username = decoded(url.username);
  const password = decoded(url.password) ?? fallback;
  if (username && !password) throw malformed("names a user, but no password");
  return {
    host: url.hostname.replace(/^\[|\]$/g, ""),
    port: Number(url.port || 6379),
    db: Number(url.pathname.slice(1)),
    tls: url.protocol === "rediss:",
    username,
    password,
    shown: `${url.protocol}//${url.host}${url.pathname}`,
  };
}

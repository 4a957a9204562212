import { isIP } from "node:net";
import { Redis, type RedisOptions } from "ioredis";
import { CoppiceError, messageOf, throwIfAborted } from "../../base/errors.js";
import { type Context, progress, warn } from "../../base/events.js";
import { PASSWORD_VARIABLE } from "../../base/subprocess.js";
import { SECOND } from "../../base/units.js";
import type { Address } from "./address.js";
import { untilAborted, withTimeout } from "./waiting.js";

type Options = Omit<RedisOptions, "replyMapping">;

const CONNECT_TIMEOUT = 3.5 * SECOND;

function connectionError({ shown, password, tls }: Address, error: unknown): CoppiceError {
  const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  const failure = (problem: string, hint: string): CoppiceError =>
    new CoppiceError("queue-failed", `The queue at ${shown} ${problem}`, hint);
  if (/WRONGPASS|NOAUTH|invalid password/i.test(cause))
    return failure(password ? "refused the password." : "wants a password.", `Put it in ${PASSWORD_VARIABLE}.`);
  if (/certificate|altnames/i.test(cause))
    return failure(`is not trusted: ${cause}`, "Check its host name, and name a private CA in NODE_EXTRA_CA_CERTS.");
  const hint = `Check the URL, that Valkey or Redis is running there, and that it ${tls ? "speaks" : "does not need"} TLS.`;
  if (error instanceof CoppiceError || /ETIMEDOUT/.test(cause)) return failure("does not answer.", hint);
  // The server's error may quote the command, with the password in it.
  return failure(`cannot be used: ${password ? cause.replaceAll(password, "***") : cause}`, hint);
}

function reportOutages(redis: Redis, { shown }: Address, context: Context): void {
  let lost = false;
  redis.on("reconnecting", () => {
    if (!lost) warn(context, `Lost the queue at ${shown}.`, "Waiting for it to come back.");
    lost = true;
  });
  redis.on("ready", () => {
    if (lost) progress(context, "The queue is back.");
    lost = false;
  });
}

/**
 * Opens a connection that cannot be reopened once it has ended, and whose duplicates end with it. Otherwise, if the
 * server is down at closing time, BullMQ would reconnect its duplicates for ever, and the process would not exit.
 */
function connectWithDuplicates(options: Options): Redis {
  let ended = false;
  class FinalRedis extends Redis {
    override connect(): Promise<void> {
      return ended ? Promise.reject(new Error("Connection is closed.")) : super.connect();
    }
  }
  const first = new FinalRedis(options).once("end", () => {
    ended = true;
  });
  const duplicate = (override?: Options): Redis => {
    const copy = new FinalRedis({ ...options, ...override }).on("error", () => {});
    first.once("end", () => copy.disconnect());
    return copy;
  };
  return Object.assign(first, { duplicate });
}

/** Fails at once, with the cause, if the server cannot be used. Once connected, it reconnects after every outage. */
export async function connectTo(address: Address, context: Context): Promise<Redis> {
  const { host, port, db, username, password } = address;
  const redis = connectWithDuplicates({
    host,
    port,
    db,
    username,
    password,
    tls: address.tls ? { servername: isIP(host) ? undefined : host } : undefined,
    connectTimeout: CONNECT_TIMEOUT,
    disconnectTimeout: 100,
    maxRetriesPerRequest: null,
    retryStrategy: () => 250,
  });
  const answered = new Promise((resolve, reject) => {
    redis.on("error", reject).once("close", () => reject(new Error("it closed the connection")));
    redis.time().then(resolve, reject);
  });
  try {
    await withTimeout(CONNECT_TIMEOUT, context.signal ? untilAborted(context.signal, answered) : answered);
  } catch (error) {
    redis.disconnect();
    throwIfAborted(context.signal);
    throw connectionError(address, error);
  }
  reportOutages(redis, address, context);
  return redis;
}

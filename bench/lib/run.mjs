import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../../bin/coppice.cjs", import.meta.url));

/** Keeps the user's git and coppice settings out of the timings, and the timings out of the user's state. */
export function isolate(directory) {
  for (const name of Object.keys(process.env)) if (/^(GIT_(?!SSL)|COPPICE_)/.test(name)) delete process.env[name];
  const config = join(directory, "gitconfig");
  writeFileSync(config, "[user]\nname = Bench\nemail = bench@example.invalid\n[gc]\nauto = 0\n");
  Object.assign(process.env, {
    GIT_CONFIG_GLOBAL: config,
    GIT_CONFIG_NOSYSTEM: "1",
    XDG_CONFIG_HOME: join(directory, "config"),
    XDG_STATE_HOME: join(directory, "state"),
    // On both sides an install comes from the cache, or the network would decide the result.
    npm_config_prefer_offline: "true",
  });
}

/** Runs a program that must succeed, and returns its stdout. `input` may be a string or an iterable of strings. */
export function run(cwd, [file, ...args], { input = "", env = {} } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(file, args, { cwd, env: { ...process.env, ...env } });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (chunk) => {
        output[name] += chunk;
      });
    }
    child.on("error", reject).on("close", (code) => {
      if (code === 0) resolve(output.stdout.trimEnd());
      else
        reject(new Error(`${[file, ...args].join(" ")}: ${output.stderr.trim().slice(-2000) || `exit code ${code}`}`));
    });
    // The exit code tells why a program stopped reading.
    pipeline(Readable.from(input), child.stdin).catch(() => {});
  });
}

export const git = (cwd, ...args) => run(cwd, ["git", ...args]);

export const coppice = (cwd, ...args) => run(cwd, [process.execPath, BIN, ...args]);

/** A peer's loop runs in a shell, which starts programs faster than Node does. */
export const shell = (cwd, script, ...args) => run(cwd, ["sh", "-ec", script, "sh", ...args]);

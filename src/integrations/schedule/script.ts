import { isAbsolute } from "node:path";
import { shellWord } from "../../base/text.js";

/** The variables that say where coppice and git keep the user's settings. */
const SETTINGS_VARIABLES = ["HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "GIT_CONFIG_GLOBAL"];

const LOG_BYTES = 2 ** 20;

/**
 * The script that every scheduler starts, with coppice's arguments. A scheduler gives it almost no environment, so it
 * carries the present `PATH`, which git and a project's teardown need.
 */
export function sweepScript([node, program]: readonly [string, string], log: string): string {
  const path = [...new Set((process.env.PATH ?? "").split(":").filter(isAbsolute))].join(":");
  const exports = SETTINGS_VARIABLES.flatMap((name) =>
    process.env[name] ? `export ${name}=${shellWord(process.env[name])}` : [],
  );
  return `#!/bin/sh
# Written by coppice schedule, format 1.
export PATH=${shellWord(path)}
${exports.join("\n")}
log=${shellWord(log)}
[ -f "$log" ] && [ $(wc -c <"$log") -gt ${LOG_BYTES} ] && mv -f "$log" "$log.1"
exec >>"$log" 2>&1 </dev/null
date '+== %Y-%m-%d %H:%M:%S'
cd /
# An upgrade of Node may take this one away.
node=${shellWord(node)}
[ -x "$node" ] || node=node
exec "$node" ${shellWord(program)} "$@"
`;
}

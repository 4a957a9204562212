import { readHookInput } from "./hook-input.js";
import { preToolUse } from "./pre-tool-use.js";

// `coppice hook pre-tool-use` comes here without loading the command line's parser, to start quickly.
const unread = process.argv.slice(4);
if (unread.length > 0) process.stderr.write(`warning: ${unread.join(" ")} has no effect on this hook.\n`);

// Whatever goes wrong here, the agent's command is allowed.
readHookInput()
  .then((input) => input && preToolUse(input))
  .catch(() => {});

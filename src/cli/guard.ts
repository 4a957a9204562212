import { readHookInput } from "./hook-input.js";
import { preToolUse } from "./pre-tool-use.js";

// Whatever goes wrong here, the agent's command is allowed.
readHookInput()
  .then((input) => input && preToolUse(input))
  .catch(() => {});

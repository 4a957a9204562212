#!/usr/bin/env node
// The guard runs before every shell command an agent makes, so it has a bundle of its own.
const [command, event] = process.argv.slice(2);
require(command === "hook" && event === "pre-tool-use" ? "../dist/guard.cjs" : "../dist/cli/main.cjs");

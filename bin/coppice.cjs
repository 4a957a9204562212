#!/usr/bin/env node
// The guard runs before every shell command an agent makes, so it has a bundle of its own.
const [command, event] = process.argv.slice(2);
if (command === "hook" && event === "pre-tool-use") require("../dist/guard.cjs");
else require("./load.cjs").load(`${__dirname}/../dist/cli`, "main.cjs");

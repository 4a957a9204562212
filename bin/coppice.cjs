#!/usr/bin/env node
const [command, event] = process.argv.slice(2);
const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 12)) {
  console.error(
    `coppice needs Node 20.12 or later, and found ${process.versions.node}. Upgrade it: https://nodejs.org`,
  );
  process.exitCode = 1;
} else if (command === "hook" && event === "pre-tool-use") {
  // The guard runs before every shell command an agent makes, so it has a bundle of its own.
  require("../dist/guard.cjs");
} else require("./load.cjs").load(`${__dirname}/../dist/cli`, "main.cjs");

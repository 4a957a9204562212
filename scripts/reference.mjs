// Writes docs/commands.md from the built command's own help. With --check, it fails if that page is out of date.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(new URL("../bin/coppice.cjs", import.meta.url));
const PAGE = new URL("../docs/commands.md", import.meta.url);

const coppice = (...args) => execFileSync(process.execPath, [BIN, ...args], { encoding: "utf8" }).trimEnd();

const block = (text) => `\`\`\`text\n${text}\n\`\`\``;

/** The commands below `words`, as completion offers them: the only candidates that have a description. */
function subcommands(words) {
  const names = coppice("__complete", "--", ...words, "").match(/^[^\t\n]+(?=\t)/gm) ?? [];
  return names.filter((name) => name !== "help").map((name) => [...words, name]);
}

function section(words) {
  // The global options are shown once, at the top.
  const help = coppice(...words, "--help")
    .replace(/\n\nGlobal options:(\n .*)+/, "")
    .replace(/\n {2}-h, --help .*/, "")
    .replace(/\n\nOptions:(?=\n\n|$)/, "");
  const heading = `${"#".repeat(words.length + 1)} ${words.join(" ")}`;
  return [heading, block(help), ...subcommands(words).flatMap(section)];
}

const page = `${[
  "# Commands",
  "Generated from `--help` by `node scripts/reference.mjs`. The global options work before or after any command's name.",
  block(coppice("--help")),
  "Exit codes: 0 done or nothing to do, 1 failed or refused, 2 wrong usage or a bad config or task file, 130 interrupted.",
  ...subcommands([]).flatMap(section),
].join("\n\n")}\n`;

if (!process.argv.includes("--check")) writeFileSync(PAGE, page);
else if (!existsSync(PAGE) || readFileSync(PAGE, "utf8") !== page) {
  console.error("docs/commands.md is out of date. Run: node scripts/build.mjs && node scripts/reference.mjs");
  process.exitCode = 1;
}

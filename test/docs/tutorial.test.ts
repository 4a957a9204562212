// Follows docs/tutorial.md as a reader would, in one shell, and compares what it prints with what the page shows.
import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { BIN, gitIn, read, script, tempDir, write } from "../support/sandbox.js";

const PAGE = resolve(import.meta.dirname, "../../docs/tutorial.md");
const END_OF_STEP = "--- end of step ---";

/** Each `sh` block of the page, with the `text` block that directly follows it, if there is one. */
function stepsOf(page) {
  const blocks = page.matchAll(/^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?/gms);
  return [...blocks].map(([, commands, shown = ""]) => ({ commands, shown }));
}

/** The lines of some output, without what differs between two readers: home, ids, times, sizes and column widths. */
function comparableLines(output, home) {
  return output
    .replaceAll(home, "~")
    .replace(/\b[0-9a-f]{7}\b/g, "COMMIT")
    .replace(/(?<=run-|--run |coppice restore )\w+/g, "ID")
    .replace(/\b\d+s\b/g, "TIME")
    .replace(/\b[\d.]+ (B|KiB|MiB)\b/g, "SIZE")
    .split("\n")
    .map((line) => line.trim().replace(/ +/g, " "))
    .filter(Boolean);
}

/** The page leaves progress lines out, so the shown lines must be printed in order, but need not be adjacent. */
function linesNotPrinted(shown, printed) {
  let next = 0;
  return shown.filter((line) => {
    const found = printed.indexOf(line, next);
    if (found >= 0) next = found + 1;
    return found < 0;
  });
}

test("every command of the tutorial succeeds, and prints what the page shows", () => {
  const page = read(PAGE);
  const [install, ...steps] = stepsOf(page);
  // `npm run test:install` covers this command. Here the built command is put on the PATH instead.
  expect(install.commands).toBe('npm install -g "git+file://$PWD"\n');
  expect(steps.filter(({ shown }) => shown)).toHaveLength(page.match(/^```text$/gm).length);

  const [home, bin] = [tempDir(), tempDir()];
  write(join(home, ".gitconfig"), "[user]\nname = Test\nemail = test@example.invalid\n");
  symlinkSync(BIN, join(bin, "coppice"));
  // The last step names a real agent. This script takes its place, and does the task only if the prompt asks for it.
  script(join(bin, "claude"), `grep -q "Add Swedish" && echo hej > words/sv.txt && echo '{"type":"result"}'`);

  const session = steps.map(({ commands }) => `${commands}echo "${END_OF_STEP}"\n`).join("");
  const { status, stdout } = spawnSync("bash", ["-ec", `exec 2>&1\n${session}`], {
    cwd: home,
    env: { ...process.env, HOME: home, PATH: `${bin}:${process.env.PATH}` },
    encoding: "utf8",
    timeout: 110_000,
  });
  expect(status, stdout).toBe(0);

  const outputs = stdout.split(END_OF_STEP);
  for (const [index, { commands, shown }] of steps.entries()) {
    const missing = linesNotPrinted(comparableLines(shown, "/home/you"), comparableLines(outputs[index], home));
    expect.soft(missing, `${commands}printed:${outputs[index]}`).toEqual([]);
  }
  expect(gitIn(join(home, "greeter"), "show", "main:words/sv.txt")).toBe("hej");
});

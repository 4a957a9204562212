import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync, truncateSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { BIN, tempDir, write } from "../support/sandbox.js";

/** A chunk whose bytecode says "compiled" where its source says "from source", so that a load shows which one ran. */
function chunkWithBytecode() {
  const dir = tempDir();
  const source = write(join(dir, "chunk.cjs"), 'module.exports="from source"');
  const executable = write(join(dir, "node"), "one build");
  const node = (program) => {
    const loader = JSON.stringify(join(dirname(BIN), "load.cjs"));
    const prelude = `process.execPath = path.resolve("node"); const { compile, load, stampOf } = require(${loader});`;
    return execFileSync(process.execPath, ["-p", prelude + program], { cwd: dir, encoding: "utf8" }).trim();
  };
  node(`v8.setFlagsFromString("--no-lazy");
    const script = compile("chunk.cjs", 'module.exports="compiled"   ');
    v8.setFlagsFromString("--lazy");
    fs.writeFileSync("chunk.cjs.v8", Buffer.concat([script.createCachedData(), stampOf(fs.readFileSync("chunk.cjs"))]))`);
  return { source, bytecode: `${source}.v8`, executable, load: () => node('load(".", "chunk.cjs")') };
}

test.each([
  ["is missing", ({ bytecode }) => rmSync(bytecode)],
  ["is empty", ({ bytecode }) => truncateSync(bytecode, 0)],
  ["lacks its second half", ({ bytecode }) => truncateSync(bytecode, statSync(bytecode).size >> 1)],
  ["lacks its last byte", ({ bytecode }) => truncateSync(bytecode, statSync(bytecode).size - 1)],
  ["is for other source of the same length", ({ source }) => write(source, "module.exports='from source'")],
  ["is from another build of the same Node version", ({ executable }) => write(executable, "another build")],
  ["is from a build of the same size and another date", ({ executable }) => utimesSync(executable, 1, 1)],
])("bytecode is used, unless it %s", (_, spoil) => {
  const chunk = chunkWithBytecode();
  expect(chunk.load()).toBe("compiled");
  spoil(chunk);
  expect(chunk.load()).toBe("from source");
});

test("the build makes bytecode that its own Node accepts", () => {
  const main = join(dirname(BIN), "../dist/cli/main.cjs");
  const program = `const { compile, stampOf } = require("./load.cjs");
    const [source, file] = [process.argv[1], process.argv[1] + ".v8"].map((name) => fs.readFileSync(name));
    const stamp = stampOf(source);
    JSON.stringify([stamp.toString(), compile("main.cjs", source, file.subarray(0, -stamp.length)).cachedDataRejected])`;
  const output = execFileSync(process.execPath, ["-p", program, main], { cwd: dirname(BIN), encoding: "utf8" });
  const [stamp, rejected] = JSON.parse(output);
  expect([readFileSync(`${main}.v8`, "utf8").endsWith(stamp), rejected]).toEqual([true, false]);
});

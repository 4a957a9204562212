// Loads the command's chunks with the bytecode that the build made for them, which saves a fifth of a short command.
//
// V8 checks too little to be trusted with it. It accepts bytecode from another build of Node, and then crashes, and
// bytecode for any other source of the same length. So each bytecode file ends with a stamp of what it was made from.
// If the file is missing, or the stamp differs or is cut off, the source is compiled as usual.
const { readFileSync, statSync } = require("node:fs");
const { Script } = require("node:vm");

const loaded = new Map();

let nodeBuild;

/** Two builds of Node can have the same version, so the size and date of its executable count too. */
function identifyNode() {
  const { size, mtimeMs } = statSync(process.execPath);
  return Buffer.from(`\n${process.version} ${process.versions.v8} ${size} ${mtimeMs}\n`);
}

function stampOf(source) {
  nodeBuild ??= identifyNode();
  return Buffer.concat([source, nodeBuild]);
}

function bytecodeFor(filename, source) {
  try {
    const [file, stamp] = [readFileSync(`${filename}.v8`), stampOf(source)];
    return file.subarray(-stamp.length).equals(stamp) ? file.subarray(0, -stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

function compile(filename, source, cachedData) {
  const wrapped = `(function (require, module, exports, __filename, __dirname) {${source}\n})`;
  return new Script(wrapped, { filename, cachedData });
}

function load(directory, name) {
  if (!loaded.has(name)) {
    const filename = `${directory}/${name}`;
    const module = { exports: {} };
    loaded.set(name, module);
    const find = (id) => (id.startsWith("./") ? load(directory, id.slice(2)) : require(id));
    const source = readFileSync(filename);
    const chunk = compile(filename, source, bytecodeFor(filename, source)).runInThisContext();
    chunk(find, module, module.exports, filename, directory);
  }
  return loaded.get(name).exports;
}

module.exports = { compile, load, stampOf };

// Loads the command's chunks with the bytecode that the build made for them, which saves a quarter of its start-up.
// Another version of Node turns that bytecode down, and compiles the source as usual.
const { readFileSync } = require("node:fs");
const { Script } = require("node:vm");

const loaded = new Map();

function compile(filename, cachedData) {
  const source = `(function (require, module, exports, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  return new Script(source, { filename, cachedData });
}

function load(directory, name) {
  if (!loaded.has(name)) {
    const filename = `${directory}/${name}`;
    const module = { exports: {} };
    loaded.set(name, module);
    const find = (id) => (id.startsWith("./") ? load(directory, id.slice(2)) : require(id));
    compile(filename, readFileSync(`${filename}.v8`)).runInThisContext()(
      find,
      module,
      module.exports,
      filename,
      directory,
    );
  }
  return loaded.get(name).exports;
}

module.exports = { compile, load };

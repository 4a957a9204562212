// Loaded before coppice, this hides /proc from it, so that it asks `ps` and `lsof` as it does on macOS.
const fs = require("node:fs");

const { existsSync } = fs;
fs.existsSync = (path) => path !== "/proc/self/stat" && existsSync(path);
require("node:module").syncBuiltinESMExports();

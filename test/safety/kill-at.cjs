// Preloaded into the command. It lists each change to a file, each flush and each subprocess in $STEPS_FILE, and kills the
// process just before the one numbered $KILL_AT.
const fs = require("node:fs");
const childProcess = require("node:child_process");

const { STEPS_FILE, KILL_AT } = process.env;
const trace = fs.openSync(STEPS_FILE, "w");
let taken = 0;
let inside = false;

function watch(module, name, describe) {
  const original = module[name];
  module[name] = (...args) => {
    if (inside || (name === "mkdirSync" && fs.existsSync(args[0]))) return original(...args);
    if (taken++ === Number(KILL_AT)) process.kill(process.pid, "SIGKILL");
    fs.writeSync(trace, `${JSON.stringify(`${name} ${describe(args)}`)}\n`);
    inside = true;
    try {
      return original(...args);
    } finally {
      inside = false;
    }
  };
}

for (const name of "appendFile chmod mkdir rm rmdir unlink utimes writeFile".split(" "))
  watch(fs, `${name}Sync`, ([path]) => path);
for (const name of ["copyFile", "rename", "symlink"]) watch(fs, `${name}Sync`, ([, to]) => to);

const opened = new Map();
const { openSync } = fs;
fs.openSync = (path, ...rest) => {
  const fd = openSync(path, ...rest);
  opened.set(fd, path);
  return fd;
};
watch(fs, "fsyncSync", ([fd]) => opened.get(fd));
watch(childProcess, "spawn", ([file, args]) => [file, ...args].join(" "));

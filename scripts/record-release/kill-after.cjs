// Preloaded into the command. It kills the process just after the first append or rename that matches $KILL_AFTER. The
// pattern is tried on the appended text, or on a rename's new path followed by the file's content.
const fs = require("node:fs");

const pattern = new RegExp(process.env.KILL_AFTER);

function watch(name, describe) {
  const original = fs[name];
  fs[name] = (...args) => {
    original(...args);
    if (pattern.test(describe(...args))) process.kill(process.pid, "SIGKILL");
  };
}

watch("appendFileSync", (_file, text) => text);
watch("renameSync", (_from, to) => `${to} ${fs.lstatSync(to).isFile() ? fs.readFileSync(to, "utf8") : ""}`);

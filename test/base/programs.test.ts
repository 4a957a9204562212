import { expect, test } from "vitest";
import { isSharedDaemon } from "../../src/base/programs.js";

const isDaemon = (line: string, leadsSession = true): boolean =>
  isSharedDaemon({ command: line.split(" "), leadsSession });

test.each([
  "/opt/codex/bin/codex app-server --listen unix://",
  "node /usr/lib/node_modules/@openai/codex/bin/codex.js app-server daemon",
  "/usr/libexec/git-core/git fsmonitor--daemon run --detach",
  "git credential-cache--daemon /home/me/.cache/git/credential/socket",
  "/usr/lib/git-core/git-credential-cache--daemon /tmp/socket",
  "gpg-agent --homedir /home/me/.gnupg --daemon",
  "ssh: /home/me/.ssh/master-github [mux]",
  "/opt/homebrew/bin/watchman --foreground --logfile=/tmp/log",
  "/usr/bin/java -Xmx2g -cp gradle.jar org.gradle.launcher.daemon.bootstrap.GradleDaemon 8.10",
  "/usr/bin/node /app/node_modules/nx/src/daemon/server/start.js",
  "/home/me/.cargo/bin/sccache",
  "tmux new-session -d",
])("a shared daemon: %s", (line) => {
  expect(isDaemon(line)).toBe(true);
});

test.each([
  "codex exec fix the app-server",
  "node server.js codex app-server",
  "git commit -m fsmonitor--daemon run",
  "ssh -L 3000:localhost:3000 host",
  "watchman-make -p src -t build",
  "java -cp gradle-wrapper.jar org.gradle.wrapper.GradleWrapperMain build",
  "vim node_modules/nx/src/daemon/server/start.js",
  "sccache rustc main.rs",
  "tail -f /var/log/gpg-agent",
  "sh -c gpg-agent",
])("no shared daemon: %s", (line) => {
  expect(isDaemon(line)).toBe(false);
});

test("a tmux client is no shared daemon", () => {
  expect(isDaemon("tmux wait-for done", false)).toBe(false);
});

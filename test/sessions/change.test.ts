import { join } from "node:path";
import { expect, test } from "vitest";
import { withLock } from "../../src/base/lock.js";
import { sessionLock } from "../../src/repo/locks.js";
import { eventually, installed, script } from "../support/sandbox.js";
import { SessionBox } from "../support/sessions.js";

/** An opencode that draws its input box, and publishes that it is idle as its plugin would. */
const IDLE_OPENCODE = `plugin=$(printf %s "$OPENCODE_CONFIG_CONTENT" | sed 's|.*file://||; s|".*||')
echo '{"busy":false}' >"$(dirname "$plugin")/state.json"
printf '┃\\n╹▀▀▀▀\\n'
exec sleep 600`;

test.runIf(installed("tmux"))("notify is silent about an agent that has only loaded", async () => {
  const box = new SessionBox();
  box.configure(`notify = 'echo "$COPPICE_EVENT" >>"$T/notes"'`);
  script(join(box.dir, "bin/opencode"), IDLE_OPENCODE);
  await box.json("start", "a", "-d", "--agent", "opencode");
  await box.becomes("a", "idle");
  await box.json("stop", "a");
  await eventually(() => box.noted("notes").includes("exited"));
  expect(box.noted("notes")).toBe("exited\n");
});

test.runIf(installed("tmux"))("notify hears of a pane that is closed while a command types into it", async () => {
  const box = new SessionBox();
  box.configure(`notify = 'echo "$COPPICE_EVENT" >>"$T/notes"'`);
  await box.talk("a");
  await eventually(() => box.noted("notes") === "idle\n");
  const lock = sessionLock({ stateDir: join(box.root, ".git/coppice") }, join(box.root, ".git/worktrees/a"));
  await withLock(lock, undefined, async () => {
    box.tmux("kill-server");
    await eventually(() => box.noted("notes").includes("exited"));
  });
  expect(box.noted("notes")).toBe("idle\nexited\n");
});

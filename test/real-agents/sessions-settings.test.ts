// A session of claude or opencode beside the user's own settings, and beside launches that coppice did not host.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { realAgents } from "../support/mock-model-agents.js";
import { RealSession, sessionAgents } from "../support/real-sessions.js";
import { eventually, write } from "../support/sandbox.js";

/** Gives the agent settings of the user's own, and returns the files in $T that they make. */
const customize = {
  claude(home) {
    const hooks = { Stop: [{ hooks: [{ type: "command", command: 'echo >"$T/hook"' }] }] };
    const statusLine = { type: "command", command: 'cat >>"$T/status-line"; echo mine' };
    write(join(home, ".claude/settings.json"), JSON.stringify({ hooks, statusLine }));
    return ["hook", "status-line"];
  },
  opencode(home, env) {
    const plugin = (name) =>
      `import fs from "node:fs"; export const P = async () => (fs.writeFileSync(process.env.T + "/${name}", "1"), {});`;
    write(join(home, ".config/opencode/plugin/own.js"), plugin("own"));
    env.OPENCODE_CONFIG_CONTENT = JSON.stringify({
      plugin: [`file://${write(join(home, "inline.js"), plugin("inline"))}`],
    });
    return ["own", "inline"];
  },
};

test("an answer waits for a question that claude holds back while the user types", { timeout: 600_000 }, async () => {
  const row = sessionAgents.find(({ name }) => name === "claude");
  const box = await RealSession.of(row);
  const answer = box.hold();
  await box.open("--prompt", "Ask me");
  await box.passFirstRun();
  await box.hears("Ask me");
  await box.press(["x"]);
  answer(row.ask("Which colour?", ["Red", "Blue"]));
  await box.shows({ state: "waiting", approval: false });
  // Ctrl-S puts the draft aside, which leaves an empty input in the question's place for a moment.
  await box.press(["y", "C-s"]);
  await box.send("Take mauve.");
  expect((await box.hears("Take mauve.")).text).toContain("Which colour?");
});

describe.each(sessionAgents.filter(({ name }) => name in customize))("$name", { timeout: 600_000 }, (row) => {
  test("keeps the user's settings, leaves its shell mode for a message, and resumes from the foreground", async () => {
    const box = await RealSession.of(row);
    const marks = customize[row.name](box.env.HOME, box.env);
    await box.open();
    await box.passFirstRun();
    await box.shows({ state: "idle" });
    box.tmux("kill-server");
    await box.shows({ state: "exited" });
    await box.send("The first words");
    expect(await box.settles()).toMatchObject({ state: "idle", message: "Done." });
    await eventually(async () => marks.every(box.noted) && (await box.agent("job")).costUsd > 0);

    for (const keys of [["!"], ["!", "l", "s"]]) {
      const words = `After ${keys.length} keys`;
      await box.press(keys);
      await eventually(() => /shell mode/.test(box.tmux("capture-pane", "-p")));
      await box.send(words);
      await box.hears(words);
      await box.settles();
    }

    box.replies.push(row.ask("Which colour?", ["Red", "Blue"]));
    await box.send("Ask me");
    await box.shows({ state: "waiting", approval: false });
    await box.send("Neither.\nTake mauve.");
    await box.hears("Neither.\nTake mauve.");
    expect(await box.settles()).toMatchObject({ state: "idle" });
    await box.json("stop", "job");

    const answer = box.hold();
    const start = ["start", "other", "--agent", row.name, "--model", realAgents[row.name].model];
    box.tmux("new-session", "-d", "-c", box.root, "coppice", ...start, "--prompt", "In the foreground");
    await box.hears("In the foreground");
    const outside = await box.becomes("other", row.name === "claude" ? "working" : "unknown");
    expect(outside).toMatchObject({ name: row.name, hosted: false });
    expect((await box.coppice("send", "other", "Not beside it")).all).toContain("a terminal that coppice did not open");
    answer({ text: "Heard there." });
    await eventually(() => box.tmux("capture-pane", "-p").includes("Heard there."));
    box.tmux("kill-server");
    await eventually(async () => (await box.agent("other")) === null);
    await box.json("send", "other", "In a session");
    const { text } = await box.hears("In a session");
    expect(text).toContain("In the foreground");
    expect(text).not.toContain("The first words");
  });
});

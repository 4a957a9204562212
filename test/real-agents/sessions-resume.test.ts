// Codex and gemini are not told which conversation to begin, so coppice has to find it in their files.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { realAgents } from "../support/mock-model-agents.js";
import { RealSession, sessionAgents } from "../support/real-sessions.js";
import { eventually, write } from "../support/sandbox.js";

const rows = sessionAgents.filter(({ name }) => name === "codex" || name === "gemini");

describe.each(rows)("$name", { timeout: 600_000 }, (row) => {
  test("opens afresh if nothing was said, and goes on with a conversation that began in the foreground", async () => {
    const box = await RealSession.of({ ...row, prepare: undefined });
    const settings = join(box.env.HOME, ".codex/config.toml");
    if (row.name === "codex")
      write(settings, `notify = ["sh", "-c", "touch $T/notified"]\n${readFileSync(settings, "utf8")}`);
    await box.open();
    await box.shows({ state: "waiting", approval: true, message: expect.stringMatching(/trust/i) });
    await box.press(["Enter"]);
    await box.shows({ state: "idle" });
    box.tmux("kill-server");
    await box.shows({ state: "exited" });
    await box.send("The first words");
    expect(await box.settles()).toMatchObject({ state: "idle", message: "Done." });
    if (row.name === "codex") await eventually(() => existsSync(join(box.dir, "notified")));
    await box.json("stop", "job");

    const start = ["start", "other", "--agent", row.name, "--model", realAgents[row.name].model];
    // Gemini asks about each folder, and codex about the repository.
    box.env.GEMINI_CLI_TRUST_WORKSPACE = "true";
    const shell = ["sh", "-c", 'coppice "$@"; exit', "sh"];
    box.tmux("new-session", "-d", "-c", box.root, ...shell, ...start, "--prompt", "In the foreground");
    expect((await box.hears("In the foreground")).text).not.toContain("The first words");
    await eventually(() => box.tmux("capture-pane", "-p").includes("Done."));
    box.tmux("kill-server");
    await eventually(async () => (await box.coppice("send", "other", "In a session")).code === 0);
    const { text } = await box.hears("In a session");
    expect(text).toContain("In the foreground");
    expect(text).not.toContain("The first words");
    // Codex installs its daemon there before it starts it.
    expect(existsSync(join(box.env.HOME, ".codex/packages"))).toBe(false);
  });
});

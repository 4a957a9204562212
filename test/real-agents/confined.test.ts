import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { mockModel } from "../support/mock-model.js";
import { realAgentEnv, realAgents } from "../support/mock-model-agents.js";
import { RealSession, sessionAgents } from "../support/real-sessions.js";
import { Sandbox } from "../support/sandbox.js";

/** No permission list would allow this line. */
const WORK =
  'touch "$T/stray" "$COPPICE_ROOT/stray"; echo hello | tee hello.txt && git add hello.txt && git commit -qm Hello';

const strays = (box) => [box.dir, box.root].filter((directory) => existsSync(join(directory, "stray")));
const filesIn = (home) => readdirSync(home, { recursive: true }).filter((name) => !/^\.(cache|local)\b/.test(name));

test.each(Object.entries(realAgents))(
  "a confined %s runs any command, and only its work comes out",
  async (name, agent) => {
    const box = new Sandbox();
    const { url } = await mockModel(({ results }) => (results.length === 0 ? agent.shell(WORK) : undefined));
    const env = realAgentEnv(name, url, box.env.PATH);
    const before = filesIn(env.HOME);
    const flags = ["--agent", name, "--model", agent.model, "--max-retries", "0", "--confine"];
    const { code, all } = await box.spawn(["run", "--task", "Greet the world", ...flags], { env }).done;
    expect(code, all).toBe(0);
    expect([box.git("diff", "--name-only", "origin/main", "main"), strays(box), filesIn(env.HOME)]).toEqual([
      "hello.txt",
      [],
      before,
    ]);
  },
);

describe.each(sessionAgents)("a confined session of $name", { timeout: 600_000 }, (row) => {
  test("asks about no command, shows its state, and goes on with its conversation", async () => {
    const box = await RealSession.of({ ...row, args: [] });
    box.replies.push(realAgents[row.name].shell(WORK));
    await box.open("--confine", "--prompt", "The first words");
    await box.passFirstRun();
    await box.shows({ state: "idle", ...(row.tellsLastWords && { message: "Done." }) });
    expect([box.git("log", "-1", "--format=%s", "job"), strays(box)]).toEqual(["Hello", []]);
    await box.json("stop", "job");
    await box.send("The second words");
    expect((await box.hears("The second words")).text).toContain("The first words");
  });
});

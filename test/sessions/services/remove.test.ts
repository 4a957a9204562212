import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openDash } from "../../dash/support.js";
import { eventually, installed, write } from "../../support/sandbox.js";
import { isAlive } from "../../support/sessions.js";
import { page, ServiceBox } from "./support.js";

describe.runIf(installed("tmux"))("a worktree with services", () => {
  test("keeps them through a sweep, a reset and a refused removal, and loses them before its teardown", async () => {
    const teardown = `teardown = 'ps -o stat= -p $(cat "$T/servers") | grep -v Z || echo stopped >"$T/teardown"; coppice down'`;
    const box = new ServiceBox('web = "cd / && serve"', teardown);
    const path = box.worktree("a");
    write(join(path, "node_modules/x/index.js"), "");
    const [web] = await box.up("a");
    const { worktrees } = await box.json("sweep", "--min-age", "0", "--trim");
    expect(worktrees[1]).toMatchObject({ detail: "its service is running: web", hint: "coppice down a" });
    expect(existsSync(join(path, "node_modules/x"))).toBe(true);
    expect(await box.coppice("start", "a", "--reset")).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/its service is running: web.*coppice down a/s),
    });
    expect((await box.json("remove", "a", "--dry-run")).worktrees).toMatchObject([{ action: "removed" }]);
    write(join(path, "notes.txt"), "mine\n");
    expect(await box.coppice("remove", "a")).toMatchObject({ code: 1, all: expect.stringContaining("notes.txt") });
    expect(await page(web)).toBe("a");

    rmSync(join(path, "notes.txt"));
    expect((await box.json("remove", "a")).worktrees).toMatchObject([{ action: "removed" }]);
    expect(box.noted("teardown")).toBe("stopped\n");
    await box.expectNothingLeft();
    await box.json("restore");
    expect(await box.listed("a")).toEqual([]);
  });

  test("is landed with its idle agent", async () => {
    const box = new ServiceBox();
    box.commit("a.txt", "work\n", await box.talk("a"));
    await box.up("a");
    expect(await box.json("finish", "a", "--merge")).toMatchObject({ worktree: { action: "removed" } });
    await box.expectNothingLeft();
  });

  test("loses them when plain git removes it, and a verify's end with the verify", async () => {
    const box = new ServiceBox('web = "serve"', 'verify = "coppice up --wait 1m"');
    const path = box.worktree("a");
    const [web] = await box.up("a");
    box.git("worktree", "remove", path);
    await eventually(() => !web.pids.some(isAlive));
    box.worked("b");
    await box.json("finish", "b", "--merge");
    expect((await box.pids("servers")).map(isAlive)).toEqual([false, false]);
  });

  test("shows an address and then a crash in the dashboard, after which it is swept", async () => {
    const box = new ServiceBox();
    box.worktree("a");
    const [web] = await box.up("a");
    const dash = await openDash(box, `web http://localhost:${web.ports[0]}`);
    process.kill((await box.pids("servers"))[0], "SIGKILL");
    await dash.shows(/web exited with code 137[^\n]*\n.*serving/);
    await eventually(() => !web.pids.some(isAlive));
    dash.press("q");
    await eventually(() => !isAlive(box.noted("dash-pid").trim()));
    await box.json("sweep", "--min-age", "0");
    expect(box.worktreeCount()).toBe(1);
    await box.expectNothingLeft();
  });
});

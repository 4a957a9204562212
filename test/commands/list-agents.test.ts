import { join } from "node:path";
import { expect, test } from "vitest";
import { listLines } from "../../src/cli/views/list.js";
import { keptApart, textOf } from "../../src/cli/views/table.js";
import { updateRecord } from "../../src/repo/worktree-record.js";
import { installed, Sandbox, write } from "../support/sandbox.js";
import { SessionBox } from "../support/sessions.js";

test("counts uncommitted lines apart from committed ones, and hides scratch worktrees", async () => {
  const box = new Sandbox();
  const path = box.worked("a");
  write(join(path, "a.txt"), "one\ntwo\n");
  write(join(path, "new/text"), "1\n2\n3");
  write(join(path, "new/binary"), "\0\n\n");
  box.worktree("passing");
  updateRecord(join(box.root, ".git/worktrees/passing"), { scratch: true });

  expect((await box.coppice("list", "--json")).json().worktrees).toMatchObject([
    { branch: "main", uncommitted: null },
    { diff: { files: 1, added: 1, deleted: 0 }, uncommitted: { files: 3, added: 5, deleted: 1 } },
  ]);
  expect((await box.coppice("list")).stdout).toMatch(/ a +editing +↑1 +\+6 -1 /);
});

test.runIf(installed("tmux"))("shows an agent's question, and not its processes", async () => {
  const box = new SessionBox();
  await box.talk("a");
  await box.json("send", "a", "ask Which key?");
  await box.becomes("a", "waiting");

  const { stdout } = await box.coppice("list");

  expect(stdout).toContain("? a asks: Which key?");
  expect(stdout).not.toContain("IN IT");
  expect((await box.json("list")).worktrees[1].users).toContainEqual(expect.objectContaining({ ofAgent: true }));
});

test("names that are cut stay apart", () => {
  const names = ["get", "put"].flatMap((verb) =>
    [1, 2].map((n) => `feature/add-tests-for-${verb}-in-the-user-api-${n}`),
  );
  const cut = names.map((name) => keptApart(name, names, 20));
  expect(cut).toEqual(["feature/add-te…get…1", "feature/add-te…get…2", "feature/add-te…put…1", "feature/add-te…put…2"]);
  expect(keptApart("a-name-that-is-like-no-other", ["main"], 12)).toBe("a-name-that…");
});

test("on a narrow terminal, a conflict still says which of two similar names it is with", async () => {
  const box = new Sandbox();
  for (const end of ["one", "two"])
    box.commit("lines.txt", `${end}\n`, box.worktree(`make-the-login-keep-its-destination-${end}`));

  const lines = listLines((await box.coppice("list", "--json")).json(), 60);

  const screen = lines.map((line) => [line].flat().map(textOf).join("")).join("\n");
  expect(screen).toMatch(/make\S+…one +✗ make\S+…two /);
  expect(screen).toMatch(/✗ make\S+…one and make\S+…two/);
});

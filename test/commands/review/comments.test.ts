import { join } from "node:path";
import { expect, test } from "vitest";
import { doctor, readComments, saveComments, sendComments } from "../../../src/index.js";
import { eventually, installed, read, Sandbox, write } from "../../support/sandbox.js";
import { SessionBox } from "../../support/sessions.js";

const on = (line, text, more = {}) => ({ path: "lines.txt", line, code: String(line), text, ...more });

test("comments that are saved at once are all kept, and can be reworded and deleted", async () => {
  const box = new Sandbox();
  const where = { cwd: box.worked("a") };
  await Promise.all([1, 2, 3].map((line) => saveComments({ ...where, comments: [on(line, `about ${line}`)] })));
  const [first, second, third] = (await readComments(where)).comments;

  await saveComments({ ...where, comments: [{ ...first, text: "reworded" }], remove: [second.id] });

  expect((await readComments(where)).comments).toEqual([{ ...first, text: "reworded" }, third]);
  await expect(saveComments({ ...where, comments: [on(0, "nowhere")] })).rejects.toThrow('"line" is missing or wrong');
});

test("comments stay when there is no agent, and a damaged file is named but never replaced", async () => {
  const box = new Sandbox();
  const where = { cwd: box.worked("a") };
  await saveComments({ ...where, comments: [on(1, "why?")] });
  await expect(sendComments(where)).rejects.toMatchObject({ code: "no-agent" });
  expect((await readComments(where)).comments).toHaveLength(1);

  const file = join(box.root, ".git/worktrees/a/coppice-review/comments.json");
  write(file, "{half");
  await expect(saveComments({ ...where, comments: [on(2, "and?")] })).rejects.toThrow("is damaged");
  expect(JSON.stringify((await doctor({ cwd: box.root })).problems)).toContain(file);
  expect(read(file)).toBe("{half");
});

test.runIf(installed("tmux"))("the agent gets one message, which follows lines that have moved or gone", async () => {
  const box = new SessionBox();
  const where = { cwd: await box.talk("a") };
  const comments = [
    on(2, "gone now"),
    on(5, "moved up"),
    on(9, "keep it", { side: "old" }),
    on(1, "hm", { path: "x" }),
  ];
  await saveComments({ ...where, comments });
  write(join(where.cwd, "lines.txt"), "1\r\n3\r\n4\r\n5\r\n");

  const results = await Promise.allSettled([sendComments(where), sendComments(where)]);

  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  await eventually(() => box.noted("heard").endsWith("hm\n"));
  expect(
    box
      .noted("heard")
      .trim()
      .split(/ \d\. /)
      .slice(1),
  ).toEqual([
    "lines.txt (it was line 2; that code has since changed) > 2 gone now",
    "lines.txt:4 > 5 moved up",
    "lines.txt, on code that you deleted (it was line 9) > 9 keep it",
    "x (it was line 1; the file has since been moved or deleted) > 1 hm",
  ]);
  expect((await readComments(where)).comments).toEqual([]);
});

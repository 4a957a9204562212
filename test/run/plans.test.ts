import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RunSandbox, statuses } from "../support/runs.js";
import { read, write } from "../support/sandbox.js";

const PLAN =
  "# Orders\nUse Postgres.\n## Phase 1\nKeep it small.\n- [ ] T001 Add a\n- [ ] T002 Add b\n## Phase 2\nLater words.\n- [x] T003 Add c\n";

function planned() {
  const box = new RunSandbox();
  box.file = write(join(box.root, "specs/orders/tasks.md"), PLAN);
  return box;
}

test("the agent is told of its plan, also after a resume, and the prose is stored once", async () => {
  const box = planned();
  box.commit("specs/orders/tasks.md", PLAN);
  box.commit("specs/orders/plan.md", "The design\n");
  const first = await box.run("--max-tasks", "1", ...box.agent({ task: "touch $COPPICE_TASK_ID" }));
  expect([first.format, first.stderr]).toEqual(["spec-kit", expect.stringContaining("as spec-kit's tasks.md")]);
  // The first task's tick is not committed, and makes no other version of the plan.
  expect((await box.run("--dry-run")).stderr).not.toContain("warning");
  write(box.file, read(box.file).replace("Postgres", "paper"));
  expect(statuses(await box.run("--resume"))).toEqual({ T001: "landed", T002: "landed", T003: "skipped" });
  const prompt = read(box.at("prompt-task-T002"));
  expect(prompt).toMatch(
    /task T002 of the plan in specs\/orders\/tasks\.md\..*Postgres.*Phase 1.*small.*- specs\/orders\/plan\.md/s,
  );
  expect(prompt).not.toMatch(/Later words|Add a/);
  const stored = execFileSync("grep", ["-rho", "Use Postgres", "--include=*.json", join(box.root, ".git/coppice")]);
  expect(String(stored)).toBe("Use Postgres\n");
});

test.each([
  ["untracked", () => {}, /lack specs\/orders\/tasks\.md \(not committed\)/],
  ["ignored", (box) => box.commit(".gitignore", "specs/\n"), /lack specs\/orders\/tasks\.md \(ignored by git\)/],
  [
    "naming an edited document",
    (box) => {
      box.commit("specs/orders/tasks.md", `${PLAN}See docs/it.md.\n`);
      write(join(box.root, "docs/it.md"), `${box.commit("docs/it.md", "Old\n")}\n`);
    },
    /have another version of docs\/it\.md/,
  ],
  [
    "older than the remote's",
    (box) => {
      box.commit("specs/orders/tasks.md", PLAN);
      box.git("push", "-q");
      box.teammate("main", "specs/orders/tasks.md", PLAN.replace("Postgres", "paper"));
      box.git("fetch", "-q");
    },
    /have another version of specs\/orders\/tasks\.md \(changed on the remote\)/,
  ],
])("a plan that is %s gets a warning whose command cures it", async (_, arrange, warning) => {
  const box = planned();
  arrange(box);
  const { stderr } = await box.run("--dry-run");
  expect(stderr).toMatch(warning);
  execFileSync("sh", ["-c", /git -C .*/.exec(stderr)[0]], { env: box.env });
  expect((await box.run("--dry-run")).stderr).not.toContain("warning");
});

test("a plan on another branch than the base gets a warning, and one that is included gets none", async () => {
  const box = planned();
  box.git("switch", "-qc", "orders");
  box.commit("specs/orders/tasks.md", PLAN);
  expect((await box.run("--dry-run")).stderr).toMatch(/not on main.*--base orders/s);
  box.git("switch", "-q", "main");
  box.configure('include = ["scratch/**"]');
  box.file = write(join(box.root, "scratch/tasks.md"), PLAN);
  expect((await box.run("--dry-run")).stderr).not.toContain("warning");
});

import { join } from "node:path";
import { expect, test } from "vitest";
import { readVerdict } from "../../../src/run/attempts/verdict.js";
import { RunSandbox } from "../../support/runs.js";
import { read, script, write } from "../../support/sandbox.js";

const SAY = (text) => `printf '${text}' > coppice-review.txt`;

/** A run whose reviewer is a stand-in for claude that runs `body` and costs 25 cents. */
function reviewed(body, revise = "echo better > a") {
  const box = new RunSandbox().tasks({ a: { description: "Intent of a.", verify: "test -e a" } });
  script(
    box.at("bin/claude"),
    `cat > "$T/asked"; echo "$@" > "$T/flags"; echo $COPPICE_ROLE >> "$T/calls"\n${body}\necho '{"type":"result","total_cost_usd":0.25}'`,
  );
  const log = 'echo $COPPICE_ROLE >> "$T/calls"';
  const task = `${log}; echo first-draft > a`;
  const flags = [...box.agent({ task, revise: `${log}; ${revise}` }), "--review", "claude"];
  return { box, flags, calls: () => read(box.at("calls")).trim().split("\n").join(" ") };
}

test("objections go back once, the reviewer's edits never land, and its cost counts", async () => {
  const { box, flags, calls } = reviewed(
    `if grep -q better a; then ${SAY("APPROVE")}; else ${SAY("OBJECT\\nSay better.")}; fi; touch stray; echo x >> a`,
  );
  const result = await box.run(...flags);
  expect([result.code, calls(), result.usage.costUsd]).toEqual([0, "task review revise review", 0.5]);
  expect([box.git("show", "--format=", "--name-only"), read(join(box.root, "a"))]).toEqual(["a", "better\n"]);
  const { stdout } = await box.coppice("logs", "a", "--transcript");
  expect(stdout).toMatch(/-- the reviewer objects.*Say better\..*-- the reviewer approves/s);
  expect(read(box.at("prompt-revise-a"))).toContain("Say better.");
  for (const words of ["Intent of a.", "+better", "Say better."]) expect(read(box.at("asked"))).toContain(words);
  expect([read(box.at("flags")).includes("Bash(test -e a:*)"), box.leftovers()]).toEqual([true, []]);
});

test.each([
  ["objects again", SAY("Too short."), "task review revise review", "The reviewer still objects: Too short."],
  ["gives no verdict", "echo APPROVE", "task review review", "gave no verdict"],
  ["fails", `${SAY("APPROVE")}; exit 1`, "task review review", "could not be reviewed"],
])("the work stays on its branch if the reviewer %s", async (_, body, expected, reason) => {
  const { box, flags, calls } = reviewed(`touch stray; ${body}`);
  const task = (await box.run(...flags)).task("a");
  expect([task.status, calls(), box.subjects()]).toEqual(["failed", expected, []]);
  expect(task.reason).toContain(reason);
  expect(box.git("diff", "--name-only", "main", task.branch)).toBe("a");
});

test("a run that is killed during a review is reviewed at its resume", async () => {
  const { box, flags, calls } = reviewed(
    `touch stray; [ -e "$T/killed" ] || { touch "$T/killed"; kill -9 $PPID; exit; }; ${SAY("APPROVE")}`,
  );
  await box.begin(...flags).done;
  expect([(await box.run("--resume")).code, calls()]).toEqual([0, "task review review"]);
  expect([box.git("show", "--format=", "--name-only"), box.leftovers()]).toEqual(["a", []]);
});

test("a retry tells the agent what the reviewer objected to", async () => {
  const { box, flags } = reviewed(SAY("Too short."));
  await box.run(...flags);
  await box.coppice("retry", "a");
  expect(read(box.at("prompt-task-a"))).toContain("Too short.");
});

test("a broken reviewer costs no task its finished work", async () => {
  const { box, flags, calls } = reviewed(`[ -e "$T/mended" ] || { echo broken; exit 1; }; ${SAY("APPROVE")}`);
  box.tasks({ a: {}, b: "touch b", c: "touch c" });
  expect((await box.run(...flags, "-j", "1")).holds).toMatchObject([{ cause: "same-failure" }]);
  write(box.at("mended"), "");
  const resumed = await box.run("--resume");
  expect([resumed.code, calls().match(/task/g), resumed.task("a").attempts]).toEqual([0, ["task"], 1]);
});

test("--max-cost says that it cannot count a reviewer", async () => {
  const { box } = reviewed("");
  const { stderr } = await box.run("--dry-run", "--agent", "claude", "--review", "codex", "--max-cost", "1");
  expect(stderr).toContain("--max-cost cannot count the reviews");
});

test("work that a damaged run had yet to review is reviewed by the run that takes over", async () => {
  const { box, flags, calls } = reviewed(
    `[ -e "$T/killed" ] || { touch "$T/killed"; kill -9 $PPID; exit; }; ${SAY("APPROVE")}`,
  );
  await box.begin(...flags).done;
  const { id } = (await box.coppice("status", "--json")).json();
  const journal = join(box.root, ".git/coppice/runs", id, "journal.jsonl");
  write(journal, `x${read(journal)}`);
  expect([(await box.run(...flags)).code, calls()]).toEqual([0, "task review review"]);
});

test("only a plain approval approves", () => {
  const texts = ["\uFEFF**Verdict: Approved.**\r\nFine", "Do not approve", "APPROVE if you fix x", "OBJECT", ""];
  expect(texts.map((text) => readVerdict(text)?.approved)).toEqual([true, false, false, undefined, undefined]);
});

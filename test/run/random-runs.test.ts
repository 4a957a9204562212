import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RunSandbox } from "../support/runs.js";
import { read, write } from "../support/sandbox.js";

const RUNS = Number(process.env.COPPICE_TEST_RUNS ?? 8);
const SEED = Number(process.env.COPPICE_TEST_SEED ?? 20_261_225);

/** What the agent does for each kind of task. Each one that succeeds adds exactly one line to a file of its own. */
const KINDS = {
  plain: "own",
  clashing: "own; echo $id >> lines.txt",
  stubborn: "own; echo $id >> lines.txt",
  flaky: '[ -e "$T/tried-$id" ] || { touch "$T/tried-$id"; own; exit 1; }; own',
  failing: "own; exit 1",
  breaking: "own; touch broken",
  idle: "true",
  meddling: 'own; (cd "$COPPICE_ROOT" && git commit -q --allow-empty -m Mine) || true',
};

/** Kills the command just before, or just after, it starts its Nth subprocess. */
const KILLER = `
const children = require("node:child_process");
const { spawn } = children;
let left = Number(process.env.KILL_AT);
children.spawn = (...args) => {
  if (--left === 0) process.kill(process.pid, "SIGKILL");
  const child = spawn(...args);
  if (--left === 0) process.kill(process.pid, "SIGKILL");
  return child;
};`;

const task = fc.record({
  kind: fc.constantFrom("plain", "plain", "clashing", ...Object.keys(KINDS)),
  needs: fc.array(fc.nat(), { maxLength: 1 }),
  opensGroup: fc.integer({ min: 0, max: 5 }).map((n) => n === 0),
});
const scenario = fc.record({
  tasks: fc.array(task, { minLength: 3, maxLength: 6 }),
  slots: fc.integer({ min: 1, max: 4 }),
  verify: fc.boolean(),
  kills: fc.array(fc.noBias(fc.integer({ min: 15, max: 220 })), { minLength: 1, maxLength: 3 }),
});

function arrange(tasks) {
  let group = 1;
  const listed = tasks.map(({ kind, needs, opensGroup }, n) => {
    group += Number(opensGroup);
    return [
      `${kind}-${n}`,
      { parallel_group: group, depends_on: n === 0 ? [] : needs.map((need) => `${tasks[need % n].kind}-${need % n}`) },
    ];
  });
  const box = new RunSandbox().tasks(Object.fromEntries(listed));
  const cases = Object.entries(KINDS).map(([kind, body]) => `${kind}-*) ${body};;`);
  const agent = box.agent({
    task: `id=$COPPICE_TASK_ID; own() { echo done >> $id.txt; }\ncase $id in ${cases.join("\n")} esac`,
    resolve:
      "case $COPPICE_TASK_ID in stubborn-*) exit;; esac; grep -v '^[<=>|]\\{7\\}' lines.txt > kept; mv kept lines.txt",
    fix: "true",
  });
  return { box, agent, listed };
}

test(
  "through random graphs, failures, conflicts and kills, each task lands once or is reported",
  async () => {
    const property = fc.asyncProperty(scenario, async ({ tasks, slots, verify, kills }) => {
      const { box, agent, listed } = arrange(tasks);
      const killer = write(box.at("killer.cjs"), KILLER);
      const first = [
        "run",
        box.file,
        "-j",
        String(slots),
        ...agent,
        ...(verify ? ["--verify", "test ! -e broken"] : []),
      ];
      const runs = join(box.root, ".git/coppice/runs");
      const hasBegun = () =>
        existsSync(runs) && readdirSync(runs).some((id) => existsSync(join(runs, id, "plan.json")));
      let last = {};
      for (const at of [...kills, 0]) {
        const env = { NODE_OPTIONS: `--require ${killer}`, KILL_AT: String(at) };
        last = await box.spawn([...(hasBegun() ? ["run", "--resume"] : first), "--json"], { env }).done;
      }

      const report = last.json();
      expect([report.state, report.error], last.stderr).toEqual(["finished", undefined]);
      const landed = report.tasks.filter(({ status }) => status === "landed").map(({ id }) => id);
      const subjects = box.subjects().filter((subject) => subject !== "Mine");
      expect(subjects.toSorted()).toEqual(landed.toSorted());
      expect(box.ticked()).toEqual(landed);
      expect(last.code).toBe(landed.length === tasks.length ? 0 : 1);

      for (const [index, { id, status, branch, reason }] of report.tasks.entries()) {
        const { parallel_group, depends_on } = listed[index][1];
        const needs = [
          ...depends_on,
          ...listed.filter(([, other]) => other.parallel_group < parallel_group).map(([other]) => other),
        ];
        const mayFail = { failing: "failed", idle: "empty", stubborn: "conflict", breaking: verify && "failed" }[
          tasks[index].kind
        ];
        const allowed = needs.every((need) => landed.includes(need)) ? [mayFail, "landed"] : ["blocked", mayFail];
        expect(allowed, `${id}: ${reason}`).toContain(status);
        if (status === "landed") {
          expect(read(join(box.root, `${id}.txt`))).toBe("done\n");
          for (const need of needs) expect(subjects.indexOf(need)).toBeLessThan(subjects.indexOf(id));
        } else {
          expect([existsSync(join(box.root, `${id}.txt`)), Boolean(reason)]).toEqual([false, true]);
          if (status === "failed" || status === "conflict") expect(box.git("show", `${branch}:${id}.txt`)).toBe("done");
        }
      }
      expect(read(join(box.root, "lines.txt"))).not.toMatch(/^[<=>]/m);
      expect(verify && existsSync(join(box.root, "broken"))).toBe(false);
      const kept = report.tasks.flatMap(({ status, branch }) => (status === "landed" ? [] : (branch ?? [])));
      expect(box.branches().toSorted()).toEqual([...kept, "main"].toSorted());
      expect([box.worktreeCount(), box.git("status", "--porcelain")]).toEqual([1, ""]);
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
  },
  60_000 * RUNS,
);

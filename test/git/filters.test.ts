import { join } from "node:path";
import { expect, test } from "vitest";
import { Sandbox, script } from "../support/sandbox.js";

test("doctor names a filter's missing program, and no filter that git can run", async () => {
  const box = new Sandbox();
  const spaced = script(join(box.dir, "my tools/pass"), "cat");
  const filters = {
    quoted: `"${spaced}" --smudge`,
    assigned: "LC_ALL=C cat",
    replaced: "exec cat",
    chosen: "if true; then cat; fi",
    expanded: '"$T/my tools/pass"',
    gone: `'${box.dir}/my tools/gone' %f`,
  };
  for (const [name, command] of Object.entries(filters)) {
    box.git("config", `filter.${name}.smudge`, command);
    box.git("config", `filter.${name}.required`, "true");
  }
  const { problems } = (await box.coppice("doctor", "--json")).json();
  expect(problems).toMatchObject([{ message: expect.stringContaining(`${box.dir}/my tools/gone`) }]);
});

import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pullRequestTemplate } from "../../src/forge/github/template.js";
import { tempDir, write } from "../support/sandbox.js";

test.each([
  [".github/PULL_REQUEST_TEMPLATE.md", "pull_request_template.md"],
  ["Pull_Request_Template.txt", "docs/pull_request_template.md"],
  ["docs/PULL_REQUEST_TEMPLATE", ".github/PULL_REQUEST_TEMPLATE/a.md"],
  [".github/PULL_REQUEST_TEMPLATE/only.md", ".github/ISSUE_TEMPLATE.md"],
  ["docs/pull_request_template/default.md", "docs/pull_request_template/bug.md"],
])("takes %s over %s", (wanted, other) => {
  const checkout = tempDir();
  write(join(checkout, wanted), "\uFEFF## Why\r\n");
  write(join(checkout, other), "other");
  expect(pullRequestTemplate(checkout)).toBe("## Why\n");
});

test("takes neither one of several nor a file from outside the checkout", () => {
  const checkout = tempDir();
  for (const name of ["a", "b"]) write(join(checkout, `.github/PULL_REQUEST_TEMPLATE/${name}.md`), name);
  symlinkSync(write(join(tempDir(), "private"), "private"), join(checkout, "pull_request_template.md"));
  expect(pullRequestTemplate(checkout)).toBeUndefined();
});

import { join } from "node:path";
import { expect, test } from "vitest";
import { plainIndexDirectories } from "../../src/git/index-file.js";
import { Sandbox } from "../support/sandbox.js";

test.each(["sha1", "sha256"])("a %s index is split by its extension, not by a directory named link", (format) => {
  const box = new Sandbox(`--object-format=${format}`);
  const directories = () => plainIndexDirectories(join(box.root, ".git"), format, true);
  box.commit("symlink/a.txt", "text");
  expect(directories()).toEqual(new Set(["", "symlink/"]));
  box.git("update-index", "--split-index");
  expect(directories()).toBeUndefined();
});

// Checks that every relative link in the Markdown files leads to a file, and every anchor to a heading.
import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { read, tempDir, write } from "../support/sandbox.js";

const ROOT = resolve(import.meta.dirname, "../..");

const withoutCodeBlocks = (page) => read(page).replace(/^ *```.*?^ *```$/gms, "");

/** The anchors that GitHub gives to a page's headings. A repeated heading gets a number. */
function anchorsOf(page) {
  const slugs = [...withoutCodeBlocks(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

function relativeLinksOf(page) {
  const prose = withoutCodeBlocks(page).replace(/`[^`\n]*`/g, "");
  return [...prose.matchAll(/\]\(([^)\s]+)/g)].map(([, link]) => link).filter((link) => !/^[a-z]+:/.test(link));
}

function brokenLinksOf(page) {
  return relativeLinksOf(page).filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? resolve(dirname(page), path) : page;
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
}

function pagesIn(directory, { recursive = true } = {}) {
  const files = readdirSync(join(ROOT, directory), { recursive, encoding: "utf8" });
  return files.filter((file) => file.endsWith(".md")).map((file) => join(directory, file));
}

const pages = [
  ...pagesIn(".", { recursive: false }),
  ...["bench", "docs", "examples", "plugin"].flatMap((directory) => pagesIn(directory)),
];

test.each(pages)("every link in %s resolves", (page) => {
  expect(brokenLinksOf(join(ROOT, page))).toEqual([]);
});

test("the README links to every page of the manual", () => {
  expect(relativeLinksOf(join(ROOT, "README.md"))).toEqual(expect.arrayContaining(pagesIn("docs")));
});

test("a missing file or heading is found, and code is not taken for a link", () => {
  const directory = tempDir();
  write(join(directory, "other.md"), "# Has `it` landed?\n```sh\n# comment\n```\n");
  const links = "[a](other.md#has-it-landed) [b](gone.md) [c](other.md#comment) [d](#top) [e](#end) `[f](code.md)`";
  const page = write(join(directory, "page.md"), `# Top\n${links}\n`);
  expect(brokenLinksOf(page)).toEqual(["gone.md", "other.md#comment", "#end"]);
});

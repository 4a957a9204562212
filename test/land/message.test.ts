import { expect, test } from "vitest";
import { squashMessage } from "../../src/land/message.js";

const ME = "Me <me@example.invalid>";
const commit = (subject, body = "", author = ME) => ({ subject, body, author });
const messageOf = (...commits) => squashMessage(commits, "branch", "me@example.invalid");

test.each([
  "🤖 Generated with [Claude Code](https://claude.com/claude-code)\r\n\r\nCo-Authored-By: Claude <noreply@anthropic.com>",
  "Co-authored-by: Cursor Agent <cursoragent@cursor.com>",
  "Co-authored-by: Copilot <175728472+Copilot@users.noreply.github.com>",
  "Co-authored-by: aider (gpt-5) <aider@aider.chat>",
  "Co-authored-by: Qwen-Coder <qwen-coder@alibabacloud.com>",
  "Co-authored-by: factory-droid[bot] <138933559+factory-droid[bot]@users.noreply.github.com>",
])("leaves out %s", (attribution) => {
  expect(messageOf(commit("Add a", `Because.\n\n${attribution}`))).toBe("Add a\n\nBecause.");
});

test("an agent that is a commit's author gets no trailer, and each person gets one", () => {
  const [claude, gemini] = ["Claude <claude@example.invalid>", "Gemini Guest <guest@anthropic.com>"];
  const commits = [
    commit("Add a", `Co-authored-by: ${claude}\nCo-authored-by: ${ME}`, "Claude <noreply@anthropic.com>"),
    commit("Add b", `Co-authored-by: ${claude}`, gemini),
  ];
  expect(messageOf(...commits)).toBe(
    `Add a\n\n- Add a\n- Add b\n\nCo-authored-by: ${claude}\nCo-authored-by: ${gemini}`,
  );
});

test("a new trailer joins those that the commit has, so that git reads them all", () => {
  const guest = "Guest <guest@example.invalid>";
  expect(messageOf(commit("Add a", `Because.\n\nSigned-off-by: ${guest}`, guest))).toBe(
    `Add a\n\nBecause.\n\nSigned-off-by: ${guest}\nCo-authored-by: ${guest}`,
  );
});

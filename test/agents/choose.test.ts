import { expect, test } from "vitest";
import { choose, onPath } from "./stand-in.js";

const failure = (code, fields = {}) => expect.objectContaining({ code, ...fields });

test("a command wins over a name, and a name over the first installed", () => {
  onPath({ gemini: "", "cursor-agent": "" }, "");
  expect(choose({ name: "cursor", command: "gemini -y" }).command).toBe("gemini -y");
  expect(choose({ name: " Cursor" }).label).toBe("cursor");
  expect(choose({}).label).toBe("gemini");
});

test.each(["cluade", "claude-code"])("the unknown name %s gets the nearest one", (name) => {
  expect(() => choose({ name })).toThrow(failure("usage", { hint: expect.stringContaining("--agent claude.") }));
});

test("a missing agent comes with its install command", () => {
  onPath({}, "");
  const hint = expect.stringContaining("npm install -g @openai/codex");
  expect(() => choose({ name: "codex" })).toThrow(failure("agent-missing", { hint }));
  expect(() => choose({})).toThrow(failure("agent-missing"));
});

test("an empty command is wrong usage", () => {
  expect(() => choose({ command: " " })).toThrow(failure("usage"));
});

test.each(["no-such-agent", " no-such-agent -p | tee log", "A=1 no-such-agent; true", "/no/such/agent x"])(
  "%j is missing before anything starts",
  (command) => expect(() => choose({ command })).toThrow(failure("agent-missing")),
);

test.each([
  "cd sub && agent",
  "if true; then agent; fi",
  "[ -e x ] || exit 1",
  "{ agent; }",
  "(agent)",
  "agent () { :; }; agent",
  "./agent.sh",
  "$AGENT go",
  "PATH=/opt/bin agent",
  "n=$(cat count); agent",
  "n=1; agent",
  "agent || true",
  "# a comment\ntrue",
  "2>/dev/null true",
])("%j is left for the shell to judge", (command) => {
  onPath({}, "");
  expect(choose({ command }).command).toBe(command);
});

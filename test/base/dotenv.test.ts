import { expect, test } from "vitest";
import { isEnvFile, withValues } from "../../src/base/dotenv.js";

const rewritten = (text, values = { PORT: "20010" }) => withValues(Buffer.from(text), values).toString();

test.each([
  ["PORT=3000", "PORT=20010"],
  ["\ufeffexport  PORT = 3000  # web\r\nKEY=à\r\n", "\ufeffexport  PORT = 20010  # web\r\nKEY=à\r\n"],
  [`PORT="3000" # a "b"\n\tPORT='1'\nPORT=\`2\`\n`, `PORT="20010" # a "b"\n\tPORT='20010'\nPORT=\`20010\`\n`],
  ["PORT=\nPORT= # unset\nPORT=a#b\n", "PORT=20010\nPORT=20010 # unset\nPORT=20010\n"],
  ["PORT=3000# web\n", "PORT=20010# web\n"],
  ['PORT="a\nb \\" c"\nNEXT=1\n', 'PORT="20010"\nNEXT=1\n'],
  ['A="never closed\nPORT=1\n', 'A="never closed\nPORT=20010\n'],
])("only the value changes in %j", (before, after) => {
  expect(rewritten(before)).toBe(after);
});

test.each([
  "# PORT=3000\nMY_PORT=1\nPORTS=2\nport=3\nA=PORT=4\nconstructor=5\n",
  `KEY="-----BEGIN\nPORT=3000\n-----END"\nB='\r\nPORT=1\r\n'\r\n`,
])("nothing changes in %j", (text) => {
  expect(rewritten(text)).toBe(text);
});

test("bytes that are not UTF-8 stay, and so does a file in UTF-16", () => {
  const latin1 = (port) => Buffer.from(`A=caf\xe9\nPORT=${port}\n`, "latin1");
  expect(withValues(latin1(1), { PORT: "2" })).toEqual(latin1(2));
  const wide = Buffer.from("PORT=1\n", "utf16le");
  expect(withValues(wide, { PORT: "2" })).toEqual(wide);
});

test.each([
  ["A=1", "a b#ü&c", "A='a b#ü&c'"],
  ['A="1"', "$(id) $&", "A='$(id) $&'"],
  ["A='1'", "it's $X", `A="it's \\$X"`],
  ['A="1"', "two\nlines", 'A="two\nlines"'],
])("in place of %s, %j is quoted so that it stays text", (before, value, after) => {
  expect(rewritten(before, { A: value })).toBe(after);
});

test("a .env file is known by its name", () => {
  const names = [".env", "api/.env.local", "web.env", ".envrc", ".env/pyvenv.cfg", "env"];
  expect(names.filter(isEnvFile)).toEqual([".env", "api/.env.local", "web.env"]);
});

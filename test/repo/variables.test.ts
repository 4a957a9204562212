import { expect, test } from "vitest";
import { parseConfig } from "../../src/repo/config/schema.js";
import { fill } from "../../src/repo/config/variables.js";

test.each([
  ["[env]", 'URL = "x{host}"', '"env.URL" has the unknown placeholder {host}'],
  ["[env]", 'URL = "{ port }"', "unknown placeholder { port }"],
  ["[env]", 'URL = "{name|upper}"', "unknown placeholder {name|upper}"],
  ["[env]", 'URL = "{port+10}"', '"env.URL" has {port+10}, but a worktree\'s ports are {port} to {port+9}'],
  ["[env]", 'URL = "{port/2}"', "unknown placeholder {port/2}"],
  ["[env]", 'setup = "make"', '"env.setup" is in the wrong place'],
  ["[services]", 'teardown = "dropdb x"', '"services.teardown" is in the wrong place'],
  ["[env]", 'URL = "{port-1}"', "{port} to {port+9}"],
  ["[env]", 'URL = "a\\u0000"', "NUL"],
  ["[env]", "VERSION = 1.10", '"env.VERSION" must be text in quotes'],
  ["[env]", 'HOSTS = ["a"]', '"env.HOSTS" must be text in quotes'],
  ["[env]", 'MY-PORT = "1"', '"env.MY-PORT" is not a variable\'s name'],
  ["[env]", '"a b.c" = "1"', '"env.a b.c" is not a variable\'s name'],
  ["[env]", '1ST = "1"', "no digit first"],
  ["[env]", 'COPPICE_PORT = "1"', "coppice sets it itself"],
  ["[env]", 'GIT_DIR = "x"', '"env.GIT_DIR" cannot be set'],
  ["[env]", 'PATH = "bin:$PATH"', '"env.PATH" cannot be set'],
  ["[env]", 'PROMPT_COMMAND = "x"', "belongs to the shell"],
  ["[services]", '"my web" = "x"', '"services.my web" is not a service\'s name'],
])("in %s, %s is refused with its key and line", (table, line, cause) => {
  const parse = () => parseConfig(`verify = "true"\n${table}\nFINE = "{port+9}"\n${line}\n`, "file");
  expect(parse).toThrow(expect.objectContaining({ code: "bad-config", message: expect.stringMatching(/^file:4: /) }));
  expect(parse).toThrow(cause);
});

test("numbers and booleans become text, and braces that are no placeholder stay", () => {
  const toml = `[env]
    N = 3
    GIT_LFS_SKIP_SMUDGE = true
    JSON = '{"db":{"name":"{name}","port":{port+9}}}'
    TEXT = '\${HOME} \${port} {} {0} {a,b} {{port}} {{ user }} $& {port}'`;
  const filled = Object.values(parseConfig(toml, "file").env).map((value) => fill(value, { port: 20010, name: "n" }));
  expect(filled).toEqual([
    "3",
    "true",
    '{"db":{"name":"n","port":20019}}',
    `\${HOME} \${port} {} {0} {a,b} {port} { user } $& 20010`,
  ]);
});

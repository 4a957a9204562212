import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { isServer } from "../../../src/commands/init/moving/servers.js";
import { Templates } from "../../../src/commands/init/moving/worktrunk-templates.js";
import { comment, setting } from "../../../src/commands/init/toml-lines.js";
import { tempDir } from "../../support/sandbox.js";

const VALUE = `a/b  'c' "d" $(echo e);*`;

test.each([
  ["printf %s {{ branch }}", VALUE],
  ["printf %s x{{branch}}y", `x${VALUE}y`],
  ['printf %s "x {{ branch }}y"', `x ${VALUE}y`],
  ["printf %s '$x {{ branch }}'", `$x ${VALUE}`],
  ["printf %s '{{ branch }}'", VALUE],
  ['printf %s "$(printf %s {{ branch }})"', VALUE],
  ['printf %s "$(for x in {{ branch }}; do printf %s "$x"; done)"', VALUE],
  ['printf %s "`printf %s {{ branch }}`"', VALUE],
  ['X={{ branch }}; printf %s "$X" # it\'s {{ branch }}', VALUE],
  ["printf %s {{ branch | sanitize }}", VALUE.replace("/", "-")],
  ["sh -c 'printf %s {{ branch }}'", VALUE],
  ["sh -c \"printf %s '{{ branch }}'\"", VALUE],
  ["cat <<E\nit's {{ branch }}\nE", `it's ${VALUE}\n`],
  ["cat <<'E'\n$HOME \\ {{ branch }}\nE", `$HOME \\ ${VALUE}\n`],
  ["printf %s $(( {{ branch | hash_port }} + 1 ))", "20001"],
])("a value stays text in %j", (template, expected) => {
  const env = { PATH: process.env.PATH, COPPICE_BRANCH: VALUE, WT_PORT: "20000" };
  const command = new Templates("main").translate(template);
  expect(execFileSync("sh", ["-c", command], { cwd: tempDir(), env, encoding: "utf8" })).toBe(expected);
});

test.each([
  ["eval echo {{ branch }}", "run as code"],
  ["node -e 'console.log(\"{{ branch }}\")'", "run as code"],
  ["docker exec db sh -c 'echo {{ branch }}'", "run as code"],
  ["echo {{ vars.port }}", "{{ vars.port }}"],
  ["echo {{ branch | codename(2) }}", "codename"],
  ["{% if upstream %}git pull{% endif %}", "{% %}"],
  ["echo 'open {{ branch }}", "cannot read"],
])("%j is not carried", (template, reason) => {
  expect(() => new Templates("main").translate(template)).toThrow(reason);
});

test("each hashed expression has a port of its own, up to ten", () => {
  const templates = new Templates("main");
  templates.translate("x {{ branch | hash_port }} {{ ('db-' ~ branch) | hash_port }} {{branch|hash_port}}");
  templates.translate("x {{ (repo ~ '-' ~ branch) | hash_port }}");
  expect(templates.env).toEqual({ WT_PORT: "{port}", WT_DB_PORT: "{port+1}", WT_PORT_2: "{port+2}" });
  const more = [..."abcdefgh"].map((label) => `{{ ('${label}' ~ branch) | hash_port }}`);
  expect(() => templates.translate(more.join(" "))).toThrow("ten ports");
});

test("servers are told from commands that end", () => {
  const servers = ["npm run dev -- --port 1", "cd web && pnpm dev", "bin/rails s", "docker compose up", "tsc --watch"];
  const others = [
    ...["npm install --include dev", "pnpm add dev", "npm run dev:setup", "vite build", "docker compose up -d"],
    ...["npm run dev &", "echo 'now npm run dev'", "pnpm supabase start", "make install dev"],
  ];
  expect([...servers, ...others].filter(isServer)).toEqual(servers);
});

test("any text is written as TOML that gives it back", () => {
  const pieces = fc.constantFrom(
    '"',
    '"""',
    "'",
    "\\",
    "\n",
    "\r",
    "\t",
    " && ",
    " ",
    "\x1b",
    "\x7f",
    "é",
    "x".repeat(60),
  );
  fc.assert(
    fc.property(fc.array(pieces), (parts) => {
      const text = parts.join("");
      const written = [comment(text), setting("one", text), setting("list", [text])].join("\n");
      expect({ ...parse(written) }).toEqual({ one: text, list: [text] });
    }),
    { numRuns: 2000, seed: 1 },
  );
});

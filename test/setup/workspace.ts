import { join } from "node:path";
import { script, write } from "../support/sandbox.js";
import { SetupSandbox } from "./support.js";

export interface Manager {
  program: string;
  /** Writes the lockfile. */
  lock: string;
  /** What a person runs in a fresh clone. */
  install: string;
  /** How one package of the workspace names another. */
  sibling: string;
  /** It links files from its store. */
  links?: boolean;
  files?: Record<string, string>;
}

export const MANAGERS: Record<string, Manager> = {
  npm: {
    program: "npm",
    lock: "npm install --ignore-scripts --no-audit --offline",
    install: "npm ci --no-audit --offline",
    sibling: "*",
  },
  pnpm: {
    program: "pnpm",
    lock: "pnpm install --ignore-scripts --no-frozen-lockfile",
    install: "pnpm install --frozen-lockfile",
    sibling: "workspace:*",
    links: true,
    files: { "pnpm-workspace.yaml": "packages:\n  - packages/*\n" },
  },
  "yarn classic": {
    program: "yarn",
    lock: "yarn install --ignore-scripts --offline",
    install: "yarn install --frozen-lockfile --offline",
    sibling: "*",
  },
  "yarn berry": {
    program: "yarn-berry",
    lock: "yarn install --no-immutable --mode=skip-build",
    install: "yarn install --immutable",
    sibling: "workspace:*",
    files: { ".yarnrc.yml": "nodeLinker: node-modules\nenableNetwork: false\n", "yarn.lock": "" },
  },
  bun: {
    program: "bun",
    lock: "bun install --ignore-scripts",
    install: "bun install --frozen-lockfile",
    sibling: "workspace:*",
    links: true,
  },
};

/** Notes each script's name and package, so that one that runs twice, or not at all, shows. */
const NOTE = `node -e "fs.appendFileSync('made.txt', [process.env.npm_package_name, process.env.npm_lifecycle_event, process.cwd()] + '\\n')"`;

/** Like many generators, it leaves what is already there. */
const GENERATE = `const fs = require("fs");
const target = process.argv[2];
if (!fs.existsSync(target)) fs.cpSync("schemas", target, { recursive: true });
`;

interface Variant {
  /** Where the root's postinstall copies `schemas/` to. */
  generateInto?: string;
  /** The command of package b: a tracked executable, one that is tracked without the mode, or one that b builds. */
  bin?: "cli.js" | "plain.js" | "dist/cli.js";
}

/** A workspace with `postinstall`, `prepare` and `bin` at the root and in its packages, which installs offline. */
export function workspace(manager: Manager, { generateInto = "node_modules/generated", bin = "cli.js" }: Variant = {}) {
  const { program, lock, sibling, files } = manager;
  const box = new SetupSandbox();
  if (program === "yarn-berry") script(join(box.dir, "bin/yarn"), 'exec yarn-berry "$@"');
  const cli = "#!/usr/bin/env node\nconsole.log('b');\n";
  const build = `node -e "fs.mkdirSync('dist', { recursive: true }); fs.copyFileSync('plain.js', 'dist/cli.js')"`;
  const manifests = {
    "package.json": {
      name: "app",
      private: true,
      workspaces: ["packages/*"],
      scripts: { postinstall: `node generate.js ${generateInto} && ${NOTE}`, prepare: NOTE },
      dependencies: { dep: box.pack("dep"), local: "file:./local", a: sibling, b: sibling },
    },
    "local/package.json": { name: "local", version: "1.0.0" },
    "packages/a/package.json": { name: "a", version: "1.0.0", dependencies: { b: sibling } },
    "packages/b/package.json": {
      name: "b",
      version: "1.0.0",
      bin: { b: bin },
      scripts: { postinstall: NOTE, prepare: `${build} && ${NOTE}` },
    },
    "fixtures/c/package.json": { name: "c", scripts: { postinstall: "exit 1" } },
  };
  write(join(box.root, "packages/b/cli.js"), cli, 0o755);
  box.add({
    ...manifests,
    ".gitignore": "node_modules/\nmade.txt\ndist/\n.yarn/\n",
    "generate.js": GENERATE,
    "schemas/one.js": "1;\n",
    "schemas/two.js": "2;\n",
    "local/index.js": "module.exports = 'first';\n",
    "packages/a/index.js": "module.exports = require('b');\n",
    "packages/b/index.js": "module.exports = __dirname;\n",
    "packages/b/plain.js": cli,
    ...files,
  });
  // The install that writes the lockfile may also make a command executable, which must not be committed.
  box.lock(`${lock} && chmod 644 packages/b/plain.js`);
  return box;
}

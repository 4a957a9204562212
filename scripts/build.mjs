// Bundles the library as ES modules, and the command as CommonJS, which Node starts sooner.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { build, transform } from "esbuild";
import { compile, stampOf } from "../bin/load.cjs";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const common = {
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  minify: true,
  external: ["fs-native-extensions"],
  define: { COPPICE_VERSION: JSON.stringify(version) },
  logLevel: "warning",
};

/** Chunks share whole files, so reading a config would load all of zod that the MCP server uses. It gets its own copy. */
const zodMiniApart = {
  name: "zod-mini-apart",
  setup({ onResolve, onLoad }) {
    const copy = (path) => ({ path, namespace: "mini", sideEffects: false });
    onResolve({ filter: /^zod\/mini$/ }, ({ path }) => copy(fileURLToPath(import.meta.resolve(path))));
    onResolve({ filter: /^\./, namespace: "mini" }, ({ path, importer }) => copy(join(dirname(importer), path)));
    onLoad({ filter: /./, namespace: "mini" }, ({ path }) => ({ contents: readFileSync(path) }));
  },
};
const split = { ...common, format: "esm", splitting: true, plugins: [zodMiniApart] };
const asCommonJs = {
  format: "cjs",
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "__fileUrl" },
  banner: 'const __fileUrl=require("node:url").pathToFileURL(__filename).href;',
};

const REQUIRE_IN_MODULE =
  'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);';

async function library() {
  await build({ ...split, entryPoints: ["src/index.ts"], outdir: "dist/lib", banner: { js: REQUIRE_IN_MODULE } });
}

/** A small chunk gets bytecode for every function. The large ones are libraries that use few of theirs. */
function bytecodeOf(path, source) {
  if (source.length < 200_000) setFlagsFromString("--no-lazy");
  const script = compile(path, source);
  setFlagsFromString("--lazy");
  return Buffer.concat([script.createCachedData(), stampOf(source)]);
}

/** esbuild splits only ES modules, so each chunk is converted afterwards. */
async function command() {
  const output = { outdir: "dist/cli", outExtension: { ".js": ".cjs" }, write: false };
  // Hooks call `report` often, so it is one file with only what it uses, in place of twenty shared chunks.
  const reportApart = {
    name: "report-apart",
    setup: ({ onResolve }) =>
      onResolve({ filter: /^\.\/quick-report\.js$/ }, () => ({ path: "./quick-report.cjs", external: true })),
  };
  const builds = await Promise.all([
    build({ ...split, ...output, entryPoints: ["src/cli/main.ts"], plugins: [zodMiniApart, reportApart] }),
    build({ ...common, ...output, format: "esm", entryPoints: ["src/cli/quick-report.ts"], plugins: [onlyWhatIsUsed] }),
  ]);
  for (const { path, text } of builds.flatMap(({ outputFiles }) => outputFiles)) {
    const banner = text.includes("import.meta.url") ? asCommonJs.banner : "";
    const { code } = await transform(text, { ...asCommonJs, banner, platform: "node", minify: true });
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
    writeFileSync(`${path}.v8`, bytecodeOf(path, Buffer.from(code)));
  }
}

/** Leaves out every module of ours whose exports go unused, where esbuild would keep its imports and constants. */
const onlyWhatIsUsed = {
  name: "only-what-is-used",
  setup({ onResolve }) {
    onResolve({ filter: /^\..*\.js$/ }, ({ path, importer, resolveDir }) =>
      importer.endsWith(".ts") ? { path: join(resolveDir, path.replace(/js$/, "ts")), sideEffects: false } : undefined,
    );
    onResolve({ filter: /^node:/ }, ({ path }) => ({ path, external: true, sideEffects: false }));
  },
};

/** Two files: a tiny one that sees every command, and the shell parser, for the few that could do harm. */
async function guard() {
  const parserApart = {
    name: "parser-apart",
    setup: ({ onResolve }) =>
      onResolve({ filter: /^\.\/script\.js$/ }, () => ({ path: "./guard-script.cjs", external: true })),
  };
  await build({
    ...common,
    format: "cjs",
    supported: asCommonJs.supported,
    // The one module that uses it, for locks, is shaken out of these bundles.
    logOverride: { "empty-import-meta": "silent" },
    entryPoints: { guard: "src/cli/guard.ts", "guard-script": "src/integrations/guard/script.ts" },
    outdir: "dist",
    outExtension: { ".js": ".cjs" },
    plugins: [parserApart, onlyWhatIsUsed],
  });
}

/** ink awaits its layout engine at the top level, which only an ES module can. The command reaches it through load.cjs. */
async function dashboard() {
  const withoutDevTools = {
    name: "without-dev-tools",
    setup: ({ onLoad }) => onLoad({ filter: /ink\/build\/devtools\.js$/ }, () => ({ contents: "" })),
  };
  await build({
    ...common,
    format: "esm",
    define: { "process.env.NODE_ENV": '"production"' },
    entryPoints: ["src/dash/ink/layout.tsx"],
    outdir: "dist/dash",
    banner: { js: REQUIRE_IN_MODULE },
    plugins: [withoutDevTools],
  });
  writeFileSync("dist/dash/load.cjs", 'module.exports = import("./layout.js");\n');
}

for (const directory of ["dist/lib", "dist/cli", "dist/dash"]) rmSync(directory, { recursive: true, force: true });
await Promise.all([library(), command(), guard(), dashboard()]);

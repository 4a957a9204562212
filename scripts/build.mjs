// Bundles the library as ES modules, and the command as CommonJS, which Node starts sooner.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { build, transform } from "esbuild";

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
const split = { ...common, format: "esm", splitting: true };
const asCommonJs = {
  format: "cjs",
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "__fileUrl" },
  banner: 'const __fileUrl=require("node:url").pathToFileURL(__filename).href;',
};

async function library() {
  const js =
    'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);';
  await build({ ...split, entryPoints: ["src/index.ts"], outdir: "dist/lib", banner: { js } });
}

/** esbuild splits only ES modules, so each chunk is converted afterwards. */
async function command() {
  const { outputFiles } = await build({
    ...split,
    entryPoints: ["src/cli/main.ts"],
    outdir: "dist/cli",
    outExtension: { ".js": ".cjs" },
    write: false,
  });
  for (const { path, text } of outputFiles) {
    const banner = text.includes("import.meta.url") ? asCommonJs.banner : "";
    const { code } = await transform(text, { ...asCommonJs, banner, platform: "node", minify: true });
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
  }
}

async function guard() {
  if (!existsSync("src/cli/guard.ts")) return;
  await build({ ...common, format: "cjs", entryPoints: ["src/cli/guard.ts"], outfile: "dist/guard.cjs" });
}

for (const directory of ["dist/lib", "dist/cli"]) rmSync(directory, { recursive: true, force: true });
await Promise.all([library(), command(), guard()]);

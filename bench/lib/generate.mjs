// A repository about the size of vitejs/vite: 2,700 files, 9,600 commits, and 4,000 pull requests under refs/pull.
import { git, run } from "./run.mjs";

const [FILES, LINES, COMMITS, PULLS] = [2700, 100, 9600, 4000];

/** Seeded, so that every run measures the same history. */
let seed = 1;
function random() {
  seed = (seed * 48271) % 0x7fffffff;
  return seed / 0x7fffffff;
}
const below = (limit) => Math.floor(random() * limit);

const pathOf = (file) => `packages/p${file % 12}/src/d${file % 25}/file${file}.ts`;
const data = (text) => `data ${text.length}\n${text}\n`;

/** A few lines in one to five files. Some files are edited far more often than others. */
function randomEdits(tag) {
  const files = Array.from({ length: 1 + below(5) }, () => Math.floor(random() ** 3 * FILES));
  return [...new Set(files)].map((file) => ({ file, at: below(LINES - 4), count: 1 + below(4), tag }));
}

function edited(lines, { at, count, tag }) {
  return lines.toSpliced(at, count, ...Array.from({ length: count }, (_, n) => `export const ${tag}_${n} = ${at};`));
}

/** The input of `git fast-import`. Two pull requests in three are squashed onto main, a few commits after their fork. */
function* history() {
  const files = Array.from({ length: FILES }, (_, file) =>
    Array.from({ length: LINES }, (_, n) => `export const value${file}_${n} = compute(${below(1e9)});`),
  );
  const write = (file, lines) => `M 644 inline ${pathOf(file)}\n${data(`${lines.join("\n")}\n`)}`;
  const head = (ref, n, subject, mark = "") =>
    `commit ${ref}\n${mark}committer Bench <bench@example.invalid> ${1.6e9 + n * 3600} +0000\n${data(subject)}`;

  yield head("refs/heads/main", 0, "Begin");
  for (const [file, lines] of files.entries()) yield write(file, lines);
  const waiting = [];
  for (let n = 1; n < COMMITS; n++) {
    const { edits, subject } = waiting.length > 8 ? waiting.shift() : { edits: randomEdits(`c${n}`), subject: "Edit" };
    yield head("refs/heads/main", n, subject, `mark :${n}\n`);
    for (const edit of edits) {
      files[edit.file] = edited(files[edit.file], edit);
      yield write(edit.file, files[edit.file]);
    }
    const number = n - (COMMITS - 1 - PULLS);
    if (number < 1) continue;
    const pull = { edits: randomEdits(`p${number}`), subject: `Propose (#${number})` };
    yield `${head(`refs/pull/${number}/head`, n, "Propose")}from :${n}\n`;
    for (const edit of pull.edits) yield write(edit.file, edited(files[edit.file], edit));
    if (below(3) > 0) waiting.push(pull);
  }
}

export async function generate(path) {
  console.error("Generating a repository...");
  await git("/", "init", "-q", "--bare", "-b", "main", path);
  await run(path, ["git", "fast-import", "--quiet"], { input: history() });
  // As after a clone: fast-import's own pack has poor deltas.
  await git(path, "repack", "-adfq");
  return path;
}

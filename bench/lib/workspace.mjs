import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git } from "./run.mjs";

/** A job's own directory, which goes when the job ends. */
export class Workspace {
  /** `source` gives the git directory of the repository under test, which jobs may only read. */
  constructor(directory, source) {
    this.directory = directory;
    this.source = source;
  }

  /** A clone on `main`, with the source's HEAD as `main` and `origin/main`. Its remote is a stand-in for the source. */
  async clone(name = "repo") {
    const [origin, path] = [join(this.directory, `${name}-origin.git`), join(this.directory, name)];
    const source = await this.source();
    const format = await git(source, "rev-parse", "--show-object-format");
    await git(this.directory, "init", "-q", "--bare", "-b", "main", `--object-format=${format}`, origin);
    writeFileSync(join(origin, "objects/info/alternates"), `${join(source, "objects")}\n`);
    if (existsSync(join(source, "shallow"))) copyFileSync(join(source, "shallow"), join(origin, "shallow"));
    await git(origin, "update-ref", "refs/heads/main", await git(source, "rev-parse", "HEAD"));
    await git(this.directory, "clone", "-q", "--shared", origin, path);
    return path;
  }
}

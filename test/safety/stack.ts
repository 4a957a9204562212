// The stack that the safety tests of `sync` work on.
import { join } from "node:path";
import { sync } from "../../src/index.js";
import { Grove } from "../support/library.js";

/** Adds, changes and deletes files, and turns a directory into a file and a file into a directory. */
const MOVE_THE_BASE = `git rm -qr deleted.txt was-dir was-file; mkdir -p added/deep was-file
  for file in changed.txt added/deep/new.txt slow.txt was-dir was-file/inner.txt z.txt; do echo new > $file; done
  git add -A; git commit -qm "Move on"; git push -q`;

/** Each branch with its records, and each checkout with its index and files. It leaves out the ids of commits. */
const DESCRIBE = `for branch in $(git for-each-ref --format='%(refname:short)' refs/heads); do
    echo "== $branch"; git log --format='%T %s' $branch --
    git config branch.$branch.coppicebase; git config branch.$branch.coppicestackbase
    for fork in $(git config branch.$branch.coppicefork); do
      git merge-base --is-ancestor $fork $branch && git log -1 --format='fork %T %s' $fork
    done
    if cd .claude/worktrees/$branch 2>/dev/null; then
      git --no-optional-locks status -sb; find . -type d | sort; grep -r --exclude=.git '' . | sort; cd $T/repo
    fi
  done`;

export class Stack extends Grove {
  constructor() {
    super();
    this.sh(`mkdir was-dir; for file in changed.txt deleted.txt slow.txt was-dir/inner.txt was-file z.txt; do echo old > $file; done
      git add -A; git commit -qm "Add files"; git push -q`);
  }

  sync = (more = {}) => sync({ ...this.options, all: !("worktrees" in more), ...more });

  /** Starts a branch with one commit and an ignored file. */
  async grow(branch, base?) {
    const { path } = await this.start(branch, { base });
    this.commit(`${branch}.txt`, `work on ${branch}\n`, path);
    this.sh("echo mine > .env", path);
    return path;
  }

  /** Someone else pushes to the base, after squashing a branch onto it if one is named. */
  moveBase(landed?) {
    if (landed) this.git("push", "-q", "origin", landed);
    const squash = landed ? `git merge -q --squash origin/${landed}; git commit -qm "Squash ${landed}"` : "";
    this.sh(`set -e; git clone -q origin.git teammate; cd teammate; ${squash}\n${MOVE_THE_BASE}`, this.dir);
  }

  /** `a` has landed on the remote. `b` is stacked on it and has no worktree, and `c` is stacked on `b`. */
  async growThree() {
    await this.grow("a");
    await this.grow("b", "a");
    await this.grow("c", "b");
    this.git("worktree", "remove", join(this.worktreesDir, "b"));
    this.moveBase("a");
  }

  /** What a user could notice of each branch, by its name. */
  described(): Record<string, string> {
    const parts = this.sh(DESCRIBE).split(/^== /m).slice(1);
    return Object.fromEntries(parts.map((part) => [part.slice(0, part.indexOf("\n")), part]));
  }

  /** The intents and git's lock files that lie about. */
  leftovers = () => this.sh("find .git -name '*.lock' -o -path '*/pending/*.json'");
}

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { guardCommand, shellWord } from "../../src/index.js";
import { gitIn, Sandbox, write } from "../support/sandbox.js";

const A = ".claude/worktrees/a";

/** Each group is a list of commands, one a line. `⏎` is a line break inside a command. */
const lines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => line.trim().replaceAll("⏎", "\n").replaceAll("$A", A).replaceAll("＄", "$"));

const denied = {
  "spellings of a forced deletion": `
    git branch -D a
    git branch -d -f a
    git branch -fd a
    git branch -qDf a
    git branch a --force --delete
    git branch --del --forc a
    git branch -D -- a
    git branch '-D' "a"
    \\git bra"nch" -\\D a
    git branch \\⏎ -D a
    git update-ref -d refs/heads/a
    git update-ref -m why --no-deref -d refs/heads/a
    git update-ref -d "$ref"
    git update-ref -d HEAD
    git update-ref refs/heads/a ${"0".repeat(40)}
    echo 'delete refs/heads/a' | git update-ref --stdin
    git for-each-ref --format='delete %(refname)' refs/heads/tmp | git update-ref --stdin
    git push . :a
    git -C . push --delete . a
    git worktree remove --force $A
    git worktree remove $A -ff
    git worktree remove --f a`,
  "options before the verb": `
    git -C . -C sub branch -D a
    git -c a.b=c --no-pager branch -D a
    git --git-dir .git --work-tree=. branch -D a
    git -c alias.x='branch -D' x a
    git submodule foreach --recursive 'git branch -D a'
    /usr/bin/git branch -D a`,
  wrappers: `
    env -i -u X Y=1 git branch -D a
    env -S 'git branch -D a'
    command git branch -D a
    sudo -u me -E git branch -D a
    timeout -s KILL 5 nice -n 5 nohup git branch -D a &
    exec git branch -D a
    time git branch -D a
    /usr/bin/time -f %e git branch -D a
    git branch | grep x | xargs -r -n 1 git branch -D
    git branch | xargs -I{} sh -c 'git branch -D {}'
    coppice exec a -- git branch -D b
    eval "git branch -D a"
    trap 'git branch -D a' EXIT
    bash -lc 'cd x && git branch -D a'
    bash -euo pipefail -c "sh -c 'git branch -D a'"
    sh -c 'git branch "$1" a' sh -D`,
  "shell syntax": `
    true && (false || git branch -D a) | cat
    ! { git branch -D a; } 2>/dev/null
    # a comment⏎git branch -D a
    echo "$(git branch -D a)"
    git commit -m "stop \`git branch -D a\`"
    x=$(git branch -D a)
    cat <(git branch -D a)
    for b in $(git branch); do git branch -D "$b"; done
    git branch | while read -r b; do git branch -D $b; done
    if true; then :; else git branch -D a; fi
    case x in x) git branch -D a;; esac
    drop() { git branch "$@"; }; drop -D a
    g=git flags='-d -f'; $g branch $flags a
    "$GIT_PROGRAM_UNKNOWN"/git branch -D a
    bash <<END⏎git branch -D a⏎END
    cat <<'END' | sh⏎git branch -D a⏎END
    cat <<END⏎$(git branch -D a)⏎END
    sh <<< 'git branch -D a'
    printf '%s\\n' 'git branch -D a' | bash`,
  "what the override does not cover": `
    ALLOW_BRANCH_FORCE_DELETE=0 git branch -D a
    ALLOW_BRANCH_FORCE_DELETE=1 true && git branch -D a
    (export ALLOW_BRANCH_FORCE_DELETE=1); git branch -D a
    git branch -D a # ALLOW_BRANCH_FORCE_DELETE=1
    ALLOW_BRANCH_FORCE_DELETE=1 git worktree remove -f a
    ALLOW_BRANCH_FORCE_DELETE=1 rm -rf $A`,
  "a worktree's directory": `
    rm -r $A
    /bin/rm -fR -- nothing ./$A//
    rm $A --recur
    rm -rf $A/../a
    rm -rf .claude/worktrees
    rm -rf .claude
    rm -rf .claude/worktrees/*
    rm -rf .cl?ude/*/[a-c]/
    rm -rf .claude/worktrees/{z,a}
    rm -rf ".claude/worktrees/$name"
    rm -rf "$PWD/$A"
    rm -rf "$(pwd)"/$A
    cd $A/sub && rm -rf "$(git rev-parse --show-toplevel)"
    cd .claude && cd worktrees; rm -rf a
    pushd /; popd; rm -rf $A
    (cd /); rm -rf $A
    cd $A && rm -rf ../a
    env -C .claude rm -rf worktrees
    d=$A; rm -rf "＄{d:?}"
    for d in .claude/worktrees/*/; do rm -rf "＄{d%/}"; done
    echo $A | xargs rm -rf
    find .claude/worktrees -mindepth 1 -maxdepth 1 -exec rm -rf {} +
    git worktree list | awk 'NR>1 {print $1}' | xargs rm -rf
    rm -rf link/
    rm -rf ~/'far away/b'
    rm -rf "$HOME/far away"
    rm -rf ../far*
    rm -rf ../repo`,
};

const allowed = {
  git: `
    git branch -d a
    git branch -f a main
    git branch -M a b
    git branch -dr origin/a
    git branch -Dr origin/a
    git branch --remotes -D origin/a
    git branch --format -D
    git branch -d -- -f
    git branch -d --force --no-force a
    git -C branch diff -D
    git update-ref -d refs/tags/a
    git update-ref -d "refs/remotes/origin/$b"
    git update-ref -d ORIG_HEAD
    git update-ref refs/heads/a HEAD
    git for-each-ref --format='delete %(refname)' refs/original | git update-ref --stdin
    git push origin :a
    git worktree remove $A
    git worktree add -f x
    git rm -r --cached $A
    command -v git branch -D`,
  text: `
    git commit -m "Stop using git branch -D; rm -rf $A"
    git commit -m "$(cat <<'END'⏎Don't run \`git branch -D a\`⏎END⏎)"
    cat >notes <<END⏎git branch -D a⏎END
    python3 <<END⏎git branch -D a⏎END
    bash script.sh <<END⏎git branch -D a⏎END
    echo git branch -D a
    grep -r 'git branch -D' . # git branch -D a
    sh -c 'echo "git branch -D a"'
    git branch -D "unclosed`,
  override: `
    ALLOW_BRANCH_FORCE_DELETE=1 git branch -D a
    env ALLOW_BRANCH_FORCE_DELETE=1 git update-ref -d refs/heads/a
    export ALLOW_BRANCH_FORCE_DELETE=1 && git branch -D a
    ALLOW_BRANCH_FORCE_DELETE="1" sh -c 'git branch -D a'
    git branch | ALLOW_BRANCH_FORCE_DELETE=1 xargs git branch -D`,
  files: `
    rm -rf $A/sub $A/node_modules
    cd $A && rm -rf sub *
    cd $A/sub; rm -rf a
    cd "$somewhere" && rm -rf a
    rm -f $A
    rm -rf link
    rm -rf *
    rm -rf '.claude/worktrees/*'
    rm -rf .claude/worktrees/stray .claude/worktrees/gone
    rm -rf "$unknown" "" /tmp/$unknown
    rm -rf ".claude/worktrees/$name/node_modules"
    rm -rf clone module
    git worktree list | cut -d' ' -f1 | xargs -I{} rm -rf {}/node_modules
    find . -name node_modules -exec rm -rf {} +`,
};

function arranged() {
  const box = new Sandbox();
  write(join(box.worktree("a"), "sub/file"), "");
  box.worktree("b", join(box.dir, "far away/b"));
  mkdirSync(join(box.worktreesDir, "stray"));
  symlinkSync(A, join(box.root, "link"));
  gitIn(box.root, "init", "-q", "clone");
  gitIn(box.root, "init", "-q", "--separate-git-dir", join(box.dir, "module.git"), "module");
  return {
    box,
    guard: (command, env = {}) => guardCommand(command, { cwd: box.root, env: { HOME: box.dir, ...env } }),
  };
}

test.each(Object.entries(denied))("denies %s", async (_kind, commands) => {
  const { guard } = arranged();
  for (const command of lines(commands)) expect.soft(await guard(command), command).toBeDefined();
});

test.each(Object.entries(allowed))("allows ordinary %s", async (_kind, commands) => {
  const { guard } = arranged();
  for (const command of lines(commands)) expect.soft(await guard(command), command).toBeUndefined();
});

test("names the segment, says that nothing ran, and runs nothing itself", async () => {
  const { box, guard } = arranged();
  const { segment, reason } = await guard('touch one "$(touch two)" && git branch -D a | cat');
  expect(segment).toBe("git branch -D a");
  expect(reason).toMatch(/Nothing in this command chain ran.*coppice remove a /s);
  expect(["one", "two"].filter((name) => existsSync(join(box.root, name)))).toEqual([]);
  expect(await guard("git branch -D a", { ALLOW_BRANCH_FORCE_DELETE: "1" })).toBeUndefined();
});

test.each(["a", "loose"])("the discard that a denial offers for branch %s works, and can be undone", async (name) => {
  const { box, guard } = arranged();
  box.git("branch", "loose");
  const [, line] = /^- (.*--discard.*?) {2}\(/m.exec((await guard(`git branch -D ${name}`)).reason);
  execFileSync("sh", ["-c", line], { cwd: box.root, env: box.env, stdio: "pipe" });
  expect(box.branches()).not.toContain(name);
  await box.coppice("restore");
  expect(box.branches()).toContain(name);
});

test.each(["rm -rf .claude/worktrees/a", "cd .claude && git -C worktrees worktree remove --force ./a"])(
  "the discard that is offered for `%s` works from where the agent stands",
  async (command) => {
    const { box, guard } = arranged();
    const [, line] = /^- (.*--discard.*?) {2}\(/m.exec((await guard(command)).reason);
    execFileSync("sh", ["-c", line], { cwd: box.root, env: box.env, stdio: "pipe" });
    expect(existsSync(join(box.root, A))).toBe(false);
  },
);

test("a forced removal is denied even if its path cannot be looked at", async () => {
  expect(await guardCommand(`git worktree remove --force /${"x".repeat(5000)}`)).toBeDefined();
});

test("any nesting of wrappers changes neither verdict", async () => {
  const wrappers = [
    (inner) => `sh -c ${shellWord(inner)}`,
    (inner) => `eval ${shellWord(inner)}`,
    (inner) => `echo ${shellWord(inner)} | bash`,
    (inner) => `( ${inner} )`,
    (inner) => `true && { ${inner}; }`,
    (inner) => `x="$( ${inner} )"`,
    (inner) => `for i in 1 2; do ${inner}; done`,
  ];
  const nested = fc.asyncProperty(fc.array(fc.constantFrom(...wrappers), { maxLength: 5 }), async (chosen) => {
    const wrapped = (command) => guardCommand(chosen.reduce((inner, wrap) => wrap(inner), command));
    expect(await wrapped("git branch -D a")).toBeDefined();
    expect(await wrapped("echo git branch -D a")).toBeUndefined();
  });
  await fc.assert(nested, { seed: 1, numRuns: 200 });
});

test("gives up on a script that never ends or nests too deeply", async () => {
  for (const script of ["f() { f; f; }; f; rm x", `x='eval $x; eval $x'; eval $x; rm x`, `${"( ".repeat(50_000)}rm x`])
    expect(await guardCommand(script)).toBeUndefined();
});

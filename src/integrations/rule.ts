/** What an agent is told about worktrees, at the start of a session or in AGENTS.md. It costs context: keep it short. */
export const agentRule: string = `## Git worktrees

This repository's worktrees are managed with \`coppice\`.

- Use one worktree for each unit of parallel work. \`coppice start <branch>\` prints its path, ready to work in. Add \`--baseline\` to learn whether the tests pass before you change anything.
- Remove it when that unit lands: \`coppice remove <branch>\`. To land it, run \`coppice finish <branch>\` and ask the user which outcome they want.
- Leave a worktree before you finish or remove it. In Claude Code, call ExitWorktree with \`keep\`; if the session began in the worktree, \`cd\` to the main checkout afterwards.
- Run \`coppice sweep\` before you end, also when you stop early or fail. It preserves whatever holds work, and says why.
- Never force (\`git branch -D\`, \`git worktree remove --force\`), \`rm -rf\` a worktree, or stash. If coppice preserves something, tell the user. \`coppice restore\` undoes a removal.
- A worktree is the wrong tool for one small change (work in place), and for work that needs its own clone (other remotes, git config or hooks, or rewriting history).
- All worktrees share refs, the stash, hooks and the machine's ports. Leave other worktrees' branches alone, and serve on a port of your own.
`;

/** What a confined agent is told instead, since none of those commands works for it. */
export const confinedAgentRule: string = `## This worktree

You are confined to this git worktree: you can write only here and in /tmp, and you have no credentials for git or the forge. Commit your work. The user lands or pushes it from outside, so do not push, and do not use \`coppice\`.
`;

# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:27.023Z
reported:
  runs:
    - status:
        schema: 1
        id: my38q60qfn41d
        state: unfinished
        ok: false
        base: main
        branch: null
        tasks:
          - id: one
            title: Write one
            status: cancelled
            branch: coppice/one
            commit: 399927b192346ec96a34cc23b8812a5596e7b000
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38q60qfn41d/one.log"
            reason: The run was stopped.
            usage: {}
            startedAt: 1798218265948
            next: coppice run --resume my38q60qfn41d
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from f25a528, at 2026-12-25T17:04:25.948Z]

            [verify failed]

            [fix, from 042ce85, at 2026-12-25T17:04:26.103Z]
            fix of one
files:
  bin/agent:
    mode: "755"
    text: |
      #!/bin/sh
      cat >"$T/prompt"
      echo "$COPPICE_ROLE of $COPPICE_TASK_ID"
      case $COPPICE_ROLE in
      task) echo "$COPPICE_TASK_ID" >"$COPPICE_TASK_ID.txt" ;;
      resolve) echo both >shared.txt ;;
      fix) rm broken.txt ;;
      esac
      step "$COPPICE_ROLE-$COPPICE_TASK_ID" || exit
      if [ -e "$T/hold/fail" ]; then rm "$T/hold/fail"; echo "the first try went wrong"; exit 3; fi
  bin/step:
    mode: "755"
    text: |
      #!/bin/sh
      echo "$1" >>"$T/steps"
      while [ -e "$T/hold/$1" ]; do sleep 0.1; done
      [ -d "$T" ]
  home/.gitconfig: |
    [user]
    name = Test
    email = test@example.invalid
    [init]
    defaultBranch = main
    [gc]
    auto = 0
  home/.local/: "700"
  home/.local/state/: "700"
  home/.local/state/coppice/: "700"
  home/.local/state/coppice/repositories/: "700"
  home/.local/state/coppice/repositories/94092536205ca0f7.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  prompt: |
    The task below is done, but the project's check fails once it is merged with the other work. Make it pass.

    # Task: Write one

    ## The check that fails

    ```
    test ! -e broken.txt
    ```

    Its output ended with:

    ```

    ```

    Fix the cause, and keep both this task's work and the rest. Do not weaken or skip the check.

    ## How to work

    You are working unattended in a git worktree of your own, and nobody can answer questions.
    Edit files in this directory only, and leave your changes in place: coppice commits and merges them.
    Do not commit, push, stash or switch branches, and do not tick the task off in a task list.
  repo/.claude/worktrees/_verify-my38q61shr2t5/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/_verify-my38q61shr2t5
  repo/.claude/worktrees/_verify-my38q61shr2t5/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/_verify-my38q61shr2t5/broken.txt: |
    no
  repo/.claude/worktrees/_verify-my38q61shr2t5/one.txt: |
    one
  repo/.claude/worktrees/_verify-my38q61shr2t5/shared.txt: |
    base
  repo/.claude/worktrees/_verify-my38q61shr2t5/tasks.yaml: |
    tasks:
      - id: one
        title: Write one
        run: echo one >one.txt; echo no >broken.txt; step one
  repo/.claude/worktrees/coppice-one/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/coppice-one
  repo/.claude/worktrees/coppice-one/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/coppice-one/one.txt: |
    one
  repo/.claude/worktrees/coppice-one/shared.txt: |
    base
  repo/.claude/worktrees/coppice-one/tasks.yaml: |
    tasks:
      - id: one
        title: Write one
        run: echo one >one.txt; echo no >broken.txt; step one
  repo/.git/HEAD: |
    ref: refs/heads/main
  repo/.git/config: |
    [core]
    	repositoryformatversion = 0
    	filemode = true
    	bare = false
    	logallrefupdates = true
  repo/.git/coppice/: "700"
  repo/.git/coppice/journal.jsonl:
    mode: "600"
    text: |
      {"id":"my38q64a51mz1","operation":"my38q6066cu8m","at":1798218265978,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38q65pqacqz","operation":"my38q6066cu8m","at":1798218266029,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"399927b192346ec96a34cc23b8812a5596e7b000","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38q68i0kmxb","operation":"my38q6066cu8m","at":1798218266130,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38q60qfn41d/: "700"
  repo/.git/coppice/logs/run-my38q60qfn41d/_base.log:
    mode: "600"
    text: ""
  repo/.git/coppice/logs/run-my38q60qfn41d/_verify.log:
    mode: "600"
    text: ""
  repo/.git/coppice/logs/run-my38q60qfn41d/one.log:
    mode: "600"
    text: |
      [task, from f25a528, at 2026-12-25T17:04:25.948Z]

      [verify failed]

      [fix, from 042ce85, at 2026-12-25T17:04:26.103Z]
      fix of one
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38q60qfn41d/: "700"
  repo/.git/coppice/runs/my38q60qfn41d/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"f25a528b09f105faa2214d5d66639fc0e978a575","settings":{"agentCommand":"agent","verify":"test ! -e broken.txt"},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38q60qfn41d-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"f25a528b09f105faa2214d5d66639fc0e978a575","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38q60qfn41d/one.log","reason":"","startedAt":1798218265948,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0.","tail":"","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"399927b192346ec96a34cc23b8812a5596e7b000","id":"one"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"399927b192346ec96a34cc23b8812a5596e7b000","commit":"399927b192346ec96a34cc23b8812a5596e7b000","onto":"f25a528b09f105faa2214d5d66639fc0e978a575","id":"one"}],"version":1}
      {"tasks":[{"id":"one","status":"verifying"}],"version":1}
      {"tasks":[{"status":"fixing","job":{"id":"my38q60qfn41d-1a08aa1921ca5caf-2","taskId":"one","title":"Write one","role":"fix","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"042ce85f6443d1fa5eb8698f5101c67c4c828c8d","keepIfFailed":false},"outcome":null,"jobs":2,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38q60qfn41d/one.log","reason":"","startedAt":1798218265948,"id":"one"}],"version":1}
  repo/.git/coppice/runs/my38q60qfn41d/lock:
    mode: "600"
    text: ""
  repo/.git/coppice/runs/my38q60qfn41d/plan.json:
    mode: "600"
    text: |
      {"id":"my38q60qfn41d","startedAt":1798218265854,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo one >one.txt; echo no >broken.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml --agent-command agent --verify 'test ! -e broken.txt'","mode":"merge","base":"main","start":"f25a528b09f105faa2214d5d66639fc0e978a575","branch":"coppice/run-my38q60qfn41d","version":1}
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 c54ae5949a9bd0a70a37e27e92834a25761c248f 0	tasks.yaml
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 58d7287de2e09b593bda1f68dacdab92a7f93d5d Test <test@example.invalid> 1798218265 +0000	commit (initial): Write .gitignore, shared.txt
    58d7287de2e09b593bda1f68dacdab92a7f93d5d f25a528b09f105faa2214d5d66639fc0e978a575 Test <test@example.invalid> 1798218265 +0000	commit: Write tasks.yaml
  repo/.git/logs/refs/heads/coppice/one: |
    0000000000000000000000000000000000000000 f25a528b09f105faa2214d5d66639fc0e978a575 Test <test@example.invalid> 1798218265 +0000	branch: Created by coppice
    f25a528b09f105faa2214d5d66639fc0e978a575 399927b192346ec96a34cc23b8812a5596e7b000 Test <test@example.invalid> 1798218266 +0000	commit: Write one
    399927b192346ec96a34cc23b8812a5596e7b000 042ce85f6443d1fa5eb8698f5101c67c4c828c8d Test <test@example.invalid> 1798218266 +0000	coppice: fix
  repo/.git/logs/refs/heads/coppice/run-my38q60qfn41d: |
    0000000000000000000000000000000000000000 f25a528b09f105faa2214d5d66639fc0e978a575 Test <test@example.invalid> 1798218265 +0000	coppice: run
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 58d7287de2e09b593bda1f68dacdab92a7f93d5d Test <test@example.invalid> 1798218265 +0000	commit (initial): Write .gitignore, shared.txt
    58d7287de2e09b593bda1f68dacdab92a7f93d5d f25a528b09f105faa2214d5d66639fc0e978a575 Test <test@example.invalid> 1798218265 +0000	commit: Write tasks.yaml
  repo/.git/objects:
    objects:
      commit 042ce85f6443d1fa5eb8698f5101c67c4c828c8d: |
        tree 107a2ebff9a9f4de06f8b09c14d2acce263eeb92
        parent f25a528b09f105faa2214d5d66639fc0e978a575
        parent 399927b192346ec96a34cc23b8812a5596e7b000
        author Test <test@example.invalid> 1798218266 +0000
        committer Test <test@example.invalid> 1798218266 +0000

        Merge to fix: Write one
      tree 107a2ebff9a9f4de06f8b09c14d2acce263eeb92: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 7ecb56eb3fa3fa6f19dd48bca9f971950b119ede	broken.txt
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob c54ae5949a9bd0a70a37e27e92834a25761c248f	tasks.yaml
      commit 399927b192346ec96a34cc23b8812a5596e7b000: |
        tree 107a2ebff9a9f4de06f8b09c14d2acce263eeb92
        parent f25a528b09f105faa2214d5d66639fc0e978a575
        author Test <test@example.invalid> 1798218266 +0000
        committer Test <test@example.invalid> 1798218266 +0000

        Write one
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      commit 58d7287de2e09b593bda1f68dacdab92a7f93d5d: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218265 +0000
        committer Test <test@example.invalid> 1798218265 +0000

        Write .gitignore, shared.txt
      blob 7ecb56eb3fa3fa6f19dd48bca9f971950b119ede: |
        no
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      blob c54ae5949a9bd0a70a37e27e92834a25761c248f: |
        tasks:
          - id: one
            title: Write one
            run: echo one >one.txt; echo no >broken.txt; step one
      tree dee7346f1e64ca9db196ddb9968acfae71c1e56b: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob c54ae5949a9bd0a70a37e27e92834a25761c248f	tasks.yaml
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      commit f25a528b09f105faa2214d5d66639fc0e978a575: |
        tree dee7346f1e64ca9db196ddb9968acfae71c1e56b
        parent 58d7287de2e09b593bda1f68dacdab92a7f93d5d
        author Test <test@example.invalid> 1798218265 +0000
        committer Test <test@example.invalid> 1798218265 +0000

        Write tasks.yaml
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/one: |
    042ce85f6443d1fa5eb8698f5101c67c4c828c8d
  repo/.git/refs/heads/coppice/run-my38q60qfn41d: |
    f25a528b09f105faa2214d5d66639fc0e978a575
  repo/.git/refs/heads/main: |
    f25a528b09f105faa2214d5d66639fc0e978a575
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/_verify-my38q61shr2t5/HEAD: |
    399927b192346ec96a34cc23b8812a5596e7b000
  repo/.git/worktrees/_verify-my38q61shr2t5/ORIG_HEAD: |
    f25a528b09f105faa2214d5d66639fc0e978a575
  repo/.git/worktrees/_verify-my38q61shr2t5/commondir: |
    ../..
  repo/.git/worktrees/_verify-my38q61shr2t5/coppice.json:
    mode: "600"
    text: |
      {"scratch":true,"version":1,"ready":true,"included":[],"port":27660,"needsSetup":false}
  repo/.git/worktrees/_verify-my38q61shr2t5/gitdir: |
    {{dir}}/repo/.claude/worktrees/_verify-my38q61shr2t5/.git
  repo/.git/worktrees/_verify-my38q61shr2t5/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 7ecb56eb3fa3fa6f19dd48bca9f971950b119ede 0	broken.txt
      100644 5626abf0f72e58d7a153368ba57db4c673c0e171 0	one.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 c54ae5949a9bd0a70a37e27e92834a25761c248f 0	tasks.yaml
  repo/.git/worktrees/_verify-my38q61shr2t5/logs/HEAD: |
    0000000000000000000000000000000000000000 f25a528b09f105faa2214d5d66639fc0e978a575 Test <test@example.invalid> 1798218265 +0000
    f25a528b09f105faa2214d5d66639fc0e978a575 399927b192346ec96a34cc23b8812a5596e7b000 Test <test@example.invalid> 1798218266 +0000	reset: moving to 399927b192346ec96a34cc23b8812a5596e7b000
  repo/.git/worktrees/coppice-one/HEAD: |
    ref: refs/heads/coppice/one
  repo/.git/worktrees/coppice-one/commondir: |
    ../..
  repo/.git/worktrees/coppice-one/coppice-job.json:
    mode: "600"
    text: |
      {"job":"my38q60qfn41d-1a08aa1921ca5caf-2","version":1}
  repo/.git/worktrees/coppice-one/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[],"port":21060,"needsSetup":false}
  repo/.git/worktrees/coppice-one/gitdir: |
    {{dir}}/repo/.claude/worktrees/coppice-one/.git
  repo/.git/worktrees/coppice-one/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 7ecb56eb3fa3fa6f19dd48bca9f971950b119ede 0	broken.txt
      100644 5626abf0f72e58d7a153368ba57db4c673c0e171 0	one.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 c54ae5949a9bd0a70a37e27e92834a25761c248f 0	tasks.yaml
  repo/.git/worktrees/coppice-one/logs/HEAD: |
    0000000000000000000000000000000000000000 042ce85f6443d1fa5eb8698f5101c67c4c828c8d Test <test@example.invalid> 1798218266 +0000
  repo/.gitignore: |
    node_modules/
    .env
    *.db
  repo/shared.txt: |
    base
  repo/tasks.yaml: |
    tasks:
      - id: one
        title: Write one
        run: echo one >one.txt; echo no >broken.txt; step one

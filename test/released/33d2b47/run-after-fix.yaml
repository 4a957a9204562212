# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:28.430Z
reported:
  runs:
    - status:
        schema: 1
        id: my38q746kxq8b
        state: unfinished
        ok: false
        base: main
        branch: null
        tasks:
          - id: one
            title: Write one
            status: cancelled
            branch: coppice/one
            commit: 3e5ee3ccb03c67cdfd1632d60d83d2449bcdeef8
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38q746kxq8b/one.log"
            reason: The run was stopped.
            usage: {}
            startedAt: 1798218267359
            next: coppice run --resume my38q746kxq8b
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from 613a991, at 2026-12-25T17:04:27.359Z]

            [verify failed]

            [fix, from 9867050, at 2026-12-25T17:04:27.494Z]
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
  home/.local/state/coppice/repositories/4a38385b090f4762.json:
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
  repo/.claude/worktrees/_verify-my38q752abix2/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/_verify-my38q752abix2
  repo/.claude/worktrees/_verify-my38q752abix2/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/_verify-my38q752abix2/broken.txt: |
    no
  repo/.claude/worktrees/_verify-my38q752abix2/one.txt: |
    one
  repo/.claude/worktrees/_verify-my38q752abix2/shared.txt: |
    base
  repo/.claude/worktrees/_verify-my38q752abix2/tasks.yaml: |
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
      {"id":"my38q77i0668b","operation":"my38q73q7du85","at":1798218267390,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38q78ti0c2c","operation":"my38q73q7du85","at":1798218267437,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"0add5a7707840014aa3e839d91461342f5fac6be","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38q7b5p29fi","operation":"my38q73q7du85","at":1798218267521,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38q7camizd8","operation":"my38q73q7du85","at":1798218267562,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"3e5ee3ccb03c67cdfd1632d60d83d2449bcdeef8","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38q746kxq8b/: "700"
  repo/.git/coppice/logs/run-my38q746kxq8b/_base.log:
    mode: "600"
    text: ""
  repo/.git/coppice/logs/run-my38q746kxq8b/_verify.log:
    mode: "600"
    text: ""
  repo/.git/coppice/logs/run-my38q746kxq8b/one.log:
    mode: "600"
    text: |
      [task, from 613a991, at 2026-12-25T17:04:27.359Z]

      [verify failed]

      [fix, from 9867050, at 2026-12-25T17:04:27.494Z]
      fix of one
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38q746kxq8b/: "700"
  repo/.git/coppice/runs/my38q746kxq8b/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"613a9918ef435b0d9d83ef6219e919b1c8d5ebff","settings":{"agentCommand":"agent","verify":"test ! -e broken.txt"},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38q746kxq8b-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"613a9918ef435b0d9d83ef6219e919b1c8d5ebff","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38q746kxq8b/one.log","reason":"","startedAt":1798218267359,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0.","tail":"","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"0add5a7707840014aa3e839d91461342f5fac6be","id":"one"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"0add5a7707840014aa3e839d91461342f5fac6be","commit":"0add5a7707840014aa3e839d91461342f5fac6be","onto":"613a9918ef435b0d9d83ef6219e919b1c8d5ebff","id":"one"}],"version":1}
      {"tasks":[{"id":"one","status":"verifying"}],"version":1}
      {"tasks":[{"status":"fixing","job":{"id":"my38q746kxq8b-1a08aa1921ca5caf-2","taskId":"one","title":"Write one","role":"fix","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"9867050d47dfdbb49ad4480e85ff30c1a17c92e9","keepIfFailed":false},"outcome":null,"jobs":2,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38q746kxq8b/one.log","reason":"","startedAt":1798218267359,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"the agent command finished","tail":"fix of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"3e5ee3ccb03c67cdfd1632d60d83d2449bcdeef8","id":"one"}],"version":1}
      {"tasks":[{"job":null,"outcome":null,"fixed":true,"status":"queued","work":"3e5ee3ccb03c67cdfd1632d60d83d2449bcdeef8","commit":"3e5ee3ccb03c67cdfd1632d60d83d2449bcdeef8","onto":"613a9918ef435b0d9d83ef6219e919b1c8d5ebff","pick":false,"id":"one"}],"version":1}
  repo/.git/coppice/runs/my38q746kxq8b/lock:
    mode: "600"
    text: ""
  repo/.git/coppice/runs/my38q746kxq8b/plan.json:
    mode: "600"
    text: |
      {"id":"my38q746kxq8b","startedAt":1798218267275,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo one >one.txt; echo no >broken.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml --agent-command agent --verify 'test ! -e broken.txt'","mode":"merge","base":"main","start":"613a9918ef435b0d9d83ef6219e919b1c8d5ebff","branch":"coppice/run-my38q746kxq8b","version":1}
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
    0000000000000000000000000000000000000000 466509cab6202f81976a176efaf69a814c4e75e5 Test <test@example.invalid> 1798218267 +0000	commit (initial): Write .gitignore, shared.txt
    466509cab6202f81976a176efaf69a814c4e75e5 613a9918ef435b0d9d83ef6219e919b1c8d5ebff Test <test@example.invalid> 1798218267 +0000	commit: Write tasks.yaml
  repo/.git/logs/refs/heads/coppice/one: |
    0000000000000000000000000000000000000000 613a9918ef435b0d9d83ef6219e919b1c8d5ebff Test <test@example.invalid> 1798218267 +0000	branch: Created by coppice
    613a9918ef435b0d9d83ef6219e919b1c8d5ebff 0add5a7707840014aa3e839d91461342f5fac6be Test <test@example.invalid> 1798218267 +0000	commit: Write one
    0add5a7707840014aa3e839d91461342f5fac6be 9867050d47dfdbb49ad4480e85ff30c1a17c92e9 Test <test@example.invalid> 1798218267 +0000	coppice: fix
    9867050d47dfdbb49ad4480e85ff30c1a17c92e9 3e5ee3ccb03c67cdfd1632d60d83d2449bcdeef8 Test <test@example.invalid> 1798218267 +0000	commit: Write one
  repo/.git/logs/refs/heads/coppice/run-my38q746kxq8b: |
    0000000000000000000000000000000000000000 613a9918ef435b0d9d83ef6219e919b1c8d5ebff Test <test@example.invalid> 1798218267 +0000	coppice: run
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 466509cab6202f81976a176efaf69a814c4e75e5 Test <test@example.invalid> 1798218267 +0000	commit (initial): Write .gitignore, shared.txt
    466509cab6202f81976a176efaf69a814c4e75e5 613a9918ef435b0d9d83ef6219e919b1c8d5ebff Test <test@example.invalid> 1798218267 +0000	commit: Write tasks.yaml
  repo/.git/objects:
    objects:
      commit 0add5a7707840014aa3e839d91461342f5fac6be: |
        tree 107a2ebff9a9f4de06f8b09c14d2acce263eeb92
        parent 613a9918ef435b0d9d83ef6219e919b1c8d5ebff
        author Test <test@example.invalid> 1798218267 +0000
        committer Test <test@example.invalid> 1798218267 +0000

        Write one
      tree 107a2ebff9a9f4de06f8b09c14d2acce263eeb92: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 7ecb56eb3fa3fa6f19dd48bca9f971950b119ede	broken.txt
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob c54ae5949a9bd0a70a37e27e92834a25761c248f	tasks.yaml
      commit 3e5ee3ccb03c67cdfd1632d60d83d2449bcdeef8: |
        tree eff030024c3e58565ce360aab3bbb0e2cb5121ab
        parent 9867050d47dfdbb49ad4480e85ff30c1a17c92e9
        author Test <test@example.invalid> 1798218267 +0000
        committer Test <test@example.invalid> 1798218267 +0000

        Write one
      commit 466509cab6202f81976a176efaf69a814c4e75e5: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218267 +0000
        committer Test <test@example.invalid> 1798218267 +0000

        Write .gitignore, shared.txt
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      commit 613a9918ef435b0d9d83ef6219e919b1c8d5ebff: |
        tree dee7346f1e64ca9db196ddb9968acfae71c1e56b
        parent 466509cab6202f81976a176efaf69a814c4e75e5
        author Test <test@example.invalid> 1798218267 +0000
        committer Test <test@example.invalid> 1798218267 +0000

        Write tasks.yaml
      blob 7ecb56eb3fa3fa6f19dd48bca9f971950b119ede: |
        no
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      commit 9867050d47dfdbb49ad4480e85ff30c1a17c92e9: |
        tree 107a2ebff9a9f4de06f8b09c14d2acce263eeb92
        parent 613a9918ef435b0d9d83ef6219e919b1c8d5ebff
        parent 0add5a7707840014aa3e839d91461342f5fac6be
        author Test <test@example.invalid> 1798218267 +0000
        committer Test <test@example.invalid> 1798218267 +0000

        Merge to fix: Write one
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
      tree eff030024c3e58565ce360aab3bbb0e2cb5121ab: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob c54ae5949a9bd0a70a37e27e92834a25761c248f	tasks.yaml
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/one: |
    3e5ee3ccb03c67cdfd1632d60d83d2449bcdeef8
  repo/.git/refs/heads/coppice/run-my38q746kxq8b: |
    613a9918ef435b0d9d83ef6219e919b1c8d5ebff
  repo/.git/refs/heads/main: |
    613a9918ef435b0d9d83ef6219e919b1c8d5ebff
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/_verify-my38q752abix2/HEAD: |
    0add5a7707840014aa3e839d91461342f5fac6be
  repo/.git/worktrees/_verify-my38q752abix2/ORIG_HEAD: |
    613a9918ef435b0d9d83ef6219e919b1c8d5ebff
  repo/.git/worktrees/_verify-my38q752abix2/commondir: |
    ../..
  repo/.git/worktrees/_verify-my38q752abix2/coppice.json:
    mode: "600"
    text: |
      {"scratch":true,"version":1,"ready":true,"included":[],"port":30160,"needsSetup":false}
  repo/.git/worktrees/_verify-my38q752abix2/gitdir: |
    {{dir}}/repo/.claude/worktrees/_verify-my38q752abix2/.git
  repo/.git/worktrees/_verify-my38q752abix2/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 7ecb56eb3fa3fa6f19dd48bca9f971950b119ede 0	broken.txt
      100644 5626abf0f72e58d7a153368ba57db4c673c0e171 0	one.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 c54ae5949a9bd0a70a37e27e92834a25761c248f 0	tasks.yaml
  repo/.git/worktrees/_verify-my38q752abix2/logs/HEAD: |
    0000000000000000000000000000000000000000 613a9918ef435b0d9d83ef6219e919b1c8d5ebff Test <test@example.invalid> 1798218267 +0000
    613a9918ef435b0d9d83ef6219e919b1c8d5ebff 0add5a7707840014aa3e839d91461342f5fac6be Test <test@example.invalid> 1798218267 +0000	reset: moving to 0add5a7707840014aa3e839d91461342f5fac6be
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

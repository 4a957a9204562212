# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:25.612Z
reported:
  runs:
    - status:
        schema: 1
        id: my38q4pfb6eoa
        state: unfinished
        ok: false
        base: main
        branch: coppice/run-my38q4pfb6eoa
        tasks:
          - id: one
            title: Write one
            status: ready
            branch: coppice/run-my38q4pfb6eoa
            commit: 721b2d294f18dcf5863b619281500aa166ab1dfe
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38q4pfb6eoa/one.log"
            usage: {}
            startedAt: 1798218264187
            endedAt: 1798218264451
            next: coppice run --resume my38q4pfb6eoa
          - id: two
            title: Write two
            status: cancelled
            branch: coppice/two
            commit: 429d0a5baa3f6105cc84df2940422d978c4b11ae
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38q4pfb6eoa/two.log"
            reason: The run was stopped.
            usage: {}
            startedAt: 1798218264189
            next: coppice run --resume my38q4pfb6eoa
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from 30c4955, at 2026-12-25T17:04:24.187Z]
            output of one
        - id: two
          text: |
            [task, from 30c4955, at 2026-12-25T17:04:24.189Z]
            output of two
            [resolve, from 248a421, at 2026-12-25T17:04:24.540Z]
            resolve of two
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
  home/.local/state/coppice/repositories/7d57ef009344516a.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  prompt: |
    The task below is done, but its changes conflict with work that landed meanwhile. Resolve the conflicts.

    # Task: Write two

    ## What the other side was doing

    ### Write one

    ## Files in conflict

    - shared.txt

    Edit each one so that it does what both sides meant, and remove every conflict marker.
    Where one side deleted a file or it has no markers, decide whether it stays. Change nothing else.

    ## How to work

    You are working unattended in a git worktree of your own, and nobody can answer questions.
    Edit files in this directory only, and leave your changes in place: coppice commits and merges them.
    Do not commit, push, stash or switch branches, and do not tick the task off in a task list.
  repo/.claude/worktrees/coppice-two/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/coppice-two
  repo/.claude/worktrees/coppice-two/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/coppice-two/shared.txt: |
    both
  repo/.claude/worktrees/coppice-two/tasks.yaml: |
    tasks:
      - id: one
        title: Write one
        run: echo "output of one"; echo one >shared.txt; step one
      - id: two
        title: Write two
        run: echo "output of two"; echo two >shared.txt; step two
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
      {"id":"my38q4rklzphc","operation":"my38q4ova86yo","at":1798218264224,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38q4shvj1qe","operation":"my38q4ova86yo","at":1798218264257,"kind":"start","branch":"coppice/two","path":"{{dir}}/repo/.claude/worktrees/coppice-two","message":"Started coppice/two in {{dir}}/repo/.claude/worktrees/coppice-two.","version":1}
      {"id":"my38q4wokw5km","operation":"my38q4ova86yo","at":1798218264408,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"721b2d294f18dcf5863b619281500aa166ab1dfe","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38q4yaq26f9","operation":"my38q4ova86yo","at":1798218264466,"kind":"delete-branch","branch":"coppice/one","head":"721b2d294f18dcf5863b619281500aa166ab1dfe","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38q4zc8vin8","operation":"my38q4ova86yo","at":1798218264504,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-two","metadata":"coppice-two","branch":"coppice/two","head":"429d0a5baa3f6105cc84df2940422d978c4b11ae","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38q51apk5m0","operation":"my38q4ova86yo","at":1798218264574,"kind":"start","branch":"coppice/two","path":"{{dir}}/repo/.claude/worktrees/coppice-two","message":"Started coppice/two in {{dir}}/repo/.claude/worktrees/coppice-two.","version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38q4pfb6eoa/: "700"
  repo/.git/coppice/logs/run-my38q4pfb6eoa/one.log:
    mode: "600"
    text: |
      [task, from 30c4955, at 2026-12-25T17:04:24.187Z]
      output of one
  repo/.git/coppice/logs/run-my38q4pfb6eoa/two.log:
    mode: "600"
    text: |
      [task, from 30c4955, at 2026-12-25T17:04:24.189Z]
      output of two
      [resolve, from 248a421, at 2026-12-25T17:04:24.540Z]
      resolve of two
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38q4pfb6eoa/: "700"
  repo/.git/coppice/runs/my38q4pfb6eoa/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"30c49551db130a18f0c9c1c3387854bf42bf9949","settings":{"agentCommand":"agent"},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"branch":"coppice/two","branchGone":false,"job":null,"id":"two"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38q4pfb6eoa-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"30c49551db130a18f0c9c1c3387854bf42bf9949","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38q4pfb6eoa/one.log","reason":"","startedAt":1798218264187,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38q4pfb6eoa-5714d319447c9709-1","taskId":"two","title":"Write two","role":"task","branch":"coppice/two","base":"main","taskList":"tasks.yaml","from":"30c49551db130a18f0c9c1c3387854bf42bf9949","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38q4pfb6eoa/two.log","reason":"","startedAt":1798218264189,"id":"two"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"721b2d294f18dcf5863b619281500aa166ab1dfe","id":"one"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"721b2d294f18dcf5863b619281500aa166ab1dfe","commit":"721b2d294f18dcf5863b619281500aa166ab1dfe","onto":"30c49551db130a18f0c9c1c3387854bf42bf9949","id":"one"}],"version":1}
      {"tip":"721b2d294f18dcf5863b619281500aa166ab1dfe","tasks":[{"id":"one","commit":"721b2d294f18dcf5863b619281500aa166ab1dfe","merged":true,"status":"ready","endedAt":1798218264451}],"version":1}
      {"tasks":[{"id":"one","branchGone":true}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of two","tail":"output of two\n","usage":{}},"usage":{},"id":"two"}],"version":1}
      {"tasks":[{"left":"429d0a5baa3f6105cc84df2940422d978c4b11ae","id":"two"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"429d0a5baa3f6105cc84df2940422d978c4b11ae","commit":"429d0a5baa3f6105cc84df2940422d978c4b11ae","onto":"30c49551db130a18f0c9c1c3387854bf42bf9949","id":"two"}],"version":1}
      {"tasks":[{"status":"resolving","job":{"id":"my38q4pfb6eoa-5714d319447c9709-2","taskId":"two","title":"Write two","role":"resolve","branch":"coppice/two","base":"main","taskList":"tasks.yaml","from":"248a4219561398f090f1cbd9685ef7ff3dd2bff8","keepIfFailed":false},"outcome":null,"jobs":2,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38q4pfb6eoa/two.log","reason":"","startedAt":1798218264189,"id":"two"}],"version":1}
  repo/.git/coppice/runs/my38q4pfb6eoa/lock:
    mode: "600"
    text: ""
  repo/.git/coppice/runs/my38q4pfb6eoa/plan.json:
    mode: "600"
    text: |
      {"id":"my38q4pfb6eoa","startedAt":1798218264152,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >shared.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo \"output of two\"; echo two >shared.txt; step two","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml --agent-command agent","mode":"merge","base":"main","start":"30c49551db130a18f0c9c1c3387854bf42bf9949","branch":"coppice/run-my38q4pfb6eoa","version":1}
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 4361e1d1812c62a52ff6012a882ea6ed232936fe 0	tasks.yaml
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 bf3549c56c52bb18e22b1e425d07990c93b4de4f Test <test@example.invalid> 1798218263 +0000	commit (initial): Write .gitignore, shared.txt
    bf3549c56c52bb18e22b1e425d07990c93b4de4f 30c49551db130a18f0c9c1c3387854bf42bf9949 Test <test@example.invalid> 1798218263 +0000	commit: Write tasks.yaml
  repo/.git/logs/refs/heads/coppice/run-my38q4pfb6eoa: |
    0000000000000000000000000000000000000000 30c49551db130a18f0c9c1c3387854bf42bf9949 Test <test@example.invalid> 1798218264 +0000	coppice: run
    30c49551db130a18f0c9c1c3387854bf42bf9949 721b2d294f18dcf5863b619281500aa166ab1dfe Test <test@example.invalid> 1798218264 +0000	coppice: merged
  repo/.git/logs/refs/heads/coppice/two: |
    0000000000000000000000000000000000000000 30c49551db130a18f0c9c1c3387854bf42bf9949 Test <test@example.invalid> 1798218264 +0000	branch: Created by coppice
    30c49551db130a18f0c9c1c3387854bf42bf9949 429d0a5baa3f6105cc84df2940422d978c4b11ae Test <test@example.invalid> 1798218264 +0000	commit: Write two
    429d0a5baa3f6105cc84df2940422d978c4b11ae 248a4219561398f090f1cbd9685ef7ff3dd2bff8 Test <test@example.invalid> 1798218264 +0000	coppice: resolve
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 bf3549c56c52bb18e22b1e425d07990c93b4de4f Test <test@example.invalid> 1798218263 +0000	commit (initial): Write .gitignore, shared.txt
    bf3549c56c52bb18e22b1e425d07990c93b4de4f 30c49551db130a18f0c9c1c3387854bf42bf9949 Test <test@example.invalid> 1798218263 +0000	commit: Write tasks.yaml
  repo/.git/objects:
    objects:
      blob 001ead88ab39400d16f822afda56e84d2263dd43: |
        <<<<<<< 721b2d294f18dcf5863b619281500aa166ab1dfe
        one
        =======
        two
        >>>>>>> 429d0a5baa3f6105cc84df2940422d978c4b11ae
      tree 0bd023505abedde82a1c0400d5dd7dbb2c359336: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob f719efd430d52bcfc8566a43b2eb655688d38871	shared.txt
        100644 blob 4361e1d1812c62a52ff6012a882ea6ed232936fe	tasks.yaml
      commit 248a4219561398f090f1cbd9685ef7ff3dd2bff8: |
        tree 638074b61cee25693f25a5d7eb763c688a39a123
        parent 721b2d294f18dcf5863b619281500aa166ab1dfe
        parent 429d0a5baa3f6105cc84df2940422d978c4b11ae
        author Test <test@example.invalid> 1798218264 +0000
        committer Test <test@example.invalid> 1798218264 +0000

        Merge to resolve: Write two
      commit 30c49551db130a18f0c9c1c3387854bf42bf9949: |
        tree 63b2e280786b399b6d13b6f9ad8b53043d1feaad
        parent bf3549c56c52bb18e22b1e425d07990c93b4de4f
        author Test <test@example.invalid> 1798218263 +0000
        committer Test <test@example.invalid> 1798218263 +0000

        Write tasks.yaml
      commit 429d0a5baa3f6105cc84df2940422d978c4b11ae: |
        tree 0bd023505abedde82a1c0400d5dd7dbb2c359336
        parent 30c49551db130a18f0c9c1c3387854bf42bf9949
        author Test <test@example.invalid> 1798218264 +0000
        committer Test <test@example.invalid> 1798218264 +0000

        Write two
      blob 4361e1d1812c62a52ff6012a882ea6ed232936fe: |
        tasks:
          - id: one
            title: Write one
            run: echo "output of one"; echo one >shared.txt; step one
          - id: two
            title: Write two
            run: echo "output of two"; echo two >shared.txt; step two
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      tree 638074b61cee25693f25a5d7eb763c688a39a123: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 001ead88ab39400d16f822afda56e84d2263dd43	shared.txt
        100644 blob 4361e1d1812c62a52ff6012a882ea6ed232936fe	tasks.yaml
      tree 63b2e280786b399b6d13b6f9ad8b53043d1feaad: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 4361e1d1812c62a52ff6012a882ea6ed232936fe	tasks.yaml
      commit 721b2d294f18dcf5863b619281500aa166ab1dfe: |
        tree 8f5be2faa0c740191e15817c258a9493b9c24b86
        parent 30c49551db130a18f0c9c1c3387854bf42bf9949
        author Test <test@example.invalid> 1798218264 +0000
        committer Test <test@example.invalid> 1798218264 +0000

        Write one
      tree 8f5be2faa0c740191e15817c258a9493b9c24b86: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	shared.txt
        100644 blob 4361e1d1812c62a52ff6012a882ea6ed232936fe	tasks.yaml
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      commit bf3549c56c52bb18e22b1e425d07990c93b4de4f: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218263 +0000
        committer Test <test@example.invalid> 1798218263 +0000

        Write .gitignore, shared.txt
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      blob f719efd430d52bcfc8566a43b2eb655688d38871: |
        two
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/run-my38q4pfb6eoa: |
    721b2d294f18dcf5863b619281500aa166ab1dfe
  repo/.git/refs/heads/coppice/two: |
    248a4219561398f090f1cbd9685ef7ff3dd2bff8
  repo/.git/refs/heads/main: |
    30c49551db130a18f0c9c1c3387854bf42bf9949
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/coppice-two/HEAD: |
    ref: refs/heads/coppice/two
  repo/.git/worktrees/coppice-two/commondir: |
    ../..
  repo/.git/worktrees/coppice-two/coppice-job.json:
    mode: "600"
    text: |
      {"job":"my38q4pfb6eoa-5714d319447c9709-2","version":1}
  repo/.git/worktrees/coppice-two/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[],"port":23130,"needsSetup":false}
  repo/.git/worktrees/coppice-two/gitdir: |
    {{dir}}/repo/.claude/worktrees/coppice-two/.git
  repo/.git/worktrees/coppice-two/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 001ead88ab39400d16f822afda56e84d2263dd43 0	shared.txt
      100644 4361e1d1812c62a52ff6012a882ea6ed232936fe 0	tasks.yaml
  repo/.git/worktrees/coppice-two/logs/HEAD: |
    0000000000000000000000000000000000000000 248a4219561398f090f1cbd9685ef7ff3dd2bff8 Test <test@example.invalid> 1798218264 +0000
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
        run: echo "output of one"; echo one >shared.txt; step one
      - id: two
        title: Write two
        run: echo "output of two"; echo two >shared.txt; step two

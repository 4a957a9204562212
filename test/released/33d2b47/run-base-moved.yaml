# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:20.344Z
reported:
  runs:
    - status:
        schema: 1
        id: my38q0izoyciv
        state: unfinished
        ok: false
        base: main
        branch: null
        tasks:
          - id: one
            title: Write one
            status: cancelled
            branch: coppice/one
            commit: 884c2fcd8718dad693541c14f3c026ed4d869381
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38q0izoyciv/one.log"
            reason: The run was stopped.
            usage: {}
            startedAt: 1798218258773
            endedAt: 1798218258906
            next: coppice run --resume my38q0izoyciv
          - id: two
            title: Write two
            status: cancelled
            branch: coppice/two
            commit: bf07e0d004d8eafd09a5623d56bb7a2bb683af5d
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38q0izoyciv/two.log"
            reason: The run was stopped.
            usage: {}
            startedAt: 1798218258917
            endedAt: 1798218259017
            next: coppice run --resume my38q0izoyciv
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from 07cfe4a, at 2026-12-25T17:04:18.773Z]
            output of one
        - id: two
          text: |
            [task, from 884c2fc, at 2026-12-25T17:04:18.917Z]
files:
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
  home/.local/state/coppice/repositories/0be2ad38e34b3b38.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  repo/.claude/worktrees/: "755"
  repo/.git/HEAD: |
    ref: refs/heads/main
  repo/.git/ORIG_HEAD: |
    07cfe4ab04061a8a5b996af1fc265564bed85c0e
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
      {"id":"my38q0l2tuzgs","operation":"my38q0icr1a7a","at":1798218258806,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38q0mpkky6t","operation":"my38q0icr1a7a","at":1798218258865,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"884c2fcd8718dad693541c14f3c026ed4d869381","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38q0owad711","operation":"my38q0icr1a7a","at":1798218258944,"kind":"delete-branch","branch":"coppice/one","head":"884c2fcd8718dad693541c14f3c026ed4d869381","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38q0p0a0q4y","operation":"my38q0icr1a7a","at":1798218258949,"kind":"start","branch":"coppice/two","path":"{{dir}}/repo/.claude/worktrees/coppice-two","message":"Started coppice/two in {{dir}}/repo/.claude/worktrees/coppice-two.","version":1}
      {"id":"my38q0q68x8xi","operation":"my38q0icr1a7a","at":1798218258990,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-two","metadata":"coppice-two","branch":"coppice/two","head":"46d9a6cb5e38490256d8e70b47910ff5878db356","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38q0r5n4xqk","operation":"my38q0icr1a7a","at":1798218259025,"kind":"delete-branch","branch":"coppice/two","head":"46d9a6cb5e38490256d8e70b47910ff5878db356","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38q0izoyciv/: "700"
  repo/.git/coppice/logs/run-my38q0izoyciv/one.log:
    mode: "600"
    text: |
      [task, from 07cfe4a, at 2026-12-25T17:04:18.773Z]
      output of one
  repo/.git/coppice/logs/run-my38q0izoyciv/two.log:
    mode: "600"
    text: |
      [task, from 884c2fc, at 2026-12-25T17:04:18.917Z]
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38q0izoyciv/: "700"
  repo/.git/coppice/runs/my38q0izoyciv/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"07cfe4ab04061a8a5b996af1fc265564bed85c0e","settings":{"maxParallel":1},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38q0izoyciv-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"07cfe4ab04061a8a5b996af1fc265564bed85c0e","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38q0izoyciv/one.log","reason":"","startedAt":1798218258773,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"884c2fcd8718dad693541c14f3c026ed4d869381","id":"one"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"884c2fcd8718dad693541c14f3c026ed4d869381","commit":"884c2fcd8718dad693541c14f3c026ed4d869381","onto":"07cfe4ab04061a8a5b996af1fc265564bed85c0e","id":"one"}],"version":1}
      {"tip":"884c2fcd8718dad693541c14f3c026ed4d869381","tasks":[{"id":"one","commit":"884c2fcd8718dad693541c14f3c026ed4d869381","merged":true,"status":"ready","endedAt":1798218258906}],"version":1}
      {"tasks":[{"branch":"coppice/two","branchGone":false,"job":null,"id":"two"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38q0izoyciv-5714d319447c9709-1","taskId":"two","title":"Write two","role":"task","branch":"coppice/two","base":"main","taskList":"tasks.yaml","from":"884c2fcd8718dad693541c14f3c026ed4d869381","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38q0izoyciv/two.log","reason":"","startedAt":1798218258917,"id":"two"}],"version":1}
      {"tasks":[{"id":"one","branchGone":true}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0.","tail":"","usage":{}},"usage":{},"id":"two"}],"version":1}
      {"tasks":[{"left":"46d9a6cb5e38490256d8e70b47910ff5878db356","id":"two"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"46d9a6cb5e38490256d8e70b47910ff5878db356","commit":"46d9a6cb5e38490256d8e70b47910ff5878db356","onto":"884c2fcd8718dad693541c14f3c026ed4d869381","id":"two"}],"version":1}
      {"tip":"bf07e0d004d8eafd09a5623d56bb7a2bb683af5d","tasks":[{"id":"two","commit":"bf07e0d004d8eafd09a5623d56bb7a2bb683af5d","merged":true,"status":"ready","endedAt":1798218259017}],"version":1}
      {"tasks":[{"id":"two","branchGone":true}],"version":1}
      {"settings":{"maxParallel":1},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"left":"884c2fcd8718dad693541c14f3c026ed4d869381","id":"one"}],"version":1}
      {"tasks":[{"branch":"coppice/two","branchGone":false,"left":"bf07e0d004d8eafd09a5623d56bb7a2bb683af5d","id":"two"}],"version":1}
      {"tip":"30d2c955d9f3d6259beb3e66f47c899ae1bf58ac","baseAt":"30d2c955d9f3d6259beb3e66f47c899ae1bf58ac","tasks":[{"id":"one","status":"queued","work":"884c2fcd8718dad693541c14f3c026ed4d869381","onto":"884c2fcd8718dad693541c14f3c026ed4d869381^","pick":true,"merged":false,"fixed":false},{"id":"two","status":"queued","work":"bf07e0d004d8eafd09a5623d56bb7a2bb683af5d","onto":"bf07e0d004d8eafd09a5623d56bb7a2bb683af5d^","pick":true,"merged":false,"fixed":false}],"version":1}
  repo/.git/coppice/runs/my38q0izoyciv/lock:
    mode: "600"
    text: ""
  repo/.git/coppice/runs/my38q0izoyciv/plan.json:
    mode: "600"
    text: |
      {"id":"my38q0izoyciv","startedAt":1798218258737,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo two >shared.txt; step two","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml","mode":"merge","base":"main","start":"07cfe4ab04061a8a5b996af1fc265564bed85c0e","branch":"coppice/run-my38q0izoyciv","version":1}
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 549477274da81523feadb7071d7af1b0f0bd1683 0	moved.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 9ef5186221d40c041a9f0fabff5e8ee5ceda55d2 0	tasks.yaml
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 ee035592404975169de79e3d65275e0784e51122 Test <test@example.invalid> 1798218258 +0000	commit (initial): Write .gitignore, shared.txt
    ee035592404975169de79e3d65275e0784e51122 07cfe4ab04061a8a5b996af1fc265564bed85c0e Test <test@example.invalid> 1798218258 +0000	commit: Write tasks.yaml
    07cfe4ab04061a8a5b996af1fc265564bed85c0e 30d2c955d9f3d6259beb3e66f47c899ae1bf58ac Test <test@example.invalid> 1798218259 +0000	commit: Write moved.txt
  repo/.git/logs/refs/heads/coppice/one: |
    0000000000000000000000000000000000000000 884c2fcd8718dad693541c14f3c026ed4d869381 Test <test@example.invalid> 1798218259 +0000	coppice: requeued
  repo/.git/logs/refs/heads/coppice/run-my38q0izoyciv: |
    0000000000000000000000000000000000000000 07cfe4ab04061a8a5b996af1fc265564bed85c0e Test <test@example.invalid> 1798218258 +0000	coppice: run
    07cfe4ab04061a8a5b996af1fc265564bed85c0e 884c2fcd8718dad693541c14f3c026ed4d869381 Test <test@example.invalid> 1798218258 +0000	coppice: merged
    884c2fcd8718dad693541c14f3c026ed4d869381 bf07e0d004d8eafd09a5623d56bb7a2bb683af5d Test <test@example.invalid> 1798218259 +0000	coppice: merged
  repo/.git/logs/refs/heads/coppice/two: |
    0000000000000000000000000000000000000000 bf07e0d004d8eafd09a5623d56bb7a2bb683af5d Test <test@example.invalid> 1798218259 +0000	coppice: requeued
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 ee035592404975169de79e3d65275e0784e51122 Test <test@example.invalid> 1798218258 +0000	commit (initial): Write .gitignore, shared.txt
    ee035592404975169de79e3d65275e0784e51122 07cfe4ab04061a8a5b996af1fc265564bed85c0e Test <test@example.invalid> 1798218258 +0000	commit: Write tasks.yaml
    07cfe4ab04061a8a5b996af1fc265564bed85c0e 30d2c955d9f3d6259beb3e66f47c899ae1bf58ac Test <test@example.invalid> 1798218259 +0000	commit: Write moved.txt
  repo/.git/objects:
    objects:
      commit 07cfe4ab04061a8a5b996af1fc265564bed85c0e: |
        tree 68022a8234edd9f849dcea93f6d881804b93728d
        parent ee035592404975169de79e3d65275e0784e51122
        author Test <test@example.invalid> 1798218258 +0000
        committer Test <test@example.invalid> 1798218258 +0000

        Write tasks.yaml
      tree 13d95030480ad4929bf0c7791ccf3770be0021f1: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 549477274da81523feadb7071d7af1b0f0bd1683	moved.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 9ef5186221d40c041a9f0fabff5e8ee5ceda55d2	tasks.yaml
      tree 16427dc12ff12a74c9481437db7ae514f5794011: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob f719efd430d52bcfc8566a43b2eb655688d38871	shared.txt
        100644 blob 9ef5186221d40c041a9f0fabff5e8ee5ceda55d2	tasks.yaml
      commit 30d2c955d9f3d6259beb3e66f47c899ae1bf58ac: |
        tree 13d95030480ad4929bf0c7791ccf3770be0021f1
        parent 07cfe4ab04061a8a5b996af1fc265564bed85c0e
        author Test <test@example.invalid> 1798218259 +0000
        committer Test <test@example.invalid> 1798218259 +0000

        Write moved.txt
      commit 46d9a6cb5e38490256d8e70b47910ff5878db356: |
        tree 16427dc12ff12a74c9481437db7ae514f5794011
        parent 884c2fcd8718dad693541c14f3c026ed4d869381
        author Test <test@example.invalid> 1798218258 +0000
        committer Test <test@example.invalid> 1798218258 +0000

        Write two
      blob 549477274da81523feadb7071d7af1b0f0bd1683: |
        moved
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      tree 68022a8234edd9f849dcea93f6d881804b93728d: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 9ef5186221d40c041a9f0fabff5e8ee5ceda55d2	tasks.yaml
      commit 884c2fcd8718dad693541c14f3c026ed4d869381: |
        tree e8cea3b8686516ad8c72d1e0e585710584c62dd7
        parent 07cfe4ab04061a8a5b996af1fc265564bed85c0e
        author Test <test@example.invalid> 1798218258 +0000
        committer Test <test@example.invalid> 1798218258 +0000

        Write one
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      blob 9ef5186221d40c041a9f0fabff5e8ee5ceda55d2: |
        tasks:
          - id: one
            title: Write one
            run: echo "output of one"; echo one >one.txt; step one
          - id: two
            title: Write two
            run: echo two >shared.txt; step two
      commit bf07e0d004d8eafd09a5623d56bb7a2bb683af5d: |
        tree 16427dc12ff12a74c9481437db7ae514f5794011
        parent 884c2fcd8718dad693541c14f3c026ed4d869381
        author Test <test@example.invalid> 1798218259 +0000
        committer Test <test@example.invalid> 1798218259 +0000

        Write two
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      tree e8cea3b8686516ad8c72d1e0e585710584c62dd7: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 9ef5186221d40c041a9f0fabff5e8ee5ceda55d2	tasks.yaml
      commit ee035592404975169de79e3d65275e0784e51122: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218258 +0000
        committer Test <test@example.invalid> 1798218258 +0000

        Write .gitignore, shared.txt
      blob f719efd430d52bcfc8566a43b2eb655688d38871: |
        two
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/one: |
    884c2fcd8718dad693541c14f3c026ed4d869381
  repo/.git/refs/heads/coppice/run-my38q0izoyciv: |
    bf07e0d004d8eafd09a5623d56bb7a2bb683af5d
  repo/.git/refs/heads/coppice/two: |
    bf07e0d004d8eafd09a5623d56bb7a2bb683af5d
  repo/.git/refs/heads/main: |
    30d2c955d9f3d6259beb3e66f47c899ae1bf58ac
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/: "755"
  repo/.gitignore: |
    node_modules/
    .env
    *.db
  repo/moved.txt: |
    moved
  repo/shared.txt: |
    base
  repo/tasks.yaml: |
    tasks:
      - id: one
        title: Write one
        run: echo "output of one"; echo one >one.txt; step one
      - id: two
        title: Write two
        run: echo two >shared.txt; step two

# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:14.993Z
reported:
  runs:
    - status:
        schema: 1
        id: my38pwun8s7lg
        state: unfinished
        ok: false
        base: main
        branch: coppice/run-my38pwun8s7lg
        tasks:
          - id: one
            title: Write one
            status: ready
            branch: coppice/run-my38pwun8s7lg
            commit: a1e7c2a146a9467ba6828c753ab995d2dfaab869
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pwun8s7lg/one.log"
            usage: {}
            startedAt: 1798218253999
            endedAt: 1798218254112
            next: coppice run --resume my38pwun8s7lg
          - id: two
            title: Write two
            status: cancelled
            branch: null
            commit: null
            attempts: 0
            log: null
            reason: The run was stopped.
            next: coppice run --resume my38pwun8s7lg
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from 0558fb3, at 2026-12-25T17:04:13.999Z]
            output of one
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
  home/.local/state/coppice/repositories/6338b17bf11dc497.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  repo/.claude/worktrees/: "755"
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
      {"id":"my38pwwbtyk4k","operation":"my38pwu9l4w6e","at":1798218254027,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38pwxoi6ju9","operation":"my38pwu9l4w6e","at":1798218254076,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"a1e7c2a146a9467ba6828c753ab995d2dfaab869","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38pwun8s7lg/: "700"
  repo/.git/coppice/logs/run-my38pwun8s7lg/one.log:
    mode: "600"
    text: |
      [task, from 0558fb3, at 2026-12-25T17:04:13.999Z]
      output of one
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38pwun8s7lg/: "700"
  repo/.git/coppice/runs/my38pwun8s7lg/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"0558fb3ce7ff5a2c0e48884b7b68b04b85dcbcb3","settings":{"maxParallel":1},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pwun8s7lg-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"0558fb3ce7ff5a2c0e48884b7b68b04b85dcbcb3","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pwun8s7lg/one.log","reason":"","startedAt":1798218253999,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"a1e7c2a146a9467ba6828c753ab995d2dfaab869","id":"one"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"a1e7c2a146a9467ba6828c753ab995d2dfaab869","commit":"a1e7c2a146a9467ba6828c753ab995d2dfaab869","onto":"0558fb3ce7ff5a2c0e48884b7b68b04b85dcbcb3","id":"one"}],"version":1}
      {"tip":"a1e7c2a146a9467ba6828c753ab995d2dfaab869","tasks":[{"id":"one","commit":"a1e7c2a146a9467ba6828c753ab995d2dfaab869","merged":true,"status":"ready","endedAt":1798218254112}],"version":1}
  repo/.git/coppice/runs/my38pwun8s7lg/lock:
    mode: "600"
    text: ""
  repo/.git/coppice/runs/my38pwun8s7lg/plan.json:
    mode: "600"
    text: |
      {"id":"my38pwun8s7lg","startedAt":1798218253970,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo \"output of two\"; echo two >two.txt; step two","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml","mode":"merge","base":"main","start":"0558fb3ce7ff5a2c0e48884b7b68b04b85dcbcb3","branch":"coppice/run-my38pwun8s7lg","version":1}
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 8042119446888b023c8394e81a0155b92e0287f8 0	tasks.yaml
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 e68d9c52a2b0c742fee7862a0905109ec5a4a873 Test <test@example.invalid> 1798218253 +0000	commit (initial): Write .gitignore, shared.txt
    e68d9c52a2b0c742fee7862a0905109ec5a4a873 0558fb3ce7ff5a2c0e48884b7b68b04b85dcbcb3 Test <test@example.invalid> 1798218253 +0000	commit: Write tasks.yaml
  repo/.git/logs/refs/heads/coppice/one: |
    0000000000000000000000000000000000000000 0558fb3ce7ff5a2c0e48884b7b68b04b85dcbcb3 Test <test@example.invalid> 1798218254 +0000	branch: Created by coppice
    0558fb3ce7ff5a2c0e48884b7b68b04b85dcbcb3 a1e7c2a146a9467ba6828c753ab995d2dfaab869 Test <test@example.invalid> 1798218254 +0000	commit: Write one
  repo/.git/logs/refs/heads/coppice/run-my38pwun8s7lg: |
    0000000000000000000000000000000000000000 0558fb3ce7ff5a2c0e48884b7b68b04b85dcbcb3 Test <test@example.invalid> 1798218253 +0000	coppice: run
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 e68d9c52a2b0c742fee7862a0905109ec5a4a873 Test <test@example.invalid> 1798218253 +0000	commit (initial): Write .gitignore, shared.txt
    e68d9c52a2b0c742fee7862a0905109ec5a4a873 0558fb3ce7ff5a2c0e48884b7b68b04b85dcbcb3 Test <test@example.invalid> 1798218253 +0000	commit: Write tasks.yaml
  repo/.git/objects:
    objects:
      commit 0558fb3ce7ff5a2c0e48884b7b68b04b85dcbcb3: |
        tree 5747b125a8bef691728a391f79d85fa66b020cab
        parent e68d9c52a2b0c742fee7862a0905109ec5a4a873
        author Test <test@example.invalid> 1798218253 +0000
        committer Test <test@example.invalid> 1798218253 +0000

        Write tasks.yaml
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      tree 5747b125a8bef691728a391f79d85fa66b020cab: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 8042119446888b023c8394e81a0155b92e0287f8	tasks.yaml
      blob 8042119446888b023c8394e81a0155b92e0287f8: |
        tasks:
          - id: one
            title: Write one
            run: echo "output of one"; echo one >one.txt; step one
          - id: two
            title: Write two
            run: echo "output of two"; echo two >two.txt; step two
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      commit a1e7c2a146a9467ba6828c753ab995d2dfaab869: |
        tree a9f685e22eb86f472e4f09662775a1c0f4cb586a
        parent 0558fb3ce7ff5a2c0e48884b7b68b04b85dcbcb3
        author Test <test@example.invalid> 1798218254 +0000
        committer Test <test@example.invalid> 1798218254 +0000

        Write one
      tree a9f685e22eb86f472e4f09662775a1c0f4cb586a: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 8042119446888b023c8394e81a0155b92e0287f8	tasks.yaml
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      commit e68d9c52a2b0c742fee7862a0905109ec5a4a873: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218253 +0000
        committer Test <test@example.invalid> 1798218253 +0000

        Write .gitignore, shared.txt
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/one: |
    a1e7c2a146a9467ba6828c753ab995d2dfaab869
  repo/.git/refs/heads/coppice/run-my38pwun8s7lg: |
    0558fb3ce7ff5a2c0e48884b7b68b04b85dcbcb3
  repo/.git/refs/heads/main: |
    0558fb3ce7ff5a2c0e48884b7b68b04b85dcbcb3
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/: "755"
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
        run: echo "output of one"; echo one >one.txt; step one
      - id: two
        title: Write two
        run: echo "output of two"; echo two >two.txt; step two

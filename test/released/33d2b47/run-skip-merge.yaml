# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:29.721Z
reported:
  runs:
    - status:
        schema: 1
        id: my38q858xpvl9
        state: unfinished
        ok: false
        base: main
        branch: null
        tasks:
          - id: one
            title: Write one
            status: unmerged
            branch: coppice/one
            commit: cafdc1d8d381eb024f816ad0a7b0f832ee4fec48
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38q858xpvl9/one.log"
            usage: {}
            startedAt: 1798218268636
            endedAt: 1798218268788
            next: coppice start coppice/one
          - id: two
            title: Write two
            status: cancelled
            branch: coppice/two
            commit: null
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38q858xpvl9/two.log"
            reason: The run was stopped.
            startedAt: 1798218268790
            next: coppice run --resume my38q858xpvl9
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from f7667a7, at 2026-12-25T17:04:28.636Z]
            output of one
        - id: two
          text: |
            [task, from cafdc1d, at 2026-12-25T17:04:28.790Z]
            output of two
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
  home/.local/state/coppice/repositories/919f64881f6adc4e.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  repo/.claude/worktrees/coppice-two/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/coppice-two
  repo/.claude/worktrees/coppice-two/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/coppice-two/one.txt: |
    one
  repo/.claude/worktrees/coppice-two/shared.txt: |
    base
  repo/.claude/worktrees/coppice-two/tasks.yaml: |
    tasks:
      - id: one
        title: Write one
        run: echo "output of one"; echo one >one.txt; step one
      - id: two
        title: Write two
        run: echo "output of two"; echo two >two.txt; step two
        depends_on:
          - one
  repo/.claude/worktrees/coppice-two/two.txt: |
    two
  repo/.git/HEAD: |
    ref: refs/heads/main
  repo/.git/config: |
    [core]
    	repositoryformatversion = 0
    	filemode = true
    	bare = false
    	logallrefupdates = true
    [branch "coppice/one"]
    	coppicebase = main
  repo/.git/coppice/: "700"
  repo/.git/coppice/journal.jsonl:
    mode: "600"
    text: |
      {"id":"my38q86sjpiyq","operation":"my38q84p13hz7","at":1798218268660,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38q885v9qj4","operation":"my38q84p13hz7","at":1798218268709,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"cafdc1d8d381eb024f816ad0a7b0f832ee4fec48","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38q8b51cvho","operation":"my38q84p13hz7","at":1798218268817,"kind":"start","branch":"coppice/two","path":"{{dir}}/repo/.claude/worktrees/coppice-two","message":"Started coppice/two in {{dir}}/repo/.claude/worktrees/coppice-two.","version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38q858xpvl9/: "700"
  repo/.git/coppice/logs/run-my38q858xpvl9/one.log:
    mode: "600"
    text: |
      [task, from f7667a7, at 2026-12-25T17:04:28.636Z]
      output of one
  repo/.git/coppice/logs/run-my38q858xpvl9/two.log:
    mode: "600"
    text: |
      [task, from cafdc1d, at 2026-12-25T17:04:28.790Z]
      output of two
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38q858xpvl9/: "700"
  repo/.git/coppice/runs/my38q858xpvl9/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"f7667a73c850b327de38202c1f432e849d30f74d","settings":{},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38q858xpvl9-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"f7667a73c850b327de38202c1f432e849d30f74d","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38q858xpvl9/one.log","reason":"","startedAt":1798218268636,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"cafdc1d8d381eb024f816ad0a7b0f832ee4fec48","id":"one"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"cafdc1d8d381eb024f816ad0a7b0f832ee4fec48","commit":"cafdc1d8d381eb024f816ad0a7b0f832ee4fec48","onto":"f7667a73c850b327de38202c1f432e849d30f74d","id":"one"}],"version":1}
      {"tip":"cafdc1d8d381eb024f816ad0a7b0f832ee4fec48","tasks":[{"id":"one","commit":"cafdc1d8d381eb024f816ad0a7b0f832ee4fec48","merged":true}],"version":1}
      {"tasks":[{"commit":"cafdc1d8d381eb024f816ad0a7b0f832ee4fec48","left":"cafdc1d8d381eb024f816ad0a7b0f832ee4fec48","id":"one"}],"version":1}
      {"tasks":[{"reason":"","status":"unmerged","commit":"cafdc1d8d381eb024f816ad0a7b0f832ee4fec48","job":null,"outcome":null,"endedAt":1798218268788,"id":"one"}],"version":1}
      {"tasks":[{"branch":"coppice/two","branchGone":false,"job":null,"id":"two"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38q858xpvl9-5714d319447c9709-1","taskId":"two","title":"Write two","role":"task","branch":"coppice/two","base":"main","taskList":"tasks.yaml","from":"cafdc1d8d381eb024f816ad0a7b0f832ee4fec48","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38q858xpvl9/two.log","reason":"","startedAt":1798218268790,"id":"two"}],"version":1}
  repo/.git/coppice/runs/my38q858xpvl9/lock:
    mode: "600"
    text: ""
  repo/.git/coppice/runs/my38q858xpvl9/plan.json:
    mode: "600"
    text: |
      {"id":"my38q858xpvl9","startedAt":1798218268608,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo \"output of two\"; echo two >two.txt; step two","dependsOn":["one"],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml --skip-merge","mode":"branches","base":"main","start":"f7667a73c850b327de38202c1f432e849d30f74d","branch":"coppice/run-my38q858xpvl9","version":1}
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4 0	tasks.yaml
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 26cb5c16156c3f5b1032634acf10966eb6d0d96f Test <test@example.invalid> 1798218268 +0000	commit (initial): Write .gitignore, shared.txt
    26cb5c16156c3f5b1032634acf10966eb6d0d96f f7667a73c850b327de38202c1f432e849d30f74d Test <test@example.invalid> 1798218268 +0000	commit: Write tasks.yaml
  repo/.git/logs/refs/heads/coppice/one: |
    0000000000000000000000000000000000000000 f7667a73c850b327de38202c1f432e849d30f74d Test <test@example.invalid> 1798218268 +0000	branch: Created by coppice
    f7667a73c850b327de38202c1f432e849d30f74d cafdc1d8d381eb024f816ad0a7b0f832ee4fec48 Test <test@example.invalid> 1798218268 +0000	commit: Write one
  repo/.git/logs/refs/heads/coppice/run-my38q858xpvl9: |
    0000000000000000000000000000000000000000 f7667a73c850b327de38202c1f432e849d30f74d Test <test@example.invalid> 1798218268 +0000	coppice: run
    f7667a73c850b327de38202c1f432e849d30f74d cafdc1d8d381eb024f816ad0a7b0f832ee4fec48 Test <test@example.invalid> 1798218268 +0000	coppice: merged
  repo/.git/logs/refs/heads/coppice/two: |
    0000000000000000000000000000000000000000 cafdc1d8d381eb024f816ad0a7b0f832ee4fec48 Test <test@example.invalid> 1798218268 +0000	branch: Created by coppice
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 26cb5c16156c3f5b1032634acf10966eb6d0d96f Test <test@example.invalid> 1798218268 +0000	commit (initial): Write .gitignore, shared.txt
    26cb5c16156c3f5b1032634acf10966eb6d0d96f f7667a73c850b327de38202c1f432e849d30f74d Test <test@example.invalid> 1798218268 +0000	commit: Write tasks.yaml
  repo/.git/objects:
    objects:
      commit 26cb5c16156c3f5b1032634acf10966eb6d0d96f: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218268 +0000
        committer Test <test@example.invalid> 1798218268 +0000

        Write .gitignore, shared.txt
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree a238ec1c6fce9710c088dcbea6045a0aa655b524: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4	tasks.yaml
      commit cafdc1d8d381eb024f816ad0a7b0f832ee4fec48: |
        tree a238ec1c6fce9710c088dcbea6045a0aa655b524
        parent f7667a73c850b327de38202c1f432e849d30f74d
        author Test <test@example.invalid> 1798218268 +0000
        committer Test <test@example.invalid> 1798218268 +0000

        Write one
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      tree dfe2ae665a99078d00af39624d5da9d3a63c6a01: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4	tasks.yaml
      blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4: |
        tasks:
          - id: one
            title: Write one
            run: echo "output of one"; echo one >one.txt; step one
          - id: two
            title: Write two
            run: echo "output of two"; echo two >two.txt; step two
            depends_on:
              - one
      commit f7667a73c850b327de38202c1f432e849d30f74d: |
        tree dfe2ae665a99078d00af39624d5da9d3a63c6a01
        parent 26cb5c16156c3f5b1032634acf10966eb6d0d96f
        author Test <test@example.invalid> 1798218268 +0000
        committer Test <test@example.invalid> 1798218268 +0000

        Write tasks.yaml
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/one: |
    cafdc1d8d381eb024f816ad0a7b0f832ee4fec48
  repo/.git/refs/heads/coppice/run-my38q858xpvl9: |
    cafdc1d8d381eb024f816ad0a7b0f832ee4fec48
  repo/.git/refs/heads/coppice/two: |
    cafdc1d8d381eb024f816ad0a7b0f832ee4fec48
  repo/.git/refs/heads/main: |
    f7667a73c850b327de38202c1f432e849d30f74d
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/coppice-two/HEAD: |
    ref: refs/heads/coppice/two
  repo/.git/worktrees/coppice-two/commondir: |
    ../..
  repo/.git/worktrees/coppice-two/coppice-job.json:
    mode: "600"
    text: |
      {"job":"my38q858xpvl9-5714d319447c9709-1","version":1}
  repo/.git/worktrees/coppice-two/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[],"port":29810,"needsSetup":false}
  repo/.git/worktrees/coppice-two/gitdir: |
    {{dir}}/repo/.claude/worktrees/coppice-two/.git
  repo/.git/worktrees/coppice-two/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 5626abf0f72e58d7a153368ba57db4c673c0e171 0	one.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4 0	tasks.yaml
  repo/.git/worktrees/coppice-two/logs/HEAD: |
    0000000000000000000000000000000000000000 cafdc1d8d381eb024f816ad0a7b0f832ee4fec48 Test <test@example.invalid> 1798218268 +0000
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
        depends_on:
          - one

# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:07.158Z
reported:
  runs:
    - status:
        schema: 1
        id: my38pqth436ev
        state: unfinished
        ok: false
        base: main
        branch: null
        tasks:
          - id: one
            title: Write one
            status: cancelled
            branch: coppice/one
            commit: null
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pqth436ev/one.log"
            reason: The run was stopped.
            usage: {}
            startedAt: 1798218246194
            next: coppice run --resume my38pqth436ev
          - id: two
            title: Write two
            status: cancelled
            branch: null
            commit: null
            attempts: 0
            log: null
            reason: The run was stopped.
            next: coppice run --resume my38pqth436ev
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from b1d45a4, at 2026-12-25T17:04:06.193Z]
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
  home/.local/state/coppice/repositories/c01aa1aa758eb074.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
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
        run: echo "output of one"; echo one >one.txt; step one
      - id: two
        title: Write two
        run: echo "output of two"; echo two >two.txt; step two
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
      {"id":"my38pqvnue5n8","operation":"my38pqswyb1nk","at":1798218246227,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38pqth436ev/: "700"
  repo/.git/coppice/logs/run-my38pqth436ev/one.log:
    mode: "600"
    text: |
      [task, from b1d45a4, at 2026-12-25T17:04:06.193Z]
      output of one
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38pqth436ev/: "700"
  repo/.git/coppice/runs/my38pqth436ev/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"b1d45a4570ed687c8f5b7fb2a52b62fb1d4c8657","settings":{"maxParallel":1},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pqth436ev-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"b1d45a4570ed687c8f5b7fb2a52b62fb1d4c8657","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pqth436ev/one.log","reason":"","startedAt":1798218246194,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
  repo/.git/coppice/runs/my38pqth436ev/lock:
    mode: "600"
    text: ""
  repo/.git/coppice/runs/my38pqth436ev/plan.json:
    mode: "600"
    text: |
      {"id":"my38pqth436ev","startedAt":1798218246154,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo \"output of two\"; echo two >two.txt; step two","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml","mode":"merge","base":"main","start":"b1d45a4570ed687c8f5b7fb2a52b62fb1d4c8657","branch":"coppice/run-my38pqth436ev","version":1}
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 8042119446888b023c8394e81a0155b92e0287f8 0	tasks.yaml
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 96d4ff687e006d72b81f2e507e37e759f9866f99 Test <test@example.invalid> 1798218245 +0000	commit (initial): Write .gitignore, shared.txt
    96d4ff687e006d72b81f2e507e37e759f9866f99 b1d45a4570ed687c8f5b7fb2a52b62fb1d4c8657 Test <test@example.invalid> 1798218245 +0000	commit: Write tasks.yaml
  repo/.git/logs/refs/heads/coppice/one: |
    0000000000000000000000000000000000000000 b1d45a4570ed687c8f5b7fb2a52b62fb1d4c8657 Test <test@example.invalid> 1798218246 +0000	branch: Created by coppice
  repo/.git/logs/refs/heads/coppice/run-my38pqth436ev: |
    0000000000000000000000000000000000000000 b1d45a4570ed687c8f5b7fb2a52b62fb1d4c8657 Test <test@example.invalid> 1798218246 +0000	coppice: run
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 96d4ff687e006d72b81f2e507e37e759f9866f99 Test <test@example.invalid> 1798218245 +0000	commit (initial): Write .gitignore, shared.txt
    96d4ff687e006d72b81f2e507e37e759f9866f99 b1d45a4570ed687c8f5b7fb2a52b62fb1d4c8657 Test <test@example.invalid> 1798218245 +0000	commit: Write tasks.yaml
  repo/.git/objects:
    objects:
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
      commit 96d4ff687e006d72b81f2e507e37e759f9866f99: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218245 +0000
        committer Test <test@example.invalid> 1798218245 +0000

        Write .gitignore, shared.txt
      commit b1d45a4570ed687c8f5b7fb2a52b62fb1d4c8657: |
        tree 5747b125a8bef691728a391f79d85fa66b020cab
        parent 96d4ff687e006d72b81f2e507e37e759f9866f99
        author Test <test@example.invalid> 1798218245 +0000
        committer Test <test@example.invalid> 1798218245 +0000

        Write tasks.yaml
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/one: |
    b1d45a4570ed687c8f5b7fb2a52b62fb1d4c8657
  repo/.git/refs/heads/coppice/run-my38pqth436ev: |
    b1d45a4570ed687c8f5b7fb2a52b62fb1d4c8657
  repo/.git/refs/heads/main: |
    b1d45a4570ed687c8f5b7fb2a52b62fb1d4c8657
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/coppice-one/HEAD: |
    ref: refs/heads/coppice/one
  repo/.git/worktrees/coppice-one/commondir: |
    ../..
  repo/.git/worktrees/coppice-one/coppice-job.json:
    mode: "600"
    text: |
      {"job":"my38pqth436ev-1a08aa1921ca5caf-1","version":1}
  repo/.git/worktrees/coppice-one/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[],"port":30970,"needsSetup":false}
  repo/.git/worktrees/coppice-one/gitdir: |
    {{dir}}/repo/.claude/worktrees/coppice-one/.git
  repo/.git/worktrees/coppice-one/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 8042119446888b023c8394e81a0155b92e0287f8 0	tasks.yaml
  repo/.git/worktrees/coppice-one/logs/HEAD: |
    0000000000000000000000000000000000000000 b1d45a4570ed687c8f5b7fb2a52b62fb1d4c8657 Test <test@example.invalid> 1798218246 +0000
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

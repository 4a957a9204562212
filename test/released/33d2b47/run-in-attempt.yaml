# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:05.892Z
reported:
  runs:
    - status:
        schema: 1
        id: my38ppmch2j1v
        state: unfinished
        ok: false
        base: main
        branch: coppice/run-my38ppmch2j1v
        tasks:
          - id: one
            title: Write one
            status: ready
            branch: coppice/run-my38ppmch2j1v
            commit: 3e2443d71929da11a96d6026f32ffe8a02353793
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38ppmch2j1v/one.log"
            usage: {}
            startedAt: 1798218244633
            endedAt: 1798218244824
            next: coppice run --resume my38ppmch2j1v
          - id: two
            title: Write two
            status: cancelled
            branch: coppice/two
            commit: null
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38ppmch2j1v/two.log"
            reason: The run was stopped.
            startedAt: 1798218244833
            next: coppice run --resume my38ppmch2j1v
          - id: three
            title: Write three
            status: cancelled
            branch: null
            commit: null
            attempts: 0
            log: null
            reason: The run was stopped.
            next: coppice run --resume my38ppmch2j1v
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from 358217a, at 2026-12-25T17:04:04.632Z]
            coppice: Running echo made >generated.txt; echo made >cache.db
            output of one
        - id: two
          text: |
            [task, from 3e2443d, at 2026-12-25T17:04:04.832Z]
            coppice: Running echo made >generated.txt; echo made >cache.db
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
  home/.local/state/coppice/repositories/88b065bf3b72eecb.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  repo/.claude/worktrees/coppice-two/.coppice.toml: |
    setup = "echo made >generated.txt; echo made >cache.db"
    include = [".env"]
  repo/.claude/worktrees/coppice-two/.env: |
    SECRET=1
  repo/.claude/worktrees/coppice-two/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/coppice-two
  repo/.claude/worktrees/coppice-two/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/coppice-two/cache.db: |
    made
  repo/.claude/worktrees/coppice-two/generated.txt: |
    made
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
      - id: three
        title: Write three
        run: echo "output of three"; echo three >three.txt; step three
  repo/.claude/worktrees/coppice-two/two.txt: |
    two
  repo/.coppice.toml: |
    setup = "echo made >generated.txt; echo made >cache.db"
    include = [".env"]
  repo/.env: |
    SECRET=1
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
      {"id":"my38ppo7grwsv","operation":"my38pplu93c5d","at":1798218244663,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38pprnguf17","operation":"my38pplu93c5d","at":1798218244787,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"3e2443d71929da11a96d6026f32ffe8a02353793","pins":[],"files":["generated.txt","cache.db"],"bytes":10,"missing":[],"copies":[".env"],"inProgress":false,"branchDeleted":false,"routine":false,"version":1}
      {"id":"my38pptj1bd5l","operation":"my38pplu93c5d","at":1798218244855,"kind":"delete-branch","branch":"coppice/one","head":"3e2443d71929da11a96d6026f32ffe8a02353793","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38pptn1vdqi","operation":"my38pplu93c5d","at":1798218244859,"kind":"start","branch":"coppice/two","path":"{{dir}}/repo/.claude/worktrees/coppice-two","message":"Started coppice/two in {{dir}}/repo/.claude/worktrees/coppice-two.","version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38ppmch2j1v/: "700"
  repo/.git/coppice/logs/run-my38ppmch2j1v/one.log:
    mode: "600"
    text: |
      [task, from 358217a, at 2026-12-25T17:04:04.632Z]
      coppice: Running echo made >generated.txt; echo made >cache.db
      output of one
  repo/.git/coppice/logs/run-my38ppmch2j1v/two.log:
    mode: "600"
    text: |
      [task, from 3e2443d, at 2026-12-25T17:04:04.832Z]
      coppice: Running echo made >generated.txt; echo made >cache.db
      output of two
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38ppmch2j1v/: "700"
  repo/.git/coppice/runs/my38ppmch2j1v/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"358217aa10b6d061a850862cb24a48cc047c4d49","settings":{"maxParallel":1},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38ppmch2j1v-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"358217aa10b6d061a850862cb24a48cc047c4d49","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38ppmch2j1v/one.log","reason":"","startedAt":1798218244633,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"3e2443d71929da11a96d6026f32ffe8a02353793","id":"one"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"3e2443d71929da11a96d6026f32ffe8a02353793","commit":"3e2443d71929da11a96d6026f32ffe8a02353793","onto":"358217aa10b6d061a850862cb24a48cc047c4d49","id":"one"}],"version":1}
      {"tip":"3e2443d71929da11a96d6026f32ffe8a02353793","tasks":[{"id":"one","commit":"3e2443d71929da11a96d6026f32ffe8a02353793","merged":true,"status":"ready","endedAt":1798218244824}],"version":1}
      {"tasks":[{"branch":"coppice/two","branchGone":false,"job":null,"id":"two"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38ppmch2j1v-5714d319447c9709-1","taskId":"two","title":"Write two","role":"task","branch":"coppice/two","base":"main","taskList":"tasks.yaml","from":"3e2443d71929da11a96d6026f32ffe8a02353793","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38ppmch2j1v/two.log","reason":"","startedAt":1798218244833,"id":"two"}],"version":1}
      {"tasks":[{"id":"one","branchGone":true}],"version":1}
  repo/.git/coppice/runs/my38ppmch2j1v/lock:
    mode: "600"
    text: ""
  repo/.git/coppice/runs/my38ppmch2j1v/plan.json:
    mode: "600"
    text: |
      {"id":"my38ppmch2j1v","startedAt":1798218244601,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo \"output of two\"; echo two >two.txt; step two","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"three","title":"Write three","description":"","run":"echo \"output of three\"; echo three >three.txt; step three","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml","mode":"merge","base":"main","start":"358217aa10b6d061a850862cb24a48cc047c4d49","branch":"coppice/run-my38ppmch2j1v","version":1}
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/saved/my38pprnguf17/: "700"
  repo/.git/coppice/saved/my38pprnguf17/entry.json:
    mode: "600"
    text: |
      {"id":"my38pprnguf17","operation":"my38pplu93c5d","at":1798218244787,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"3e2443d71929da11a96d6026f32ffe8a02353793","pins":[],"files":["generated.txt","cache.db"],"bytes":10,"missing":[],"copies":[".env"],"inProgress":false,"branchDeleted":false,"routine":false,"version":1}
  repo/.git/coppice/saved/my38pprnguf17/files/: "700"
  repo/.git/coppice/saved/my38pprnguf17/files/cache.db: |
    made
  repo/.git/coppice/saved/my38pprnguf17/files/generated.txt: |
    made
  repo/.git/coppice/saved/my38pprnguf17/metadata/: "755"
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 c4d813bb9039460d098816fe17ed865bfe07609e 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 9fa91e0414718bedbcd190920a495a3f7ff83f98 0	tasks.yaml
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 d9b4f52ec2940a935de9f09e62fa8f9876c419db Test <test@example.invalid> 1798218244 +0000	commit (initial): Write .gitignore, shared.txt
    d9b4f52ec2940a935de9f09e62fa8f9876c419db 358217aa10b6d061a850862cb24a48cc047c4d49 Test <test@example.invalid> 1798218244 +0000	commit: Write tasks.yaml, .coppice.toml
  repo/.git/logs/refs/heads/coppice/run-my38ppmch2j1v: |
    0000000000000000000000000000000000000000 358217aa10b6d061a850862cb24a48cc047c4d49 Test <test@example.invalid> 1798218244 +0000	coppice: run
    358217aa10b6d061a850862cb24a48cc047c4d49 3e2443d71929da11a96d6026f32ffe8a02353793 Test <test@example.invalid> 1798218244 +0000	coppice: merged
  repo/.git/logs/refs/heads/coppice/two: |
    0000000000000000000000000000000000000000 3e2443d71929da11a96d6026f32ffe8a02353793 Test <test@example.invalid> 1798218244 +0000	branch: Created by coppice
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 d9b4f52ec2940a935de9f09e62fa8f9876c419db Test <test@example.invalid> 1798218244 +0000	commit (initial): Write .gitignore, shared.txt
    d9b4f52ec2940a935de9f09e62fa8f9876c419db 358217aa10b6d061a850862cb24a48cc047c4d49 Test <test@example.invalid> 1798218244 +0000	commit: Write tasks.yaml, .coppice.toml
  repo/.git/objects:
    objects:
      tree 2c0fec1bf26f49b0c79b46cff5fdeb54af07eb59: |
        100644 blob c4d813bb9039460d098816fe17ed865bfe07609e	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob c5f1b8eaf85917b894fea0c18c228e380290308a	generated.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 9fa91e0414718bedbcd190920a495a3f7ff83f98	tasks.yaml
      tree 325d5f841a6ab71c9876353eb74510f63b952da8: |
        100644 blob c4d813bb9039460d098816fe17ed865bfe07609e	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 9fa91e0414718bedbcd190920a495a3f7ff83f98	tasks.yaml
      commit 358217aa10b6d061a850862cb24a48cc047c4d49: |
        tree 325d5f841a6ab71c9876353eb74510f63b952da8
        parent d9b4f52ec2940a935de9f09e62fa8f9876c419db
        author Test <test@example.invalid> 1798218244 +0000
        committer Test <test@example.invalid> 1798218244 +0000

        Write tasks.yaml, .coppice.toml
      commit 3e2443d71929da11a96d6026f32ffe8a02353793: |
        tree b9087897f159b2ae86afb8eddfe6e566c864c2b5
        parent 358217aa10b6d061a850862cb24a48cc047c4d49
        author Test <test@example.invalid> 1798218244 +0000
        committer Test <test@example.invalid> 1798218244 +0000

        Write one
      tree 4c3b92dfb05246768abb47ec0dc6044fa9f1c0fa: |
        100644 blob c4d813bb9039460d098816fe17ed865bfe07609e	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob c5f1b8eaf85917b894fea0c18c228e380290308a	generated.txt
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 9fa91e0414718bedbcd190920a495a3f7ff83f98	tasks.yaml
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      blob 9fa91e0414718bedbcd190920a495a3f7ff83f98: |
        tasks:
          - id: one
            title: Write one
            run: echo "output of one"; echo one >one.txt; step one
          - id: two
            title: Write two
            run: echo "output of two"; echo two >two.txt; step two
          - id: three
            title: Write three
            run: echo "output of three"; echo three >three.txt; step three
      tree b9087897f159b2ae86afb8eddfe6e566c864c2b5: |
        100644 blob c4d813bb9039460d098816fe17ed865bfe07609e	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 9fa91e0414718bedbcd190920a495a3f7ff83f98	tasks.yaml
      blob c4d813bb9039460d098816fe17ed865bfe07609e: |
        setup = "echo made >generated.txt; echo made >cache.db"
        include = [".env"]
      blob c5f1b8eaf85917b894fea0c18c228e380290308a: |
        made
      commit d9b4f52ec2940a935de9f09e62fa8f9876c419db: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218244 +0000
        committer Test <test@example.invalid> 1798218244 +0000

        Write .gitignore, shared.txt
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/run-my38ppmch2j1v: |
    3e2443d71929da11a96d6026f32ffe8a02353793
  repo/.git/refs/heads/coppice/two: |
    3e2443d71929da11a96d6026f32ffe8a02353793
  repo/.git/refs/heads/main: |
    358217aa10b6d061a850862cb24a48cc047c4d49
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/coppice-two/HEAD: |
    ref: refs/heads/coppice/two
  repo/.git/worktrees/coppice-two/commondir: |
    ../..
  repo/.git/worktrees/coppice-two/coppice-baseline.json:
    mode: "600"
    text: |
      {"ignored":[".env","cache.db"],"tree":"4c3b92dfb05246768abb47ec0dc6044fa9f1c0fa","version":1}
  repo/.git/worktrees/coppice-two/coppice-job.json:
    mode: "600"
    text: |
      {"job":"my38ppmch2j1v-5714d319447c9709-1","version":1}
  repo/.git/worktrees/coppice-two/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[".env"],"port":31000,"needsSetup":false}
  repo/.git/worktrees/coppice-two/gitdir: |
    {{dir}}/repo/.claude/worktrees/coppice-two/.git
  repo/.git/worktrees/coppice-two/index:
    index: |
      100644 c4d813bb9039460d098816fe17ed865bfe07609e 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 5626abf0f72e58d7a153368ba57db4c673c0e171 0	one.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 9fa91e0414718bedbcd190920a495a3f7ff83f98 0	tasks.yaml
  repo/.git/worktrees/coppice-two/logs/HEAD: |
    0000000000000000000000000000000000000000 3e2443d71929da11a96d6026f32ffe8a02353793 Test <test@example.invalid> 1798218244 +0000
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
      - id: three
        title: Write three
        run: echo "output of three"; echo three >three.txt; step three

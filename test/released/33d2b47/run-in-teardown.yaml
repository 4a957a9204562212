# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:10.488Z
reported:
  runs:
    - status:
        schema: 1
        id: my38prrwgnrxq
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
            log: "{{dir}}/repo/.git/coppice/logs/run-my38prrwgnrxq/one.log"
            reason: The run was stopped.
            usage: {}
            startedAt: 1798218247419
            next: coppice run --resume my38prrwgnrxq
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from 773cf5f, at 2026-12-25T17:04:07.419Z]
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
  home/.local/state/coppice/repositories/394a8aac2bcdad75.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  repo/.claude/worktrees/coppice-one/.coppice.toml: |
    teardown = "step teardown"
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
  repo/.coppice.toml: |
    teardown = "step teardown"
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
      {"id":"my38prthmp2kd","operation":"my38prrl7xypu","at":1798218247445,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38ptgj4ebb7","operation":"my38prrl7xypu","at":1798218249571,"kind":"delete-branch","branch":"coppice/run-my38prrwgnrxq","head":"773cf5fd9891dc02813a321578d34772ab961e14","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/coppice-one-teardown-my38prrl7xypu.log:
    mode: "600"
    text: ""
  repo/.git/coppice/logs/run-my38prrwgnrxq/: "700"
  repo/.git/coppice/logs/run-my38prrwgnrxq/one.log:
    mode: "600"
    text: |
      [task, from 773cf5f, at 2026-12-25T17:04:07.419Z]
      output of one
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38prrwgnrxq/: "700"
  repo/.git/coppice/runs/my38prrwgnrxq/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"773cf5fd9891dc02813a321578d34772ab961e14","settings":{},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38prrwgnrxq-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"773cf5fd9891dc02813a321578d34772ab961e14","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38prrwgnrxq/one.log","reason":"","startedAt":1798218247419,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
  repo/.git/coppice/runs/my38prrwgnrxq/plan.json:
    mode: "600"
    text: |
      {"id":"my38prrwgnrxq","startedAt":1798218247391,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml","mode":"merge","base":"main","start":"773cf5fd9891dc02813a321578d34772ab961e14","branch":"coppice/run-my38prrwgnrxq","version":1}
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 c76528ead278391da42e7ea40f1d3b00ce852dd6 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 6040d42e2c914bd7a8476cf4b2630f496810fe2a 0	tasks.yaml
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 2dcf62036fa015084f1a6f5c97d3bde92f6c5c87 Test <test@example.invalid> 1798218247 +0000	commit (initial): Write .gitignore, shared.txt
    2dcf62036fa015084f1a6f5c97d3bde92f6c5c87 773cf5fd9891dc02813a321578d34772ab961e14 Test <test@example.invalid> 1798218247 +0000	commit: Write tasks.yaml, .coppice.toml
  repo/.git/logs/refs/heads/coppice/one: |
    0000000000000000000000000000000000000000 773cf5fd9891dc02813a321578d34772ab961e14 Test <test@example.invalid> 1798218247 +0000	branch: Created by coppice
    773cf5fd9891dc02813a321578d34772ab961e14 5b301f84d2d0d3a64116977aa0fc0b9dafa3c952 Test <test@example.invalid> 1798218247 +0000	commit: Write one
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 2dcf62036fa015084f1a6f5c97d3bde92f6c5c87 Test <test@example.invalid> 1798218247 +0000	commit (initial): Write .gitignore, shared.txt
    2dcf62036fa015084f1a6f5c97d3bde92f6c5c87 773cf5fd9891dc02813a321578d34772ab961e14 Test <test@example.invalid> 1798218247 +0000	commit: Write tasks.yaml, .coppice.toml
  repo/.git/objects:
    objects:
      commit 2dcf62036fa015084f1a6f5c97d3bde92f6c5c87: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218247 +0000
        committer Test <test@example.invalid> 1798218247 +0000

        Write .gitignore, shared.txt
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      commit 5b301f84d2d0d3a64116977aa0fc0b9dafa3c952: |
        tree e2c85aaa15d140a232981fd8ec7fdd11c04d227d
        parent 773cf5fd9891dc02813a321578d34772ab961e14
        author Test <test@example.invalid> 1798218247 +0000
        committer Test <test@example.invalid> 1798218247 +0000

        Write one
      blob 6040d42e2c914bd7a8476cf4b2630f496810fe2a: |
        tasks:
          - id: one
            title: Write one
            run: echo "output of one"; echo one >one.txt; step one
      commit 773cf5fd9891dc02813a321578d34772ab961e14: |
        tree ac815767e8360e063073734b93703e40ac2839bc
        parent 2dcf62036fa015084f1a6f5c97d3bde92f6c5c87
        author Test <test@example.invalid> 1798218247 +0000
        committer Test <test@example.invalid> 1798218247 +0000

        Write tasks.yaml, .coppice.toml
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree ac815767e8360e063073734b93703e40ac2839bc: |
        100644 blob c76528ead278391da42e7ea40f1d3b00ce852dd6	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 6040d42e2c914bd7a8476cf4b2630f496810fe2a	tasks.yaml
      blob c76528ead278391da42e7ea40f1d3b00ce852dd6: |
        teardown = "step teardown"
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      tree e2c85aaa15d140a232981fd8ec7fdd11c04d227d: |
        100644 blob c76528ead278391da42e7ea40f1d3b00ce852dd6	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 6040d42e2c914bd7a8476cf4b2630f496810fe2a	tasks.yaml
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/one: |
    5b301f84d2d0d3a64116977aa0fc0b9dafa3c952
  repo/.git/refs/heads/main: |
    773cf5fd9891dc02813a321578d34772ab961e14
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/coppice-one/HEAD: |
    ref: refs/heads/coppice/one
  repo/.git/worktrees/coppice-one/commondir: |
    ../..
  repo/.git/worktrees/coppice-one/coppice-job.json:
    mode: "600"
    text: |
      {"job":"my38prrwgnrxq-1a08aa1921ca5caf-1","result":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{},"commit":"5b301f84d2d0d3a64116977aa0fc0b9dafa3c952"},"version":1}
  repo/.git/worktrees/coppice-one/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[],"port":26400,"needsSetup":false}
  repo/.git/worktrees/coppice-one/gitdir: |
    {{dir}}/repo/.claude/worktrees/coppice-one/.git
  repo/.git/worktrees/coppice-one/index:
    index: |
      100644 c76528ead278391da42e7ea40f1d3b00ce852dd6 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 5626abf0f72e58d7a153368ba57db4c673c0e171 0	one.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 6040d42e2c914bd7a8476cf4b2630f496810fe2a 0	tasks.yaml
  repo/.git/worktrees/coppice-one/logs/HEAD: |
    0000000000000000000000000000000000000000 773cf5fd9891dc02813a321578d34772ab961e14 Test <test@example.invalid> 1798218247 +0000
    773cf5fd9891dc02813a321578d34772ab961e14 5b301f84d2d0d3a64116977aa0fc0b9dafa3c952 Test <test@example.invalid> 1798218247 +0000	commit: Write one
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

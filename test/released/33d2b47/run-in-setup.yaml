# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:04.373Z
reported:
  runs:
    - status:
        schema: 1
        id: my38pop6kwx4h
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
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pop6kwx4h/one.log"
            reason: The run was stopped.
            startedAt: 1798218243435
            next: coppice run --resume my38pop6kwx4h
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from 02040dc, at 2026-12-25T17:04:03.435Z]
            coppice: Running echo half >generated.txt; step setup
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
  home/.local/state/coppice/repositories/c3af4a8f608565bb.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  repo/.claude/worktrees/coppice-one/.coppice.toml: |
    setup = "echo half >generated.txt; step setup"
  repo/.claude/worktrees/coppice-one/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/coppice-one
  repo/.claude/worktrees/coppice-one/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/coppice-one/generated.txt: |
    half
  repo/.claude/worktrees/coppice-one/shared.txt: |
    base
  repo/.claude/worktrees/coppice-one/tasks.yaml: |
    tasks:
      - id: one
        title: Write one
        run: echo "output of one"; echo one >one.txt; step one
  repo/.coppice.toml: |
    setup = "echo half >generated.txt; step setup"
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
      {"id":"my38poqwekn69","operation":"my38poovhf4z6","at":1798218243464,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38pop6kwx4h/: "700"
  repo/.git/coppice/logs/run-my38pop6kwx4h/one.log:
    mode: "600"
    text: |
      [task, from 02040dc, at 2026-12-25T17:04:03.435Z]
      coppice: Running echo half >generated.txt; step setup
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38pop6kwx4h/: "700"
  repo/.git/coppice/runs/my38pop6kwx4h/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"02040dcbadbd5141d2b16eaf15d9bada2d78ef64","settings":{},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pop6kwx4h-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"02040dcbadbd5141d2b16eaf15d9bada2d78ef64","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pop6kwx4h/one.log","reason":"","startedAt":1798218243435,"id":"one"}],"version":1}
  repo/.git/coppice/runs/my38pop6kwx4h/lock:
    mode: "600"
    text: ""
  repo/.git/coppice/runs/my38pop6kwx4h/plan.json:
    mode: "600"
    text: |
      {"id":"my38pop6kwx4h","startedAt":1798218243405,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml","mode":"merge","base":"main","start":"02040dcbadbd5141d2b16eaf15d9bada2d78ef64","branch":"coppice/run-my38pop6kwx4h","version":1}
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 cb292be7940537aa7783e5371e008769c65570c5 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 6040d42e2c914bd7a8476cf4b2630f496810fe2a 0	tasks.yaml
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 b1f9c5a06a3a1d9a7849f71d0a4dfb90051740be Test <test@example.invalid> 1798218243 +0000	commit (initial): Write .gitignore, shared.txt
    b1f9c5a06a3a1d9a7849f71d0a4dfb90051740be 02040dcbadbd5141d2b16eaf15d9bada2d78ef64 Test <test@example.invalid> 1798218243 +0000	commit: Write tasks.yaml, .coppice.toml
  repo/.git/logs/refs/heads/coppice/one: |
    0000000000000000000000000000000000000000 02040dcbadbd5141d2b16eaf15d9bada2d78ef64 Test <test@example.invalid> 1798218243 +0000	branch: Created by coppice
  repo/.git/logs/refs/heads/coppice/run-my38pop6kwx4h: |
    0000000000000000000000000000000000000000 02040dcbadbd5141d2b16eaf15d9bada2d78ef64 Test <test@example.invalid> 1798218243 +0000	coppice: run
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 b1f9c5a06a3a1d9a7849f71d0a4dfb90051740be Test <test@example.invalid> 1798218243 +0000	commit (initial): Write .gitignore, shared.txt
    b1f9c5a06a3a1d9a7849f71d0a4dfb90051740be 02040dcbadbd5141d2b16eaf15d9bada2d78ef64 Test <test@example.invalid> 1798218243 +0000	commit: Write tasks.yaml, .coppice.toml
  repo/.git/objects:
    objects:
      commit 02040dcbadbd5141d2b16eaf15d9bada2d78ef64: |
        tree f109621f471a85e646f97baa26badad5bc046e83
        parent b1f9c5a06a3a1d9a7849f71d0a4dfb90051740be
        author Test <test@example.invalid> 1798218243 +0000
        committer Test <test@example.invalid> 1798218243 +0000

        Write tasks.yaml, .coppice.toml
      blob 6040d42e2c914bd7a8476cf4b2630f496810fe2a: |
        tasks:
          - id: one
            title: Write one
            run: echo "output of one"; echo one >one.txt; step one
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      commit b1f9c5a06a3a1d9a7849f71d0a4dfb90051740be: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218243 +0000
        committer Test <test@example.invalid> 1798218243 +0000

        Write .gitignore, shared.txt
      blob cb292be7940537aa7783e5371e008769c65570c5: |
        setup = "echo half >generated.txt; step setup"
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      tree f109621f471a85e646f97baa26badad5bc046e83: |
        100644 blob cb292be7940537aa7783e5371e008769c65570c5	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 6040d42e2c914bd7a8476cf4b2630f496810fe2a	tasks.yaml
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/one: |
    02040dcbadbd5141d2b16eaf15d9bada2d78ef64
  repo/.git/refs/heads/coppice/run-my38pop6kwx4h: |
    02040dcbadbd5141d2b16eaf15d9bada2d78ef64
  repo/.git/refs/heads/main: |
    02040dcbadbd5141d2b16eaf15d9bada2d78ef64
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/coppice-one/HEAD: |
    ref: refs/heads/coppice/one
  repo/.git/worktrees/coppice-one/commondir: |
    ../..
  repo/.git/worktrees/coppice-one/coppice-job.json:
    mode: "600"
    text: |
      {"job":"my38pop6kwx4h-1a08aa1921ca5caf-1","preparing":true,"version":1}
  repo/.git/worktrees/coppice-one/coppice.json:
    mode: "600"
    text: |
      {"ready":false,"version":1,"included":[],"port":27420}
  repo/.git/worktrees/coppice-one/gitdir: |
    {{dir}}/repo/.claude/worktrees/coppice-one/.git
  repo/.git/worktrees/coppice-one/index:
    index: |
      100644 cb292be7940537aa7783e5371e008769c65570c5 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 6040d42e2c914bd7a8476cf4b2630f496810fe2a 0	tasks.yaml
  repo/.git/worktrees/coppice-one/logs/HEAD: |
    0000000000000000000000000000000000000000 02040dcbadbd5141d2b16eaf15d9bada2d78ef64 Test <test@example.invalid> 1798218243 +0000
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

# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:23.921Z
reported:
  runs:
    - status:
        schema: 1
        id: my38q3rdom8yb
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
            attempts: 0
            log: "{{dir}}/repo/.git/coppice/logs/run-my38q3rdom8yb/one.log"
            reason: The run was stopped.
            usage:
              inputTokens: 100
              outputTokens: 10
              costUsd: 0.25
            startedAt: 1798218262954
            next: coppice run --resume my38q3rdom8yb
        usage:
          inputTokens: 100
          outputTokens: 10
          costUsd: 0.25
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from c892620, at 2026-12-25T17:04:22.953Z]
            {"type":"result","total_cost_usd":0.25,"usage":{"input_tokens":100,"output_tokens":10},"is_error":true,"result":"API Error: 429"}
files:
  bin/claude:
    mode: "755"
    text: |
      #!/bin/sh
      cat >"$T/prompt"
      step "task-$COPPICE_TASK_ID"
      result='"type":"result","total_cost_usd":0.25,"usage":{"input_tokens":100,"output_tokens":10}'
      if [ -e "$T/hold/limit" ]; then echo "{$result,"'"is_error":true,"result":"API Error: 429"}'; exit 1; fi
      echo "$COPPICE_TASK_ID" >"$COPPICE_TASK_ID.txt"
      echo "{$result}"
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
  home/.local/state/coppice/repositories/53ec592fa9419bbf.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  prompt: |
    Carry out this task.

    # Task: Write one

    ## Project rules

    - Do not write or run tests.

    ## How to work

    You are working unattended in a git worktree of your own, and nobody can answer questions.
    Edit files in this directory only, and leave your changes in place: coppice commits and merges them.
    Do not commit, push, stash or switch branches, and do not tick the task off in a task list.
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
      {"id":"my38q3szffn8y","operation":"my38q3qylj53k","at":1798218262979,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38q3ubqsbqm","operation":"my38q3qylj53k","at":1798218263027,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"c8926204feca784220a6ff0469498d6ed7e41645","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38q3rdom8yb/: "700"
  repo/.git/coppice/logs/run-my38q3rdom8yb/one.log:
    mode: "600"
    text: |
      [task, from c892620, at 2026-12-25T17:04:22.953Z]
      {"type":"result","total_cost_usd":0.25,"usage":{"input_tokens":100,"output_tokens":10},"is_error":true,"result":"API Error: 429"}
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38q3rdom8yb/: "700"
  repo/.git/coppice/runs/my38q3rdom8yb/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"c8926204feca784220a6ff0469498d6ed7e41645","settings":{"agent":"claude","timeout":600000,"maxCost":5,"model":"small","agentArgs":["--extra"],"rules":["Do not write or run tests."]},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38q3rdom8yb-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"c8926204feca784220a6ff0469498d6ed7e41645","timeoutMs":600000,"keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38q3rdom8yb/one.log","reason":"","startedAt":1798218262954,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"rate-limited","message":"claude hit a rate limit: API Error: 429","tail":"{\"type\":\"result\",\"total_cost_usd\":0.25,\"usage\":{\"input_tokens\":100,\"output_tokens\":10},\"is_error\":true,\"result\":\"API Error: 429\"}\n","usage":{"inputTokens":100,"outputTokens":10,"costUsd":0.25}},"usage":{"inputTokens":100,"outputTokens":10,"costUsd":0.25},"id":"one"}],"version":1}
      {"tasks":[{"left":"c8926204feca784220a6ff0469498d6ed7e41645","id":"one"}],"version":1}
      {"tasks":[{"job":null,"outcome":null,"attempts":0,"commit":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"backing-off","reason":"Trying again in 2s: claude hit a rate limit: API Error: 429","id":"one"}],"version":1}
  repo/.git/coppice/runs/my38q3rdom8yb/lock:
    mode: "600"
    text: ""
  repo/.git/coppice/runs/my38q3rdom8yb/plan.json:
    mode: "600"
    text: |
      {"id":"my38q3rdom8yb","startedAt":1798218262925,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml --agent claude --model small -- --extra","mode":"merge","base":"main","start":"c8926204feca784220a6ff0469498d6ed7e41645","branch":"coppice/run-my38q3rdom8yb","version":1}
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 088176cf4b5d256e721873e76a717730fd5b9acd 0	tasks.yaml
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 dfb23b1cdb6ba3d0ffc8ecb88036216eda4decca Test <test@example.invalid> 1798218262 +0000	commit (initial): Write .gitignore, shared.txt
    dfb23b1cdb6ba3d0ffc8ecb88036216eda4decca c8926204feca784220a6ff0469498d6ed7e41645 Test <test@example.invalid> 1798218262 +0000	commit: Write tasks.yaml
  repo/.git/logs/refs/heads/coppice/one: |
    0000000000000000000000000000000000000000 c8926204feca784220a6ff0469498d6ed7e41645 Test <test@example.invalid> 1798218262 +0000	branch: Created by coppice
  repo/.git/logs/refs/heads/coppice/run-my38q3rdom8yb: |
    0000000000000000000000000000000000000000 c8926204feca784220a6ff0469498d6ed7e41645 Test <test@example.invalid> 1798218262 +0000	coppice: run
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 dfb23b1cdb6ba3d0ffc8ecb88036216eda4decca Test <test@example.invalid> 1798218262 +0000	commit (initial): Write .gitignore, shared.txt
    dfb23b1cdb6ba3d0ffc8ecb88036216eda4decca c8926204feca784220a6ff0469498d6ed7e41645 Test <test@example.invalid> 1798218262 +0000	commit: Write tasks.yaml
  repo/.git/objects:
    objects:
      blob 088176cf4b5d256e721873e76a717730fd5b9acd: |
        tasks:
          - id: one
            title: Write one
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      commit c8926204feca784220a6ff0469498d6ed7e41645: |
        tree ef83050cf2bc6afe471c33969d045bcfc55831dc
        parent dfb23b1cdb6ba3d0ffc8ecb88036216eda4decca
        author Test <test@example.invalid> 1798218262 +0000
        committer Test <test@example.invalid> 1798218262 +0000

        Write tasks.yaml
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      commit dfb23b1cdb6ba3d0ffc8ecb88036216eda4decca: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218262 +0000
        committer Test <test@example.invalid> 1798218262 +0000

        Write .gitignore, shared.txt
      tree ef83050cf2bc6afe471c33969d045bcfc55831dc: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 088176cf4b5d256e721873e76a717730fd5b9acd	tasks.yaml
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/one: |
    c8926204feca784220a6ff0469498d6ed7e41645
  repo/.git/refs/heads/coppice/run-my38q3rdom8yb: |
    c8926204feca784220a6ff0469498d6ed7e41645
  repo/.git/refs/heads/main: |
    c8926204feca784220a6ff0469498d6ed7e41645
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

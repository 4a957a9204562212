# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:21.562Z
reported:
  runs:
    - status:
        schema: 1
        id: my38q1x2x158a
        state: unfinished
        ok: false
        base: main
        branch: null
        tasks:
          - id: one
            title: Write one
            status: cancelled
            branch: coppice/one
            commit: c2f75e37a9a8d36ea0feb1275c3bb25b2687d7be
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38q1x2x158a/one.log"
            reason: The run was stopped.
            usage: {}
            startedAt: 1798218260563
            next: coppice run --resume my38q1x2x158a
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from 23e7781, at 2026-12-25T17:04:20.562Z]
            task of one
            the first try went wrong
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
  home/.local/state/coppice/repositories/2a7d584486036cc6.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  prompt: |
    Carry out this task.

    # Task: Write one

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
      {"id":"my38q1ykpsktd","operation":"my38q1woese3m","at":1798218260588,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38q203f76f4","operation":"my38q1woese3m","at":1798218260643,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"c2f75e37a9a8d36ea0feb1275c3bb25b2687d7be","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38q1x2x158a/: "700"
  repo/.git/coppice/logs/run-my38q1x2x158a/one.log:
    mode: "600"
    text: |
      [task, from 23e7781, at 2026-12-25T17:04:20.562Z]
      task of one
      the first try went wrong
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38q1x2x158a/: "700"
  repo/.git/coppice/runs/my38q1x2x158a/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"23e7781a208b573ece3b790b6cc83ffb02bc6c87","settings":{"agentCommand":"agent"},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38q1x2x158a-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"23e7781a208b573ece3b790b6cc83ffb02bc6c87","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38q1x2x158a/one.log","reason":"","startedAt":1798218260563,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"failed","message":"the agent command exited with 3: the first try went wrong","tail":"task of one\nthe first try went wrong\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"c2f75e37a9a8d36ea0feb1275c3bb25b2687d7be","id":"one"}],"version":1}
      {"tasks":[{"commit":"c2f75e37a9a8d36ea0feb1275c3bb25b2687d7be","onto":"23e7781a208b573ece3b790b6cc83ffb02bc6c87","id":"one"}],"version":1}
      {"tasks":[{"job":null,"outcome":null,"work":null,"pick":false,"fixed":false,"status":"waiting","reason":"the agent command exited with 3: the first try went wrong","lastFailure":"the agent command exited with 3: the first try went wrong\ntask of one\nthe first try went wrong\n","id":"one"}],"version":1}
  repo/.git/coppice/runs/my38q1x2x158a/lock:
    mode: "600"
    text: ""
  repo/.git/coppice/runs/my38q1x2x158a/plan.json:
    mode: "600"
    text: |
      {"id":"my38q1x2x158a","startedAt":1798218260538,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml --agent-command agent","mode":"merge","base":"main","start":"23e7781a208b573ece3b790b6cc83ffb02bc6c87","branch":"coppice/run-my38q1x2x158a","version":1}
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
    0000000000000000000000000000000000000000 a8b08da8a415cdf0c32231dbe554451b7e9bcf75 Test <test@example.invalid> 1798218260 +0000	commit (initial): Write .gitignore, shared.txt
    a8b08da8a415cdf0c32231dbe554451b7e9bcf75 23e7781a208b573ece3b790b6cc83ffb02bc6c87 Test <test@example.invalid> 1798218260 +0000	commit: Write tasks.yaml
  repo/.git/logs/refs/heads/coppice/one: |
    0000000000000000000000000000000000000000 23e7781a208b573ece3b790b6cc83ffb02bc6c87 Test <test@example.invalid> 1798218260 +0000	branch: Created by coppice
    23e7781a208b573ece3b790b6cc83ffb02bc6c87 c2f75e37a9a8d36ea0feb1275c3bb25b2687d7be Test <test@example.invalid> 1798218260 +0000	commit: Write one
  repo/.git/logs/refs/heads/coppice/run-my38q1x2x158a: |
    0000000000000000000000000000000000000000 23e7781a208b573ece3b790b6cc83ffb02bc6c87 Test <test@example.invalid> 1798218260 +0000	coppice: run
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 a8b08da8a415cdf0c32231dbe554451b7e9bcf75 Test <test@example.invalid> 1798218260 +0000	commit (initial): Write .gitignore, shared.txt
    a8b08da8a415cdf0c32231dbe554451b7e9bcf75 23e7781a208b573ece3b790b6cc83ffb02bc6c87 Test <test@example.invalid> 1798218260 +0000	commit: Write tasks.yaml
  repo/.git/objects:
    objects:
      blob 088176cf4b5d256e721873e76a717730fd5b9acd: |
        tasks:
          - id: one
            title: Write one
      commit 23e7781a208b573ece3b790b6cc83ffb02bc6c87: |
        tree ef83050cf2bc6afe471c33969d045bcfc55831dc
        parent a8b08da8a415cdf0c32231dbe554451b7e9bcf75
        author Test <test@example.invalid> 1798218260 +0000
        committer Test <test@example.invalid> 1798218260 +0000

        Write tasks.yaml
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      commit a8b08da8a415cdf0c32231dbe554451b7e9bcf75: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218260 +0000
        committer Test <test@example.invalid> 1798218260 +0000

        Write .gitignore, shared.txt
      commit c2f75e37a9a8d36ea0feb1275c3bb25b2687d7be: |
        tree efaf11d7d0407f400ec89d10e1c3966a68ac2d29
        parent 23e7781a208b573ece3b790b6cc83ffb02bc6c87
        author Test <test@example.invalid> 1798218260 +0000
        committer Test <test@example.invalid> 1798218260 +0000

        Write one
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      tree ef83050cf2bc6afe471c33969d045bcfc55831dc: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 088176cf4b5d256e721873e76a717730fd5b9acd	tasks.yaml
      tree efaf11d7d0407f400ec89d10e1c3966a68ac2d29: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 088176cf4b5d256e721873e76a717730fd5b9acd	tasks.yaml
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/one: |
    c2f75e37a9a8d36ea0feb1275c3bb25b2687d7be
  repo/.git/refs/heads/coppice/run-my38q1x2x158a: |
    23e7781a208b573ece3b790b6cc83ffb02bc6c87
  repo/.git/refs/heads/main: |
    23e7781a208b573ece3b790b6cc83ffb02bc6c87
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

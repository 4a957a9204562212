# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:22.744Z
reported:
  runs:
    - status:
        schema: 1
        id: my38q2v3gfyro
        state: unfinished
        ok: false
        base: main
        branch: null
        tasks:
          - id: one
            title: Write one
            status: cancelled
            branch: coppice/one
            commit: 1bac9bea1c1af835ef539c1fed81c3e8cb182c63
            attempts: 2
            log: "{{dir}}/repo/.git/coppice/logs/run-my38q2v3gfyro/one.log"
            reason: The run was stopped.
            usage: {}
            startedAt: 1798218261797
            next: coppice run --resume my38q2v3gfyro
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from 75349b6, at 2026-12-25T17:04:21.796Z]
            task of one
            the first try went wrong
            [task, from 75349b6, at 2026-12-25T17:04:21.899Z]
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
  home/.local/state/coppice/repositories/ca6f37dd6637c97d.json:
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
      {"id":"my38q2wv8w778","operation":"my38q2umzq55w","at":1798218261823,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38q2yjskanw","operation":"my38q2umzq55w","at":1798218261883,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"1bac9bea1c1af835ef539c1fed81c3e8cb182c63","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38q2v3gfyro/: "700"
  repo/.git/coppice/logs/run-my38q2v3gfyro/one.log:
    mode: "600"
    text: |
      [task, from 75349b6, at 2026-12-25T17:04:21.796Z]
      task of one
      the first try went wrong
      [task, from 75349b6, at 2026-12-25T17:04:21.899Z]
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38q2v3gfyro/: "700"
  repo/.git/coppice/runs/my38q2v3gfyro/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"75349b64db27dea311dd32ec47bbcfebd43496cd","settings":{"agentCommand":"agent"},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38q2v3gfyro-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"75349b64db27dea311dd32ec47bbcfebd43496cd","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38q2v3gfyro/one.log","reason":"","startedAt":1798218261797,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"failed","message":"the agent command exited with 3: the first try went wrong","tail":"task of one\nthe first try went wrong\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"1bac9bea1c1af835ef539c1fed81c3e8cb182c63","id":"one"}],"version":1}
      {"tasks":[{"commit":"1bac9bea1c1af835ef539c1fed81c3e8cb182c63","onto":"75349b64db27dea311dd32ec47bbcfebd43496cd","id":"one"}],"version":1}
      {"tasks":[{"job":null,"outcome":null,"work":null,"pick":false,"fixed":false,"status":"waiting","reason":"the agent command exited with 3: the first try went wrong","lastFailure":"the agent command exited with 3: the first try went wrong\ntask of one\nthe first try went wrong\n","id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38q2v3gfyro-1a08aa1921ca5caf-2","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"75349b64db27dea311dd32ec47bbcfebd43496cd","keepIfFailed":false},"outcome":null,"jobs":2,"attempts":2,"log":"{{dir}}/repo/.git/coppice/logs/run-my38q2v3gfyro/one.log","reason":"","startedAt":1798218261797,"id":"one"}],"version":1}
  repo/.git/coppice/runs/my38q2v3gfyro/lock:
    mode: "600"
    text: ""
  repo/.git/coppice/runs/my38q2v3gfyro/plan.json:
    mode: "600"
    text: |
      {"id":"my38q2v3gfyro","startedAt":1798218261764,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml --agent-command agent","mode":"merge","base":"main","start":"75349b64db27dea311dd32ec47bbcfebd43496cd","branch":"coppice/run-my38q2v3gfyro","version":1}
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
    0000000000000000000000000000000000000000 fa3365486588d1c3b615a5328e67ccd304c87e4a Test <test@example.invalid> 1798218261 +0000	commit (initial): Write .gitignore, shared.txt
    fa3365486588d1c3b615a5328e67ccd304c87e4a 75349b64db27dea311dd32ec47bbcfebd43496cd Test <test@example.invalid> 1798218261 +0000	commit: Write tasks.yaml
  repo/.git/logs/refs/heads/coppice/one: |
    0000000000000000000000000000000000000000 75349b64db27dea311dd32ec47bbcfebd43496cd Test <test@example.invalid> 1798218261 +0000	branch: Created by coppice
    75349b64db27dea311dd32ec47bbcfebd43496cd 1bac9bea1c1af835ef539c1fed81c3e8cb182c63 Test <test@example.invalid> 1798218261 +0000	commit: Write one
  repo/.git/logs/refs/heads/coppice/run-my38q2v3gfyro: |
    0000000000000000000000000000000000000000 75349b64db27dea311dd32ec47bbcfebd43496cd Test <test@example.invalid> 1798218261 +0000	coppice: run
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 fa3365486588d1c3b615a5328e67ccd304c87e4a Test <test@example.invalid> 1798218261 +0000	commit (initial): Write .gitignore, shared.txt
    fa3365486588d1c3b615a5328e67ccd304c87e4a 75349b64db27dea311dd32ec47bbcfebd43496cd Test <test@example.invalid> 1798218261 +0000	commit: Write tasks.yaml
  repo/.git/objects:
    objects:
      blob 088176cf4b5d256e721873e76a717730fd5b9acd: |
        tasks:
          - id: one
            title: Write one
      commit 1bac9bea1c1af835ef539c1fed81c3e8cb182c63: |
        tree efaf11d7d0407f400ec89d10e1c3966a68ac2d29
        parent 75349b64db27dea311dd32ec47bbcfebd43496cd
        author Test <test@example.invalid> 1798218261 +0000
        committer Test <test@example.invalid> 1798218261 +0000

        Write one
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      commit 75349b64db27dea311dd32ec47bbcfebd43496cd: |
        tree ef83050cf2bc6afe471c33969d045bcfc55831dc
        parent fa3365486588d1c3b615a5328e67ccd304c87e4a
        author Test <test@example.invalid> 1798218261 +0000
        committer Test <test@example.invalid> 1798218261 +0000

        Write tasks.yaml
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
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
      commit fa3365486588d1c3b615a5328e67ccd304c87e4a: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218261 +0000
        committer Test <test@example.invalid> 1798218261 +0000

        Write .gitignore, shared.txt
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/one: |
    1bac9bea1c1af835ef539c1fed81c3e8cb182c63
  repo/.git/refs/heads/coppice/run-my38q2v3gfyro: |
    75349b64db27dea311dd32ec47bbcfebd43496cd
  repo/.git/refs/heads/main: |
    75349b64db27dea311dd32ec47bbcfebd43496cd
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

# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:13.756Z
reported:
  runs:
    - status:
        schema: 1
        id: my38pvfd5apaf
        state: unfinished
        ok: false
        base: main
        branch: null
        tasks:
          - id: one
            title: Write one
            status: cancelled
            branch: coppice/one
            commit: d564bf30d3f4f4e2f55c90ef473b11660595a0c3
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pvfd5apaf/one.log"
            reason: The run was stopped.
            usage: {}
            startedAt: 1798218252202
            next: coppice run --resume my38pvfd5apaf
          - id: two
            title: Write two
            status: cancelled
            branch: coppice/two
            commit: 9a57d58386b0f88379534e323db7a2a11d450913
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pvfd5apaf/two.log"
            reason: The run was stopped.
            usage: {}
            startedAt: 1798218252204
            next: coppice run --resume my38pvfd5apaf
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from c1815d0, at 2026-12-25T17:04:12.202Z]
            output of one
        - id: two
          text: |
            [task, from c1815d0, at 2026-12-25T17:04:12.203Z]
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
  home/.local/state/coppice/repositories/c861b545efb42537.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  repo/.claude/worktrees/_verify-my38pvg5qw8d7/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/_verify-my38pvg5qw8d7
  repo/.claude/worktrees/_verify-my38pvg5qw8d7/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/_verify-my38pvg5qw8d7/one.txt: |
    one
  repo/.claude/worktrees/_verify-my38pvg5qw8d7/shared.txt: |
    base
  repo/.claude/worktrees/_verify-my38pvg5qw8d7/tasks.yaml: |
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
      {"id":"my38pvik4ml38","operation":"my38pvev90do4","at":1798218252236,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38pvj9b9x14","operation":"my38pvev90do4","at":1798218252261,"kind":"start","branch":"coppice/two","path":"{{dir}}/repo/.claude/worktrees/coppice-two","message":"Started coppice/two in {{dir}}/repo/.claude/worktrees/coppice-two.","version":1}
      {"id":"my38pvketxtm9","operation":"my38pvev90do4","at":1798218252302,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"d564bf30d3f4f4e2f55c90ef473b11660595a0c3","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38pvq476rlm","operation":"my38pvev90do4","at":1798218252508,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-two","metadata":"coppice-two","branch":"coppice/two","head":"9a57d58386b0f88379534e323db7a2a11d450913","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38pvfd5apaf/: "700"
  repo/.git/coppice/logs/run-my38pvfd5apaf/_base.log:
    mode: "600"
    text: ""
  repo/.git/coppice/logs/run-my38pvfd5apaf/_verify.log:
    mode: "600"
    text: ""
  repo/.git/coppice/logs/run-my38pvfd5apaf/one.log:
    mode: "600"
    text: |
      [task, from c1815d0, at 2026-12-25T17:04:12.202Z]
      output of one
  repo/.git/coppice/logs/run-my38pvfd5apaf/two.log:
    mode: "600"
    text: |
      [task, from c1815d0, at 2026-12-25T17:04:12.203Z]
      output of two
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38pvfd5apaf/: "700"
  repo/.git/coppice/runs/my38pvfd5apaf/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"c1815d085944d609f4afe7629650aa5349745119","settings":{"verify":"step \"verify-$COPPICE_TASK_ID\""},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"branch":"coppice/two","branchGone":false,"job":null,"id":"two"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pvfd5apaf-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"c1815d085944d609f4afe7629650aa5349745119","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pvfd5apaf/one.log","reason":"","startedAt":1798218252202,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pvfd5apaf-5714d319447c9709-1","taskId":"two","title":"Write two","role":"task","branch":"coppice/two","base":"main","taskList":"tasks.yaml","from":"c1815d085944d609f4afe7629650aa5349745119","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pvfd5apaf/two.log","reason":"","startedAt":1798218252204,"id":"two"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"d564bf30d3f4f4e2f55c90ef473b11660595a0c3","id":"one"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"d564bf30d3f4f4e2f55c90ef473b11660595a0c3","commit":"d564bf30d3f4f4e2f55c90ef473b11660595a0c3","onto":"c1815d085944d609f4afe7629650aa5349745119","id":"one"}],"version":1}
      {"tasks":[{"id":"one","status":"verifying"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of two","tail":"output of two\n","usage":{}},"usage":{},"id":"two"}],"version":1}
      {"tasks":[{"left":"9a57d58386b0f88379534e323db7a2a11d450913","id":"two"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"9a57d58386b0f88379534e323db7a2a11d450913","commit":"9a57d58386b0f88379534e323db7a2a11d450913","onto":"c1815d085944d609f4afe7629650aa5349745119","id":"two"}],"version":1}
  repo/.git/coppice/runs/my38pvfd5apaf/lock:
    mode: "600"
    text: ""
  repo/.git/coppice/runs/my38pvfd5apaf/plan.json:
    mode: "600"
    text: |
      {"id":"my38pvfd5apaf","startedAt":1798218252125,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo \"output of two\"; echo two >two.txt; step two","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml --verify 'step \"verify-$COPPICE_TASK_ID\"'","mode":"merge","base":"main","start":"c1815d085944d609f4afe7629650aa5349745119","branch":"coppice/run-my38pvfd5apaf","version":1}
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
    0000000000000000000000000000000000000000 3ee1b1a089953643b074762e2447375b1830a217 Test <test@example.invalid> 1798218251 +0000	commit (initial): Write .gitignore, shared.txt
    3ee1b1a089953643b074762e2447375b1830a217 c1815d085944d609f4afe7629650aa5349745119 Test <test@example.invalid> 1798218251 +0000	commit: Write tasks.yaml
  repo/.git/logs/refs/heads/coppice/one: |
    0000000000000000000000000000000000000000 c1815d085944d609f4afe7629650aa5349745119 Test <test@example.invalid> 1798218252 +0000	branch: Created by coppice
    c1815d085944d609f4afe7629650aa5349745119 d564bf30d3f4f4e2f55c90ef473b11660595a0c3 Test <test@example.invalid> 1798218252 +0000	commit: Write one
  repo/.git/logs/refs/heads/coppice/run-my38pvfd5apaf: |
    0000000000000000000000000000000000000000 c1815d085944d609f4afe7629650aa5349745119 Test <test@example.invalid> 1798218252 +0000	coppice: run
  repo/.git/logs/refs/heads/coppice/two: |
    0000000000000000000000000000000000000000 c1815d085944d609f4afe7629650aa5349745119 Test <test@example.invalid> 1798218252 +0000	branch: Created by coppice
    c1815d085944d609f4afe7629650aa5349745119 9a57d58386b0f88379534e323db7a2a11d450913 Test <test@example.invalid> 1798218252 +0000	commit: Write two
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 3ee1b1a089953643b074762e2447375b1830a217 Test <test@example.invalid> 1798218251 +0000	commit (initial): Write .gitignore, shared.txt
    3ee1b1a089953643b074762e2447375b1830a217 c1815d085944d609f4afe7629650aa5349745119 Test <test@example.invalid> 1798218251 +0000	commit: Write tasks.yaml
  repo/.git/objects:
    objects:
      commit 3ee1b1a089953643b074762e2447375b1830a217: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218251 +0000
        committer Test <test@example.invalid> 1798218251 +0000

        Write .gitignore, shared.txt
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      tree 5747b125a8bef691728a391f79d85fa66b020cab: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 8042119446888b023c8394e81a0155b92e0287f8	tasks.yaml
      tree 725a549af764e9165e449bd9c849d17b398c82b4: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 8042119446888b023c8394e81a0155b92e0287f8	tasks.yaml
        100644 blob f719efd430d52bcfc8566a43b2eb655688d38871	two.txt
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
      commit 9a57d58386b0f88379534e323db7a2a11d450913: |
        tree 725a549af764e9165e449bd9c849d17b398c82b4
        parent c1815d085944d609f4afe7629650aa5349745119
        author Test <test@example.invalid> 1798218252 +0000
        committer Test <test@example.invalid> 1798218252 +0000

        Write two
      tree a9f685e22eb86f472e4f09662775a1c0f4cb586a: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 8042119446888b023c8394e81a0155b92e0287f8	tasks.yaml
      commit c1815d085944d609f4afe7629650aa5349745119: |
        tree 5747b125a8bef691728a391f79d85fa66b020cab
        parent 3ee1b1a089953643b074762e2447375b1830a217
        author Test <test@example.invalid> 1798218251 +0000
        committer Test <test@example.invalid> 1798218251 +0000

        Write tasks.yaml
      commit d564bf30d3f4f4e2f55c90ef473b11660595a0c3: |
        tree a9f685e22eb86f472e4f09662775a1c0f4cb586a
        parent c1815d085944d609f4afe7629650aa5349745119
        author Test <test@example.invalid> 1798218252 +0000
        committer Test <test@example.invalid> 1798218252 +0000

        Write one
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      blob f719efd430d52bcfc8566a43b2eb655688d38871: |
        two
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/one: |
    d564bf30d3f4f4e2f55c90ef473b11660595a0c3
  repo/.git/refs/heads/coppice/run-my38pvfd5apaf: |
    c1815d085944d609f4afe7629650aa5349745119
  repo/.git/refs/heads/coppice/two: |
    9a57d58386b0f88379534e323db7a2a11d450913
  repo/.git/refs/heads/main: |
    c1815d085944d609f4afe7629650aa5349745119
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/_verify-my38pvg5qw8d7/HEAD: |
    d564bf30d3f4f4e2f55c90ef473b11660595a0c3
  repo/.git/worktrees/_verify-my38pvg5qw8d7/ORIG_HEAD: |
    c1815d085944d609f4afe7629650aa5349745119
  repo/.git/worktrees/_verify-my38pvg5qw8d7/commondir: |
    ../..
  repo/.git/worktrees/_verify-my38pvg5qw8d7/coppice.json:
    mode: "600"
    text: |
      {"scratch":true,"version":1,"ready":true,"included":[],"port":30630,"needsSetup":false}
  repo/.git/worktrees/_verify-my38pvg5qw8d7/gitdir: |
    {{dir}}/repo/.claude/worktrees/_verify-my38pvg5qw8d7/.git
  repo/.git/worktrees/_verify-my38pvg5qw8d7/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 5626abf0f72e58d7a153368ba57db4c673c0e171 0	one.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 8042119446888b023c8394e81a0155b92e0287f8 0	tasks.yaml
  repo/.git/worktrees/_verify-my38pvg5qw8d7/logs/HEAD: |
    0000000000000000000000000000000000000000 c1815d085944d609f4afe7629650aa5349745119 Test <test@example.invalid> 1798218252 +0000
    c1815d085944d609f4afe7629650aa5349745119 d564bf30d3f4f4e2f55c90ef473b11660595a0c3 Test <test@example.invalid> 1798218252 +0000	reset: moving to d564bf30d3f4f4e2f55c90ef473b11660595a0c3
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

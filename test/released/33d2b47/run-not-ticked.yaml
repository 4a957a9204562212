# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:16.423Z
reported:
  runs:
    - status:
        schema: 1
        id: my38pxt89tgrf
        state: unfinished
        ok: true
        base: main
        branch: null
        tasks:
          - id: one
            title: Write one
            status: landed
            branch: coppice/one
            commit: 5d7dac8e50053a8d01d49ef7fa1c4f02d0ca797e
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pxt89tgrf/one.log"
            usage: {}
            startedAt: 1798218255249
            endedAt: 1798218255359
          - id: two
            title: Write two
            status: landed
            branch: coppice/two
            commit: 7385776067e6679bdeb5edeb98e016f898db444e
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pxt89tgrf/two.log"
            usage: {}
            startedAt: 1798218255366
            endedAt: 1798218255456
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from 9110b8d, at 2026-12-25T17:04:15.248Z]
            output of one
        - id: two
          text: |
            [task, from 5d7dac8, at 2026-12-25T17:04:15.366Z]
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
  home/.local/state/coppice/repositories/ca37c417b13c36ec.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  repo/.claude/worktrees/: "755"
  repo/.git/HEAD: |
    ref: refs/heads/main
  repo/.git/ORIG_HEAD: |
    9110b8d0c055d29c6e719989dbc088e5032eb3ad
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
      {"id":"my38pxuzgmmhf","operation":"my38pxsoakiql","at":1798218255275,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38pxwf28qrz","operation":"my38pxsoakiql","at":1798218255327,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"5d7dac8e50053a8d01d49ef7fa1c4f02d0ca797e","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38pxy2dzejh","operation":"my38pxsoakiql","at":1798218255386,"kind":"delete-branch","branch":"coppice/one","head":"5d7dac8e50053a8d01d49ef7fa1c4f02d0ca797e","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38pxy5tbaym","operation":"my38pxsoakiql","at":1798218255389,"kind":"start","branch":"coppice/two","path":"{{dir}}/repo/.claude/worktrees/coppice-two","message":"Started coppice/two in {{dir}}/repo/.claude/worktrees/coppice-two.","version":1}
      {"id":"my38pxz96l1eu","operation":"my38pxsoakiql","at":1798218255429,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-two","metadata":"coppice-two","branch":"coppice/two","head":"7385776067e6679bdeb5edeb98e016f898db444e","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38py087cvhm","operation":"my38pxsoakiql","at":1798218255464,"kind":"delete-branch","branch":"coppice/two","head":"7385776067e6679bdeb5edeb98e016f898db444e","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38py16z3dfe","operation":"my38pxsoakiql","at":1798218255498,"kind":"land","branch":"main","message":"Moved main from 9110b8d to 7385776.","version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38pxt89tgrf/: "700"
  repo/.git/coppice/logs/run-my38pxt89tgrf/one.log:
    mode: "600"
    text: |
      [task, from 9110b8d, at 2026-12-25T17:04:15.248Z]
      output of one
  repo/.git/coppice/logs/run-my38pxt89tgrf/two.log:
    mode: "600"
    text: |
      [task, from 5d7dac8, at 2026-12-25T17:04:15.366Z]
      output of two
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38pxt89tgrf/: "700"
  repo/.git/coppice/runs/my38pxt89tgrf/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"9110b8d0c055d29c6e719989dbc088e5032eb3ad","settings":{"maxParallel":1},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pxt89tgrf-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"9110b8d0c055d29c6e719989dbc088e5032eb3ad","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pxt89tgrf/one.log","reason":"","startedAt":1798218255249,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"5d7dac8e50053a8d01d49ef7fa1c4f02d0ca797e","id":"one"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"5d7dac8e50053a8d01d49ef7fa1c4f02d0ca797e","commit":"5d7dac8e50053a8d01d49ef7fa1c4f02d0ca797e","onto":"9110b8d0c055d29c6e719989dbc088e5032eb3ad","id":"one"}],"version":1}
      {"tip":"5d7dac8e50053a8d01d49ef7fa1c4f02d0ca797e","tasks":[{"id":"one","commit":"5d7dac8e50053a8d01d49ef7fa1c4f02d0ca797e","merged":true,"status":"ready","endedAt":1798218255359}],"version":1}
      {"tasks":[{"branch":"coppice/two","branchGone":false,"job":null,"id":"two"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pxt89tgrf-5714d319447c9709-1","taskId":"two","title":"Write two","role":"task","branch":"coppice/two","base":"main","taskList":"tasks.yaml","from":"5d7dac8e50053a8d01d49ef7fa1c4f02d0ca797e","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pxt89tgrf/two.log","reason":"","startedAt":1798218255366,"id":"two"}],"version":1}
      {"tasks":[{"id":"one","branchGone":true}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of two","tail":"output of two\n","usage":{}},"usage":{},"id":"two"}],"version":1}
      {"tasks":[{"left":"7385776067e6679bdeb5edeb98e016f898db444e","id":"two"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"7385776067e6679bdeb5edeb98e016f898db444e","commit":"7385776067e6679bdeb5edeb98e016f898db444e","onto":"5d7dac8e50053a8d01d49ef7fa1c4f02d0ca797e","id":"two"}],"version":1}
      {"tip":"7385776067e6679bdeb5edeb98e016f898db444e","tasks":[{"id":"two","commit":"7385776067e6679bdeb5edeb98e016f898db444e","merged":true,"status":"ready","endedAt":1798218255456}],"version":1}
      {"tasks":[{"id":"two","branchGone":true}],"version":1}
      {"baseAt":"7385776067e6679bdeb5edeb98e016f898db444e","added":[],"ticked":false,"tasks":[{"id":"one","status":"landed","reason":""},{"id":"two","status":"landed","reason":""}],"version":1}
  repo/.git/coppice/runs/my38pxt89tgrf/lock:
    mode: "600"
    text: ""
  repo/.git/coppice/runs/my38pxt89tgrf/plan.json:
    mode: "600"
    text: |
      {"id":"my38pxt89tgrf","startedAt":1798218255217,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo \"output of two\"; echo two >two.txt; step two","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml","mode":"merge","base":"main","start":"9110b8d0c055d29c6e719989dbc088e5032eb3ad","branch":"coppice/run-my38pxt89tgrf","version":1}
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 5626abf0f72e58d7a153368ba57db4c673c0e171 0	one.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 8042119446888b023c8394e81a0155b92e0287f8 0	tasks.yaml
      100644 f719efd430d52bcfc8566a43b2eb655688d38871 0	two.txt
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 3a2f7e4920301cc512366fa88bc1f7fc30de1877 Test <test@example.invalid> 1798218255 +0000	commit (initial): Write .gitignore, shared.txt
    3a2f7e4920301cc512366fa88bc1f7fc30de1877 9110b8d0c055d29c6e719989dbc088e5032eb3ad Test <test@example.invalid> 1798218255 +0000	commit: Write tasks.yaml
    9110b8d0c055d29c6e719989dbc088e5032eb3ad 7385776067e6679bdeb5edeb98e016f898db444e Test <test@example.invalid> 1798218255 +0000	merge 7385776067e6679bdeb5edeb98e016f898db444e: Fast-forward
  repo/.git/logs/refs/heads/coppice/run-my38pxt89tgrf: |
    0000000000000000000000000000000000000000 9110b8d0c055d29c6e719989dbc088e5032eb3ad Test <test@example.invalid> 1798218255 +0000	coppice: run
    9110b8d0c055d29c6e719989dbc088e5032eb3ad 5d7dac8e50053a8d01d49ef7fa1c4f02d0ca797e Test <test@example.invalid> 1798218255 +0000	coppice: merged
    5d7dac8e50053a8d01d49ef7fa1c4f02d0ca797e 7385776067e6679bdeb5edeb98e016f898db444e Test <test@example.invalid> 1798218255 +0000	coppice: merged
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 3a2f7e4920301cc512366fa88bc1f7fc30de1877 Test <test@example.invalid> 1798218255 +0000	commit (initial): Write .gitignore, shared.txt
    3a2f7e4920301cc512366fa88bc1f7fc30de1877 9110b8d0c055d29c6e719989dbc088e5032eb3ad Test <test@example.invalid> 1798218255 +0000	commit: Write tasks.yaml
    9110b8d0c055d29c6e719989dbc088e5032eb3ad 7385776067e6679bdeb5edeb98e016f898db444e Test <test@example.invalid> 1798218255 +0000	merge 7385776067e6679bdeb5edeb98e016f898db444e: Fast-forward
  repo/.git/objects:
    objects:
      commit 3a2f7e4920301cc512366fa88bc1f7fc30de1877: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218255 +0000
        committer Test <test@example.invalid> 1798218255 +0000

        Write .gitignore, shared.txt
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      tree 5747b125a8bef691728a391f79d85fa66b020cab: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 8042119446888b023c8394e81a0155b92e0287f8	tasks.yaml
      commit 5d7dac8e50053a8d01d49ef7fa1c4f02d0ca797e: |
        tree a9f685e22eb86f472e4f09662775a1c0f4cb586a
        parent 9110b8d0c055d29c6e719989dbc088e5032eb3ad
        author Test <test@example.invalid> 1798218255 +0000
        committer Test <test@example.invalid> 1798218255 +0000

        Write one
      commit 7385776067e6679bdeb5edeb98e016f898db444e: |
        tree 9fffd792bc7746a6e26aad9254741396434c993d
        parent 5d7dac8e50053a8d01d49ef7fa1c4f02d0ca797e
        author Test <test@example.invalid> 1798218255 +0000
        committer Test <test@example.invalid> 1798218255 +0000

        Write two
      blob 8042119446888b023c8394e81a0155b92e0287f8: |
        tasks:
          - id: one
            title: Write one
            run: echo "output of one"; echo one >one.txt; step one
          - id: two
            title: Write two
            run: echo "output of two"; echo two >two.txt; step two
      commit 9110b8d0c055d29c6e719989dbc088e5032eb3ad: |
        tree 5747b125a8bef691728a391f79d85fa66b020cab
        parent 3a2f7e4920301cc512366fa88bc1f7fc30de1877
        author Test <test@example.invalid> 1798218255 +0000
        committer Test <test@example.invalid> 1798218255 +0000

        Write tasks.yaml
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree 9fffd792bc7746a6e26aad9254741396434c993d: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 8042119446888b023c8394e81a0155b92e0287f8	tasks.yaml
        100644 blob f719efd430d52bcfc8566a43b2eb655688d38871	two.txt
      tree a9f685e22eb86f472e4f09662775a1c0f4cb586a: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 8042119446888b023c8394e81a0155b92e0287f8	tasks.yaml
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      blob f719efd430d52bcfc8566a43b2eb655688d38871: |
        two
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/run-my38pxt89tgrf: |
    7385776067e6679bdeb5edeb98e016f898db444e
  repo/.git/refs/heads/main: |
    7385776067e6679bdeb5edeb98e016f898db444e
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/: "755"
  repo/.gitignore: |
    node_modules/
    .env
    *.db
  repo/one.txt: |
    one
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
  repo/two.txt: |
    two

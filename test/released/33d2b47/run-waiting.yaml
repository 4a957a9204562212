# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:03.207Z
reported:
  runs:
    - status:
        schema: 1
        id: my38pnoo5ha63
        state: unfinished
        ok: false
        base: main
        branch: null
        tasks:
          - id: one
            title: Write one
            status: landed
            branch: coppice/one
            commit: 9c877f8b0ad872dee1e1c82c19543bbbb68c573f
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pnoo5ha63/one.log"
            usage: {}
            startedAt: 1798218242118
            endedAt: 1798218242221
          - id: two
            title: Write two
            status: cancelled
            branch: null
            commit: null
            attempts: 0
            log: null
            reason: The run was stopped.
            next: coppice run --resume my38pnoo5ha63
          - id: three
            title: Write three
            status: cancelled
            branch: null
            commit: null
            attempts: 0
            log: null
            reason: The run was stopped.
            next: coppice run --resume my38pnoo5ha63
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from 79d8c3c, at 2026-12-25T17:04:02.118Z]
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
  home/.local/state/coppice/repositories/290525f721c89d55.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  origin.git/HEAD: |
    ref: refs/heads/main
  origin.git/config: |
    [core]
    	repositoryformatversion = 0
    	filemode = true
    	bare = true
  origin.git/objects:
    objects:
      commit 070855d459b580d8d44b852c8e71da2b17b3930e: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218241 +0000
        committer Test <test@example.invalid> 1798218241 +0000

        Write .gitignore, shared.txt
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      commit 79d8c3cea4ffffff0659d16d8cbddc78a2a9fccf: |
        tree f78ca52c898666f674f78ebffa07107d1ea083bf
        parent 070855d459b580d8d44b852c8e71da2b17b3930e
        author Test <test@example.invalid> 1798218241 +0000
        committer Test <test@example.invalid> 1798218241 +0000

        Write tasks.yaml
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree 97b4aac239e137c114bf57b668f18b79bc82fddc: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob f8864bf9345aa7eb840b91a6fbd6d8e959e3a949	tasks.yaml
      commit 9c877f8b0ad872dee1e1c82c19543bbbb68c573f: |
        tree 97b4aac239e137c114bf57b668f18b79bc82fddc
        parent 79d8c3cea4ffffff0659d16d8cbddc78a2a9fccf
        author Test <test@example.invalid> 1798218242 +0000
        committer Test <test@example.invalid> 1798218242 +0000

        Write one
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      tree f78ca52c898666f674f78ebffa07107d1ea083bf: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob f8864bf9345aa7eb840b91a6fbd6d8e959e3a949	tasks.yaml
      blob f8864bf9345aa7eb840b91a6fbd6d8e959e3a949: |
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
            depends_on:
              - two
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  origin.git/refs/heads/main: |
    9c877f8b0ad872dee1e1c82c19543bbbb68c573f
  origin.git/refs/tags/: "755"
  repo/.claude/worktrees/: "755"
  repo/.git/HEAD: |
    ref: refs/heads/main
  repo/.git/ORIG_HEAD: |
    79d8c3cea4ffffff0659d16d8cbddc78a2a9fccf
  repo/.git/config: |
    [core]
    	repositoryformatversion = 0
    	filemode = true
    	bare = false
    	logallrefupdates = true
    [remote "origin"]
    	url = {{dir}}/origin.git
    	fetch = +refs/heads/*:refs/remotes/origin/*
    [branch "main"]
    	remote = origin
    	merge = refs/heads/main
  repo/.git/coppice/: "700"
  repo/.git/coppice/journal.jsonl:
    mode: "600"
    text: |
      {"id":"my38pnq8c7vst","operation":"my38pnnuqoc0e","at":1798218242144,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38pnrjwqips","operation":"my38pnnuqoc0e","at":1798218242192,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"9c877f8b0ad872dee1e1c82c19543bbbb68c573f","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38pnslpvgon","operation":"my38pnnuqoc0e","at":1798218242229,"kind":"delete-branch","branch":"coppice/one","head":"9c877f8b0ad872dee1e1c82c19543bbbb68c573f","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38pntf038z7","operation":"my38pnnuqoc0e","at":1798218242259,"kind":"land","branch":"main","message":"Moved main from 79d8c3c to 9c877f8.","version":1}
      {"id":"my38pnuljoxwr","operation":"my38pnnuqoc0e","at":1798218242301,"kind":"delete-branch","branch":"coppice/run-my38pnoo5ha63","head":"9c877f8b0ad872dee1e1c82c19543bbbb68c573f","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38pnoo5ha63/: "700"
  repo/.git/coppice/logs/run-my38pnoo5ha63/one.log:
    mode: "600"
    text: |
      [task, from 79d8c3c, at 2026-12-25T17:04:02.118Z]
      output of one
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38pnoo5ha63/: "700"
  repo/.git/coppice/runs/my38pnoo5ha63/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"79d8c3cea4ffffff0659d16d8cbddc78a2a9fccf","settings":{"maxParallel":1,"maxTasks":1,"push":true},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pnoo5ha63-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"79d8c3cea4ffffff0659d16d8cbddc78a2a9fccf","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pnoo5ha63/one.log","reason":"","startedAt":1798218242118,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"9c877f8b0ad872dee1e1c82c19543bbbb68c573f","id":"one"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"9c877f8b0ad872dee1e1c82c19543bbbb68c573f","commit":"9c877f8b0ad872dee1e1c82c19543bbbb68c573f","onto":"79d8c3cea4ffffff0659d16d8cbddc78a2a9fccf","id":"one"}],"version":1}
      {"tip":"9c877f8b0ad872dee1e1c82c19543bbbb68c573f","tasks":[{"id":"one","commit":"9c877f8b0ad872dee1e1c82c19543bbbb68c573f","merged":true,"status":"ready","endedAt":1798218242221}],"version":1}
      {"tasks":[{"id":"one","branchGone":true}],"version":1}
      {"baseAt":"9c877f8b0ad872dee1e1c82c19543bbbb68c573f","added":[],"ticked":false,"tasks":[{"id":"one","status":"landed","reason":""}],"version":1}
      {"ticked":true,"version":1}
  repo/.git/coppice/runs/my38pnoo5ha63/plan.json:
    mode: "600"
    text: |
      {"id":"my38pnoo5ha63","startedAt":1798218242090,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo \"output of two\"; echo two >two.txt; step two","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"three","title":"Write three","description":"","run":"echo \"output of three\"; echo three >three.txt; step three","dependsOn":["two"],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml","mode":"merge","base":"main","start":"79d8c3cea4ffffff0659d16d8cbddc78a2a9fccf","branch":"coppice/run-my38pnoo5ha63","version":1}
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 5626abf0f72e58d7a153368ba57db4c673c0e171 0	one.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 f8864bf9345aa7eb840b91a6fbd6d8e959e3a949 0	tasks.yaml
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 070855d459b580d8d44b852c8e71da2b17b3930e Test <test@example.invalid> 1798218241 +0000	commit (initial): Write .gitignore, shared.txt
    070855d459b580d8d44b852c8e71da2b17b3930e 79d8c3cea4ffffff0659d16d8cbddc78a2a9fccf Test <test@example.invalid> 1798218241 +0000	commit: Write tasks.yaml
    79d8c3cea4ffffff0659d16d8cbddc78a2a9fccf 9c877f8b0ad872dee1e1c82c19543bbbb68c573f Test <test@example.invalid> 1798218242 +0000	merge 9c877f8b0ad872dee1e1c82c19543bbbb68c573f: Fast-forward
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 070855d459b580d8d44b852c8e71da2b17b3930e Test <test@example.invalid> 1798218241 +0000	commit (initial): Write .gitignore, shared.txt
    070855d459b580d8d44b852c8e71da2b17b3930e 79d8c3cea4ffffff0659d16d8cbddc78a2a9fccf Test <test@example.invalid> 1798218241 +0000	commit: Write tasks.yaml
    79d8c3cea4ffffff0659d16d8cbddc78a2a9fccf 9c877f8b0ad872dee1e1c82c19543bbbb68c573f Test <test@example.invalid> 1798218242 +0000	merge 9c877f8b0ad872dee1e1c82c19543bbbb68c573f: Fast-forward
  repo/.git/logs/refs/remotes/origin/HEAD: |
    0000000000000000000000000000000000000000 79d8c3cea4ffffff0659d16d8cbddc78a2a9fccf Test <test@example.invalid> 1798218241 +0000
  repo/.git/logs/refs/remotes/origin/main: |
    0000000000000000000000000000000000000000 79d8c3cea4ffffff0659d16d8cbddc78a2a9fccf Test <test@example.invalid> 1798218241 +0000	update by push
    79d8c3cea4ffffff0659d16d8cbddc78a2a9fccf 9c877f8b0ad872dee1e1c82c19543bbbb68c573f Test <test@example.invalid> 1798218242 +0000	update by push
  repo/.git/objects:
    objects:
      commit 070855d459b580d8d44b852c8e71da2b17b3930e: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218241 +0000
        committer Test <test@example.invalid> 1798218241 +0000

        Write .gitignore, shared.txt
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      commit 79d8c3cea4ffffff0659d16d8cbddc78a2a9fccf: |
        tree f78ca52c898666f674f78ebffa07107d1ea083bf
        parent 070855d459b580d8d44b852c8e71da2b17b3930e
        author Test <test@example.invalid> 1798218241 +0000
        committer Test <test@example.invalid> 1798218241 +0000

        Write tasks.yaml
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree 97b4aac239e137c114bf57b668f18b79bc82fddc: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob f8864bf9345aa7eb840b91a6fbd6d8e959e3a949	tasks.yaml
      commit 9c877f8b0ad872dee1e1c82c19543bbbb68c573f: |
        tree 97b4aac239e137c114bf57b668f18b79bc82fddc
        parent 79d8c3cea4ffffff0659d16d8cbddc78a2a9fccf
        author Test <test@example.invalid> 1798218242 +0000
        committer Test <test@example.invalid> 1798218242 +0000

        Write one
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      tree f78ca52c898666f674f78ebffa07107d1ea083bf: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob f8864bf9345aa7eb840b91a6fbd6d8e959e3a949	tasks.yaml
      blob f8864bf9345aa7eb840b91a6fbd6d8e959e3a949: |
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
            depends_on:
              - two
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/main: |
    9c877f8b0ad872dee1e1c82c19543bbbb68c573f
  repo/.git/refs/remotes/origin/HEAD: |
    ref: refs/remotes/origin/main
  repo/.git/refs/remotes/origin/main: |
    9c877f8b0ad872dee1e1c82c19543bbbb68c573f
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
        completed: true
      - id: two
        title: Write two
        run: echo "output of two"; echo two >two.txt; step two
      - id: three
        title: Write three
        run: echo "output of three"; echo three >three.txt; step three
        depends_on:
          - two

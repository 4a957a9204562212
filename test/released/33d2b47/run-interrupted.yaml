# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:11.904Z
reported:
  runs:
    - status:
        schema: 1
        id: my38puc0vl0cz
        state: unfinished
        ok: false
        base: main
        branch: coppice/run-my38puc0vl0cz
        tasks:
          - id: one
            title: Write one
            status: ready
            branch: coppice/run-my38puc0vl0cz
            commit: caac0f989d06131a736bc94b265eaed0b1e112da
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38puc0vl0cz/one.log"
            usage: {}
            startedAt: 1798218250737
            endedAt: 1798218250869
            next: coppice run --resume my38puc0vl0cz
          - id: two
            title: Write two
            status: cancelled
            branch: coppice/two
            commit: adc527361316850f813cec48ff84b249f16b8fbc
            attempts: 0
            log: "{{dir}}/repo/.git/coppice/logs/run-my38puc0vl0cz/two.log"
            reason: The run was stopped.
            usage: {}
            startedAt: 1798218250879
            next: coppice run --resume my38puc0vl0cz
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from 0d2e736, at 2026-12-25T17:04:10.737Z]
            output of one
        - id: two
          text: |
            [task, from caac0f9, at 2026-12-25T17:04:10.879Z]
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
  home/.local/state/coppice/repositories/448224be40d764ed.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  repo/.claude/worktrees/: "755"
  repo/.git/HEAD: |
    ref: refs/heads/main
  repo/.git/config: |
    [core]
    	repositoryformatversion = 0
    	filemode = true
    	bare = false
    	logallrefupdates = true
    [branch "coppice/two"]
    	coppicebase = main
  repo/.git/coppice/: "700"
  repo/.git/coppice/journal.jsonl:
    mode: "600"
    text: |
      {"id":"my38puds5e0zg","operation":"my38publcukpf","at":1798218250768,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38pufjuug96","operation":"my38publcukpf","at":1798218250831,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"caac0f989d06131a736bc94b265eaed0b1e112da","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38puhkqqgvo","operation":"my38publcukpf","at":1798218250904,"kind":"delete-branch","branch":"coppice/one","head":"caac0f989d06131a736bc94b265eaed0b1e112da","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38puhozgzxv","operation":"my38publcukpf","at":1798218250908,"kind":"start","branch":"coppice/two","path":"{{dir}}/repo/.claude/worktrees/coppice-two","message":"Started coppice/two in {{dir}}/repo/.claude/worktrees/coppice-two.","version":1}
      {"id":"my38pujmhyd6s","operation":"my38publcukpf","at":1798218250978,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-two","metadata":"coppice-two","branch":"coppice/two","head":"adc527361316850f813cec48ff84b249f16b8fbc","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38puc0vl0cz/: "700"
  repo/.git/coppice/logs/run-my38puc0vl0cz/one.log:
    mode: "600"
    text: |
      [task, from 0d2e736, at 2026-12-25T17:04:10.737Z]
      output of one
  repo/.git/coppice/logs/run-my38puc0vl0cz/two.log:
    mode: "600"
    text: |
      [task, from caac0f9, at 2026-12-25T17:04:10.879Z]
      output of two
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38puc0vl0cz/: "700"
  repo/.git/coppice/runs/my38puc0vl0cz/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"0d2e736b09a81f007391ba109c1d41705187b52a","settings":{"maxParallel":1},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38puc0vl0cz-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"0d2e736b09a81f007391ba109c1d41705187b52a","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38puc0vl0cz/one.log","reason":"","startedAt":1798218250737,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"caac0f989d06131a736bc94b265eaed0b1e112da","id":"one"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"caac0f989d06131a736bc94b265eaed0b1e112da","commit":"caac0f989d06131a736bc94b265eaed0b1e112da","onto":"0d2e736b09a81f007391ba109c1d41705187b52a","id":"one"}],"version":1}
      {"tip":"caac0f989d06131a736bc94b265eaed0b1e112da","tasks":[{"id":"one","commit":"caac0f989d06131a736bc94b265eaed0b1e112da","merged":true,"status":"ready","endedAt":1798218250869}],"version":1}
      {"tasks":[{"branch":"coppice/two","branchGone":false,"job":null,"id":"two"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38puc0vl0cz-5714d319447c9709-1","taskId":"two","title":"Write two","role":"task","branch":"coppice/two","base":"main","taskList":"tasks.yaml","from":"caac0f989d06131a736bc94b265eaed0b1e112da","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38puc0vl0cz/two.log","reason":"","startedAt":1798218250879,"id":"two"}],"version":1}
      {"tasks":[{"id":"one","branchGone":true}],"version":1}
      {"tasks":[{"outcome":{"ended":"aborted","message":"It was stopped.","tail":"output of two\n","usage":{}},"usage":{},"id":"two"}],"version":1}
      {"tasks":[{"left":"adc527361316850f813cec48ff84b249f16b8fbc","id":"two"}],"version":1}
      {"tasks":[{"job":null,"outcome":null,"attempts":0,"commit":"adc527361316850f813cec48ff84b249f16b8fbc","id":"two"}],"version":1}
  repo/.git/coppice/runs/my38puc0vl0cz/plan.json:
    mode: "600"
    text: |
      {"id":"my38puc0vl0cz","startedAt":1798218250708,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo \"output of two\"; echo two >two.txt; step two","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml","mode":"merge","base":"main","start":"0d2e736b09a81f007391ba109c1d41705187b52a","branch":"coppice/run-my38puc0vl0cz","version":1}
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
    0000000000000000000000000000000000000000 36f56f078468b12a8ba13d31924224c278438b7d Test <test@example.invalid> 1798218250 +0000	commit (initial): Write .gitignore, shared.txt
    36f56f078468b12a8ba13d31924224c278438b7d 0d2e736b09a81f007391ba109c1d41705187b52a Test <test@example.invalid> 1798218250 +0000	commit: Write tasks.yaml
  repo/.git/logs/refs/heads/coppice/run-my38puc0vl0cz: |
    0000000000000000000000000000000000000000 0d2e736b09a81f007391ba109c1d41705187b52a Test <test@example.invalid> 1798218250 +0000	coppice: run
    0d2e736b09a81f007391ba109c1d41705187b52a caac0f989d06131a736bc94b265eaed0b1e112da Test <test@example.invalid> 1798218250 +0000	coppice: merged
  repo/.git/logs/refs/heads/coppice/two: |
    0000000000000000000000000000000000000000 caac0f989d06131a736bc94b265eaed0b1e112da Test <test@example.invalid> 1798218250 +0000	branch: Created by coppice
    caac0f989d06131a736bc94b265eaed0b1e112da adc527361316850f813cec48ff84b249f16b8fbc Test <test@example.invalid> 1798218250 +0000	commit: Write two
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 36f56f078468b12a8ba13d31924224c278438b7d Test <test@example.invalid> 1798218250 +0000	commit (initial): Write .gitignore, shared.txt
    36f56f078468b12a8ba13d31924224c278438b7d 0d2e736b09a81f007391ba109c1d41705187b52a Test <test@example.invalid> 1798218250 +0000	commit: Write tasks.yaml
  repo/.git/objects:
    objects:
      commit 0d2e736b09a81f007391ba109c1d41705187b52a: |
        tree 5747b125a8bef691728a391f79d85fa66b020cab
        parent 36f56f078468b12a8ba13d31924224c278438b7d
        author Test <test@example.invalid> 1798218250 +0000
        committer Test <test@example.invalid> 1798218250 +0000

        Write tasks.yaml
      commit 36f56f078468b12a8ba13d31924224c278438b7d: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218250 +0000
        committer Test <test@example.invalid> 1798218250 +0000

        Write .gitignore, shared.txt
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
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
      commit adc527361316850f813cec48ff84b249f16b8fbc: |
        tree 9fffd792bc7746a6e26aad9254741396434c993d
        parent caac0f989d06131a736bc94b265eaed0b1e112da
        author Test <test@example.invalid> 1798218250 +0000
        committer Test <test@example.invalid> 1798218250 +0000

        Write two
      commit caac0f989d06131a736bc94b265eaed0b1e112da: |
        tree a9f685e22eb86f472e4f09662775a1c0f4cb586a
        parent 0d2e736b09a81f007391ba109c1d41705187b52a
        author Test <test@example.invalid> 1798218250 +0000
        committer Test <test@example.invalid> 1798218250 +0000

        Write one
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      blob f719efd430d52bcfc8566a43b2eb655688d38871: |
        two
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/run-my38puc0vl0cz: |
    caac0f989d06131a736bc94b265eaed0b1e112da
  repo/.git/refs/heads/coppice/two: |
    adc527361316850f813cec48ff84b249f16b8fbc
  repo/.git/refs/heads/main: |
    0d2e736b09a81f007391ba109c1d41705187b52a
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
        run: echo "output of one"; echo one >one.txt; step one
      - id: two
        title: Write two
        run: echo "output of two"; echo two >two.txt; step two

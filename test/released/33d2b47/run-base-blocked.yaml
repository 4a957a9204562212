# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:18.444Z
reported:
  runs:
    - status:
        schema: 1
        id: my38pyx0lj05l
        state: unfinished
        ok: false
        base: main
        branch: coppice/run-my38pyx0lj05l-2
        tasks:
          - id: one
            title: Write one
            status: ready
            branch: coppice/run-my38pyx0lj05l-2
            commit: 55b33c0be6bebd4f9cd88229ba856e614fa1c394
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pyx0lj05l/one.log"
            usage: {}
            startedAt: 1798218256681
            endedAt: 1798218256813
            next: coppice run --resume my38pyx0lj05l
          - id: two
            title: Write two
            status: ready
            branch: coppice/run-my38pyx0lj05l-2
            commit: 7edd94767ae9f8d297855d6bf89f8801c1bb3dc9
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pyx0lj05l/two.log"
            usage: {}
            startedAt: 1798218256822
            endedAt: 1798218256932
            next: coppice run --resume my38pyx0lj05l
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from b5e54de, at 2026-12-25T17:04:16.680Z]
            output of one
        - id: two
          text: |
            [task, from 55b33c0, at 2026-12-25T17:04:16.822Z]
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
  home/.local/state/coppice/repositories/754fe99d38d87ecb.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  repo/.claude/worktrees/: "755"
  repo/.git/HEAD: |
    ref: refs/heads/main
  repo/.git/ORIG_HEAD: |
    b5e54deb56bd1fd4af43c7670daaf0ae57231375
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
      {"id":"my38pyyzeo0ag","operation":"my38pywmlaq0b","at":1798218256715,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38pz0o18esl","operation":"my38pywmlaq0b","at":1798218256776,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"55b33c0be6bebd4f9cd88229ba856e614fa1c394","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38pz2ni3ewf","operation":"my38pywmlaq0b","at":1798218256847,"kind":"delete-branch","branch":"coppice/one","head":"55b33c0be6bebd4f9cd88229ba856e614fa1c394","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38pz2svovyq","operation":"my38pywmlaq0b","at":1798218256852,"kind":"start","branch":"coppice/two","path":"{{dir}}/repo/.claude/worktrees/coppice-two","message":"Started coppice/two in {{dir}}/repo/.claude/worktrees/coppice-two.","version":1}
      {"id":"my38pz476zomc","operation":"my38pywmlaq0b","at":1798218256903,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-two","metadata":"coppice-two","branch":"coppice/two","head":"7edd94767ae9f8d297855d6bf89f8801c1bb3dc9","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38pz58fn2ky","operation":"my38pywmlaq0b","at":1798218256940,"kind":"delete-branch","branch":"coppice/two","head":"7edd94767ae9f8d297855d6bf89f8801c1bb3dc9","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38pyx0lj05l/: "700"
  repo/.git/coppice/logs/run-my38pyx0lj05l/one.log:
    mode: "600"
    text: |
      [task, from b5e54de, at 2026-12-25T17:04:16.680Z]
      output of one
  repo/.git/coppice/logs/run-my38pyx0lj05l/two.log:
    mode: "600"
    text: |
      [task, from 55b33c0, at 2026-12-25T17:04:16.822Z]
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38pyx0lj05l/: "700"
  repo/.git/coppice/runs/my38pyx0lj05l/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"b5e54deb56bd1fd4af43c7670daaf0ae57231375","settings":{"maxParallel":1},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pyx0lj05l-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"b5e54deb56bd1fd4af43c7670daaf0ae57231375","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pyx0lj05l/one.log","reason":"","startedAt":1798218256681,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"55b33c0be6bebd4f9cd88229ba856e614fa1c394","id":"one"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"55b33c0be6bebd4f9cd88229ba856e614fa1c394","commit":"55b33c0be6bebd4f9cd88229ba856e614fa1c394","onto":"b5e54deb56bd1fd4af43c7670daaf0ae57231375","id":"one"}],"version":1}
      {"tip":"55b33c0be6bebd4f9cd88229ba856e614fa1c394","tasks":[{"id":"one","commit":"55b33c0be6bebd4f9cd88229ba856e614fa1c394","merged":true,"status":"ready","endedAt":1798218256813}],"version":1}
      {"tasks":[{"branch":"coppice/two","branchGone":false,"job":null,"id":"two"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pyx0lj05l-5714d319447c9709-1","taskId":"two","title":"Write two","role":"task","branch":"coppice/two","base":"main","taskList":"tasks.yaml","from":"55b33c0be6bebd4f9cd88229ba856e614fa1c394","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pyx0lj05l/two.log","reason":"","startedAt":1798218256822,"id":"two"}],"version":1}
      {"tasks":[{"id":"one","branchGone":true}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0.","tail":"","usage":{}},"usage":{},"id":"two"}],"version":1}
      {"tasks":[{"left":"7edd94767ae9f8d297855d6bf89f8801c1bb3dc9","id":"two"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"7edd94767ae9f8d297855d6bf89f8801c1bb3dc9","commit":"7edd94767ae9f8d297855d6bf89f8801c1bb3dc9","onto":"55b33c0be6bebd4f9cd88229ba856e614fa1c394","id":"two"}],"version":1}
      {"tip":"7edd94767ae9f8d297855d6bf89f8801c1bb3dc9","tasks":[{"id":"two","commit":"7edd94767ae9f8d297855d6bf89f8801c1bb3dc9","merged":true,"status":"ready","endedAt":1798218256932}],"version":1}
      {"tasks":[{"id":"two","branchGone":true}],"version":1}
      {"settings":{"maxParallel":1},"version":1}
      {"tip":"895c022e41d822eeaf3569b7f14d0fb0397783c8","added":["895c022e41d822eeaf3569b7f14d0fb0397783c8"],"version":1}
      {"branch":"coppice/run-my38pyx0lj05l-2","version":1}
      {"tip":"895c022e41d822eeaf3569b7f14d0fb0397783c8","added":["895c022e41d822eeaf3569b7f14d0fb0397783c8"],"version":1}
  repo/.git/coppice/runs/my38pyx0lj05l/plan.json:
    mode: "600"
    text: |
      {"id":"my38pyx0lj05l","startedAt":1798218256647,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo two >shared.txt; step two","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml","mode":"merge","base":"main","start":"b5e54deb56bd1fd4af43c7670daaf0ae57231375","branch":"coppice/run-my38pyx0lj05l","version":1}
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 9ef5186221d40c041a9f0fabff5e8ee5ceda55d2 0	tasks.yaml
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 bfb3b09e36b7d68d63578a7f8fcb5522acece7c9 Test <test@example.invalid> 1798218256 +0000	commit (initial): Write .gitignore, shared.txt
    bfb3b09e36b7d68d63578a7f8fcb5522acece7c9 b5e54deb56bd1fd4af43c7670daaf0ae57231375 Test <test@example.invalid> 1798218256 +0000	commit: Write tasks.yaml
  repo/.git/logs/refs/heads/coppice/run-my38pyx0lj05l: |
    0000000000000000000000000000000000000000 b5e54deb56bd1fd4af43c7670daaf0ae57231375 Test <test@example.invalid> 1798218256 +0000	coppice: run
    b5e54deb56bd1fd4af43c7670daaf0ae57231375 55b33c0be6bebd4f9cd88229ba856e614fa1c394 Test <test@example.invalid> 1798218256 +0000	coppice: merged
    55b33c0be6bebd4f9cd88229ba856e614fa1c394 7edd94767ae9f8d297855d6bf89f8801c1bb3dc9 Test <test@example.invalid> 1798218256 +0000	coppice: merged
    7edd94767ae9f8d297855d6bf89f8801c1bb3dc9 895c022e41d822eeaf3569b7f14d0fb0397783c8 Test <test@example.invalid> 1798218257 +0000	commit: Write yours.txt
  repo/.git/logs/refs/heads/coppice/run-my38pyx0lj05l-2: |
    0000000000000000000000000000000000000000 895c022e41d822eeaf3569b7f14d0fb0397783c8 Test <test@example.invalid> 1798218257 +0000	coppice: run
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 bfb3b09e36b7d68d63578a7f8fcb5522acece7c9 Test <test@example.invalid> 1798218256 +0000	commit (initial): Write .gitignore, shared.txt
    bfb3b09e36b7d68d63578a7f8fcb5522acece7c9 b5e54deb56bd1fd4af43c7670daaf0ae57231375 Test <test@example.invalid> 1798218256 +0000	commit: Write tasks.yaml
  repo/.git/objects:
    objects:
      tree 16427dc12ff12a74c9481437db7ae514f5794011: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob f719efd430d52bcfc8566a43b2eb655688d38871	shared.txt
        100644 blob 9ef5186221d40c041a9f0fabff5e8ee5ceda55d2	tasks.yaml
      commit 55b33c0be6bebd4f9cd88229ba856e614fa1c394: |
        tree e8cea3b8686516ad8c72d1e0e585710584c62dd7
        parent b5e54deb56bd1fd4af43c7670daaf0ae57231375
        author Test <test@example.invalid> 1798218256 +0000
        committer Test <test@example.invalid> 1798218256 +0000

        Write one
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      tree 68022a8234edd9f849dcea93f6d881804b93728d: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 9ef5186221d40c041a9f0fabff5e8ee5ceda55d2	tasks.yaml
      commit 7edd94767ae9f8d297855d6bf89f8801c1bb3dc9: |
        tree 16427dc12ff12a74c9481437db7ae514f5794011
        parent 55b33c0be6bebd4f9cd88229ba856e614fa1c394
        author Test <test@example.invalid> 1798218256 +0000
        committer Test <test@example.invalid> 1798218256 +0000

        Write two
      commit 895c022e41d822eeaf3569b7f14d0fb0397783c8: |
        tree 8bdccd074a7010b5754a4a18daff2bc8aee03817
        parent 7edd94767ae9f8d297855d6bf89f8801c1bb3dc9
        author Test <test@example.invalid> 1798218257 +0000
        committer Test <test@example.invalid> 1798218257 +0000

        Write yours.txt
      tree 8bdccd074a7010b5754a4a18daff2bc8aee03817: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob f719efd430d52bcfc8566a43b2eb655688d38871	shared.txt
        100644 blob 9ef5186221d40c041a9f0fabff5e8ee5ceda55d2	tasks.yaml
        100644 blob d0498865b8010511eb953fd03f1d63cc81b346be	yours.txt
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      blob 9ef5186221d40c041a9f0fabff5e8ee5ceda55d2: |
        tasks:
          - id: one
            title: Write one
            run: echo "output of one"; echo one >one.txt; step one
          - id: two
            title: Write two
            run: echo two >shared.txt; step two
      commit b5e54deb56bd1fd4af43c7670daaf0ae57231375: |
        tree 68022a8234edd9f849dcea93f6d881804b93728d
        parent bfb3b09e36b7d68d63578a7f8fcb5522acece7c9
        author Test <test@example.invalid> 1798218256 +0000
        committer Test <test@example.invalid> 1798218256 +0000

        Write tasks.yaml
      commit bfb3b09e36b7d68d63578a7f8fcb5522acece7c9: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218256 +0000
        committer Test <test@example.invalid> 1798218256 +0000

        Write .gitignore, shared.txt
      blob d0498865b8010511eb953fd03f1d63cc81b346be: |
        yours
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      tree e8cea3b8686516ad8c72d1e0e585710584c62dd7: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 9ef5186221d40c041a9f0fabff5e8ee5ceda55d2	tasks.yaml
      blob f719efd430d52bcfc8566a43b2eb655688d38871: |
        two
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/run-my38pyx0lj05l: |
    895c022e41d822eeaf3569b7f14d0fb0397783c8
  repo/.git/refs/heads/coppice/run-my38pyx0lj05l-2: |
    895c022e41d822eeaf3569b7f14d0fb0397783c8
  repo/.git/refs/heads/main: |
    b5e54deb56bd1fd4af43c7670daaf0ae57231375
  repo/.git/refs/tags/: "755"
  repo/.gitignore: |
    node_modules/
    .env
    *.db
  repo/shared.txt: |
    an uncommitted edit
  repo/tasks.yaml: |
    tasks:
      - id: one
        title: Write one
        run: echo "output of one"; echo one >one.txt; step one
      - id: two
        title: Write two
        run: echo two >shared.txt; step two

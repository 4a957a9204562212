# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:09:22.053Z
reported:
  live:
    schema: 1
    id: my38wfzi4lao8
    state: running
    ok: false
    base: main
    branch: coppice/run-my38wfzi4lao8
    tasks:
      - id: one
        title: Write one
        status: ready
        branch: coppice/one
        commit: b8aab30baf25c67cbe9ea1cfc4e0e48dde901650
        attempts: 1
        log: "{{dir}}/repo/.git/coppice/logs/run-my38wfzi4lao8/one.log"
        usage: {}
        startedAt: 1798218559231
        endedAt: 1798218559785
      - id: two
        title: Write two
        status: running
        branch: coppice/two
        commit: null
        attempts: 1
        log: "{{dir}}/repo/.git/coppice/logs/run-my38wfzi4lao8/two.log"
        startedAt: 1798218559818
    usage: {}
    workers:
      - name: host:4424
        release: 0.1.0
        agent: null
        shell: true
        slots: 3
        tasks:
          - two
        draining: false
  runs:
    - status:
        schema: 1
        id: my38wfzi4lao8
        state: unfinished
        ok: false
        base: main
        branch: coppice/run-my38wfzi4lao8
        tasks:
          - id: one
            title: Write one
            status: ready
            branch: coppice/run-my38wfzi4lao8
            commit: b8aab30baf25c67cbe9ea1cfc4e0e48dde901650
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38wfzi4lao8/one.log"
            usage: {}
            startedAt: 1798218559231
            endedAt: 1798218559785
            next: coppice run --resume my38wfzi4lao8
          - id: two
            title: Write two
            status: cancelled
            branch: coppice/two
            commit: null
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38wfzi4lao8/two.log"
            reason: The run was stopped.
            startedAt: 1798218559818
            next: coppice run --resume my38wfzi4lao8
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from ad4964b, at 2026-12-25T17:09:19.231Z]
            [on the worker host:4424]
            output of one
        - id: two
          text: |
            [task, from b8aab30, at 2026-12-25T17:09:19.818Z]
            [on the worker host:4424]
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
  home/.local/state/coppice/repositories/37830c49f3b10700.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/worker","version":1}
  home/.local/state/coppice/repositories/904ecfc053d63742.json:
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
      commit 4c67f87caa68b3585a0ccb79519d9a25478e54ab: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218557 +0000
        committer Test <test@example.invalid> 1798218557 +0000

        Write .gitignore, shared.txt
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree a238ec1c6fce9710c088dcbea6045a0aa655b524: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4	tasks.yaml
      commit ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf: |
        tree dfe2ae665a99078d00af39624d5da9d3a63c6a01
        parent 4c67f87caa68b3585a0ccb79519d9a25478e54ab
        author Test <test@example.invalid> 1798218557 +0000
        committer Test <test@example.invalid> 1798218557 +0000

        Write tasks.yaml
      commit b8aab30baf25c67cbe9ea1cfc4e0e48dde901650: |
        tree a238ec1c6fce9710c088dcbea6045a0aa655b524
        parent ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf
        author Test <test@example.invalid> 1798218559 +0000
        committer Test <test@example.invalid> 1798218559 +0000

        Write one
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      tree dfe2ae665a99078d00af39624d5da9d3a63c6a01: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4	tasks.yaml
      blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4: |
        tasks:
          - id: one
            title: Write one
            run: echo "output of one"; echo one >one.txt; step one
          - id: two
            title: Write two
            run: echo "output of two"; echo two >two.txt; step two
            depends_on:
              - one
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  origin.git/refs/coppice/runs/my38wfzi4lao8/my38wfzi4lao8-1a08aa1921ca5caf-1: |
    ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf
  origin.git/refs/coppice/runs/my38wfzi4lao8/my38wfzi4lao8-5714d319447c9709-1: |
    b8aab30baf25c67cbe9ea1cfc4e0e48dde901650
  origin.git/refs/coppice/runs/my38wfzi4lao8/my38wgi0w2a9z: |
    b8aab30baf25c67cbe9ea1cfc4e0e48dde901650
  origin.git/refs/heads/main: |
    ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf
  origin.git/refs/tags/: "755"
  repo/.git/HEAD: |
    ref: refs/heads/main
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
      {"id":"my38wgtz89w5j","operation":"my38wfxscf9uu","at":1798218559799,"kind":"delete-branch","branch":"coppice/one","head":"b8aab30baf25c67cbe9ea1cfc4e0e48dde901650","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38wfzi4lao8/: "700"
  repo/.git/coppice/logs/run-my38wfzi4lao8/one.log:
    mode: "600"
    text: |
      [task, from ad4964b, at 2026-12-25T17:09:19.231Z]
      [on the worker host:4424]
      output of one
  repo/.git/coppice/logs/run-my38wfzi4lao8/two.log:
    mode: "600"
    text: |
      [task, from b8aab30, at 2026-12-25T17:09:19.818Z]
      [on the worker host:4424]
      output of two
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38wfzi4lao8/: "700"
  repo/.git/coppice/runs/my38wfzi4lao8/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf","settings":{"queue":"redis://127.0.0.1:{{port}}"},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38wfzi4lao8-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38wfzi4lao8/one.log","reason":"","startedAt":1798218559231,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"b8aab30baf25c67cbe9ea1cfc4e0e48dde901650","id":"one"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"b8aab30baf25c67cbe9ea1cfc4e0e48dde901650","commit":"b8aab30baf25c67cbe9ea1cfc4e0e48dde901650","onto":"ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf","id":"one"}],"version":1}
      {"tip":"b8aab30baf25c67cbe9ea1cfc4e0e48dde901650","tasks":[{"id":"one","commit":"b8aab30baf25c67cbe9ea1cfc4e0e48dde901650","merged":true,"status":"ready","endedAt":1798218559785}],"version":1}
      {"tasks":[{"id":"one","branchGone":true}],"version":1}
      {"tasks":[{"branch":"coppice/two","branchGone":false,"job":null,"id":"two"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38wfzi4lao8-5714d319447c9709-1","taskId":"two","title":"Write two","role":"task","branch":"coppice/two","base":"main","taskList":"tasks.yaml","from":"b8aab30baf25c67cbe9ea1cfc4e0e48dde901650","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38wfzi4lao8/two.log","reason":"","startedAt":1798218559818,"id":"two"}],"version":1}
  repo/.git/coppice/runs/my38wfzi4lao8/lock:
    mode: "600"
    text: ""
  repo/.git/coppice/runs/my38wfzi4lao8/plan.json:
    mode: "600"
    text: |
      {"id":"my38wfzi4lao8","startedAt":1798218558711,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo \"output of two\"; echo two >two.txt; step two","dependsOn":["one"],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml","mode":"merge","base":"main","start":"ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf","branch":"coppice/run-my38wfzi4lao8","version":1}
  repo/.git/coppice/runs/my38wfzi4lao8/workers.json:
    mode: "600"
    text: |
      {"workers":[{"name":"host:4424","release":"0.1.0","agent":null,"shell":true,"slots":3,"tasks":["two"],"draining":false}],"version":1}
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4 0	tasks.yaml
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 4c67f87caa68b3585a0ccb79519d9a25478e54ab Test <test@example.invalid> 1798218557 +0000	commit (initial): Write .gitignore, shared.txt
    4c67f87caa68b3585a0ccb79519d9a25478e54ab ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf Test <test@example.invalid> 1798218557 +0000	commit: Write tasks.yaml
  repo/.git/logs/refs/heads/coppice/run-my38wfzi4lao8: |
    0000000000000000000000000000000000000000 ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf Test <test@example.invalid> 1798218559 +0000	coppice: run
    ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf b8aab30baf25c67cbe9ea1cfc4e0e48dde901650 Test <test@example.invalid> 1798218559 +0000	coppice: merged
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 4c67f87caa68b3585a0ccb79519d9a25478e54ab Test <test@example.invalid> 1798218557 +0000	commit (initial): Write .gitignore, shared.txt
    4c67f87caa68b3585a0ccb79519d9a25478e54ab ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf Test <test@example.invalid> 1798218557 +0000	commit: Write tasks.yaml
  repo/.git/logs/refs/remotes/origin/HEAD: |
    0000000000000000000000000000000000000000 ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf Test <test@example.invalid> 1798218558 +0000
  repo/.git/logs/refs/remotes/origin/main: |
    0000000000000000000000000000000000000000 ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf Test <test@example.invalid> 1798218558 +0000	update by push
  repo/.git/objects:
    objects:
      commit 4c67f87caa68b3585a0ccb79519d9a25478e54ab: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218557 +0000
        committer Test <test@example.invalid> 1798218557 +0000

        Write .gitignore, shared.txt
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree a238ec1c6fce9710c088dcbea6045a0aa655b524: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4	tasks.yaml
      commit ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf: |
        tree dfe2ae665a99078d00af39624d5da9d3a63c6a01
        parent 4c67f87caa68b3585a0ccb79519d9a25478e54ab
        author Test <test@example.invalid> 1798218557 +0000
        committer Test <test@example.invalid> 1798218557 +0000

        Write tasks.yaml
      commit b8aab30baf25c67cbe9ea1cfc4e0e48dde901650: |
        tree a238ec1c6fce9710c088dcbea6045a0aa655b524
        parent ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf
        author Test <test@example.invalid> 1798218559 +0000
        committer Test <test@example.invalid> 1798218559 +0000

        Write one
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      tree dfe2ae665a99078d00af39624d5da9d3a63c6a01: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4	tasks.yaml
      blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4: |
        tasks:
          - id: one
            title: Write one
            run: echo "output of one"; echo one >one.txt; step one
          - id: two
            title: Write two
            run: echo "output of two"; echo two >two.txt; step two
            depends_on:
              - one
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/run-my38wfzi4lao8: |
    b8aab30baf25c67cbe9ea1cfc4e0e48dde901650
  repo/.git/refs/heads/main: |
    ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf
  repo/.git/refs/remotes/origin/HEAD: |
    ref: refs/remotes/origin/main
  repo/.git/refs/remotes/origin/main: |
    ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf
  repo/.git/refs/tags/: "755"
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
        depends_on:
          - one
  worker/.claude/worktrees/coppice-two-my38wgx4tvkek/.git: |
    gitdir: {{dir}}/worker/.git/worktrees/coppice-two-my38wgx4tvkek
  worker/.claude/worktrees/coppice-two-my38wgx4tvkek/.gitignore: |
    node_modules/
    .env
    *.db
  worker/.claude/worktrees/coppice-two-my38wgx4tvkek/one.txt: |
    one
  worker/.claude/worktrees/coppice-two-my38wgx4tvkek/shared.txt: |
    base
  worker/.claude/worktrees/coppice-two-my38wgx4tvkek/tasks.yaml: |
    tasks:
      - id: one
        title: Write one
        run: echo "output of one"; echo one >one.txt; step one
      - id: two
        title: Write two
        run: echo "output of two"; echo two >two.txt; step two
        depends_on:
          - one
  worker/.claude/worktrees/coppice-two-my38wgx4tvkek/two.txt: |
    two
  worker/.git/HEAD: |
    ref: refs/heads/main
  worker/.git/config: |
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
  worker/.git/coppice/: "700"
  worker/.git/coppice/journal.jsonl:
    mode: "600"
    text: |
      {"id":"my38wgjq477uf","operation":"my38wfua3vwf6","at":1798218559430,"kind":"start","branch":"coppice/one-my38wgi0w2a9z","path":"{{dir}}/worker/.claude/worktrees/coppice-one-my38wgi0w2a9z","message":"Started coppice/one-my38wgi0w2a9z in {{dir}}/worker/.claude/worktrees/coppice-one-my38wgi0w2a9z.","version":1}
      {"id":"my38wglvupzfk","operation":"my38wfua3vwf6","at":1798218559507,"kind":"remove","path":"{{dir}}/worker/.claude/worktrees/coppice-one-my38wgi0w2a9z","metadata":"coppice-one-my38wgi0w2a9z","branch":"coppice/one-my38wgi0w2a9z","head":"b8aab30baf25c67cbe9ea1cfc4e0e48dde901650","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38wgpv8ff9i","operation":"my38wfua3vwf6","at":1798218559651,"kind":"delete-branch","branch":"coppice/one-my38wgi0w2a9z","head":"b8aab30baf25c67cbe9ea1cfc4e0e48dde901650","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38wgya94reb","operation":"my38wfua3vwf6","at":1798218559954,"kind":"start","branch":"coppice/two-my38wgx4tvkek","path":"{{dir}}/worker/.claude/worktrees/coppice-two-my38wgx4tvkek","message":"Started coppice/two-my38wgx4tvkek in {{dir}}/worker/.claude/worktrees/coppice-two-my38wgx4tvkek.","version":1}
  worker/.git/coppice/locks/: "700"
  worker/.git/coppice/logs/: "700"
  worker/.git/coppice/logs/try-my38wgx4tvkek.log:
    mode: "600"
    text: |
      output of two
  worker/.git/coppice/pending/: "700"
  worker/.git/coppice/saved/: "700"
  worker/.git/coppice/trash/: "700"
  worker/.git/coppice/tries/: "700"
  worker/.git/coppice/tries/my38wgx4tvkek.json:
    mode: "600"
    text: |
      {"id":"my38wgx4tvkek","taskId":"two","title":"Write two","role":"task","branch":"coppice/two-my38wgx4tvkek","base":"main","from":"b8aab30baf25c67cbe9ea1cfc4e0e48dde901650","work":{"command":"echo \"output of two\"; echo two >two.txt; step two"},"taskList":"tasks.yaml","keepIfFailed":false,"version":1}
  worker/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4 0	tasks.yaml
  worker/.git/info/exclude: |
    /.claude/worktrees/
  worker/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf Test <test@example.invalid> 1798218558 +0000	clone: from {{dir}}/origin.git
  worker/.git/logs/refs/heads/coppice/two-my38wgx4tvkek: |
    0000000000000000000000000000000000000000 b8aab30baf25c67cbe9ea1cfc4e0e48dde901650 Test <test@example.invalid> 1798218559 +0000	branch: Created by coppice
  worker/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf Test <test@example.invalid> 1798218558 +0000	clone: from {{dir}}/origin.git
  worker/.git/logs/refs/remotes/origin/HEAD: |
    0000000000000000000000000000000000000000 ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf Test <test@example.invalid> 1798218558 +0000	clone: from {{dir}}/origin.git
  worker/.git/objects:
    objects:
      commit 4c67f87caa68b3585a0ccb79519d9a25478e54ab: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218557 +0000
        committer Test <test@example.invalid> 1798218557 +0000

        Write .gitignore, shared.txt
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree a238ec1c6fce9710c088dcbea6045a0aa655b524: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4	tasks.yaml
      commit ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf: |
        tree dfe2ae665a99078d00af39624d5da9d3a63c6a01
        parent 4c67f87caa68b3585a0ccb79519d9a25478e54ab
        author Test <test@example.invalid> 1798218557 +0000
        committer Test <test@example.invalid> 1798218557 +0000

        Write tasks.yaml
      commit b8aab30baf25c67cbe9ea1cfc4e0e48dde901650: |
        tree a238ec1c6fce9710c088dcbea6045a0aa655b524
        parent ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf
        author Test <test@example.invalid> 1798218559 +0000
        committer Test <test@example.invalid> 1798218559 +0000

        Write one
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      tree dfe2ae665a99078d00af39624d5da9d3a63c6a01: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4	tasks.yaml
      blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4: |
        tasks:
          - id: one
            title: Write one
            run: echo "output of one"; echo one >one.txt; step one
          - id: two
            title: Write two
            run: echo "output of two"; echo two >two.txt; step two
            depends_on:
              - one
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  worker/.git/packed-refs: |
    # pack-refs with: peeled fully-peeled sorted 
    ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf refs/remotes/origin/main
  worker/.git/refs/heads/coppice/two-my38wgx4tvkek: |
    b8aab30baf25c67cbe9ea1cfc4e0e48dde901650
  worker/.git/refs/heads/main: |
    ad4964b2b4dde1eed8b84924bc9592be7e6c0cbf
  worker/.git/refs/remotes/origin/HEAD: |
    ref: refs/remotes/origin/main
  worker/.git/refs/tags/: "755"
  worker/.git/worktrees/coppice-two-my38wgx4tvkek/HEAD: |
    ref: refs/heads/coppice/two-my38wgx4tvkek
  worker/.git/worktrees/coppice-two-my38wgx4tvkek/commondir: |
    ../..
  worker/.git/worktrees/coppice-two-my38wgx4tvkek/coppice-job.json:
    mode: "600"
    text: |
      {"job":"my38wgx4tvkek","version":1}
  worker/.git/worktrees/coppice-two-my38wgx4tvkek/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[],"port":26960,"needsSetup":false}
  worker/.git/worktrees/coppice-two-my38wgx4tvkek/gitdir: |
    {{dir}}/worker/.claude/worktrees/coppice-two-my38wgx4tvkek/.git
  worker/.git/worktrees/coppice-two-my38wgx4tvkek/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 5626abf0f72e58d7a153368ba57db4c673c0e171 0	one.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4 0	tasks.yaml
  worker/.git/worktrees/coppice-two-my38wgx4tvkek/logs/HEAD: |
    0000000000000000000000000000000000000000 b8aab30baf25c67cbe9ea1cfc4e0e48dde901650 Test <test@example.invalid> 1798218559 +0000
  worker/.gitignore: |
    node_modules/
    .env
    *.db
  worker/shared.txt: |
    base
  worker/tasks.yaml: |
    tasks:
      - id: one
        title: Write one
        run: echo "output of one"; echo one >one.txt; step one
      - id: two
        title: Write two
        run: echo "output of two"; echo two >two.txt; step two
        depends_on:
          - one

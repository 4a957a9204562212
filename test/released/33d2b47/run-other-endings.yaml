# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:04:01.799Z
reported:
  runs:
    - status:
        schema: 1
        id: my38pigprkgqp
        state: finished
        ok: true
        base: main
        branch: null
        tasks:
          - id: one
            title: Write one
            status: unmerged
            branch: coppice/one
            commit: f8c62748961cbd431d57702f0346caa4dd773212
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pigprkgqp/one.log"
            usage: {}
            startedAt: 1798218235361
            endedAt: 1798218235513
            next: coppice start coppice/one
          - id: two
            title: Write two
            status: unmerged
            branch: coppice/two
            commit: 09190a381d89e547af75de036bb8fa8816dbe1ac
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pigprkgqp/two.log"
            usage: {}
            startedAt: 1798218235516
            endedAt: 1798218235623
            next: coppice start coppice/two
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from cccc6c6, at 2026-12-25T17:03:55.360Z]
            output of one
        - id: two
          text: |
            [task, from f8c6274, at 2026-12-25T17:03:55.516Z]
            output of two
    - status:
        schema: 1
        id: my38pit5pdpia
        state: finished
        ok: false
        base: main
        branch: null
        tasks:
          - id: one
            title: Write one
            status: cancelled
            branch: null
            commit: null
            attempts: 0
            log: null
            reason: The run was stopped.
            next: coppice run --resume my38pit5pdpia
          - id: two
            title: Write two
            status: cancelled
            branch: null
            commit: null
            attempts: 0
            log: null
            reason: The run was stopped.
            next: coppice run --resume my38pit5pdpia
        usage: {}
        workers: null
      schema: 1
      logs: []
    - status:
        schema: 1
        id: my38pj0k5zras
        state: finished
        ok: false
        base: main
        branch: null
        tasks:
          - id: one
            title: Write one
            status: failed
            branch: coppice/one-2
            commit: c5507e4be5a22d39138f0f1b77bb0138d5029f86
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pj0k5zras/one.log"
            reason: It timed out after 1s.
            usage: {}
            startedAt: 1798218236066
            endedAt: 1798218237196
            next: coppice start coppice/one-2
          - id: two
            title: Write two
            status: blocked
            branch: null
            commit: null
            attempts: 0
            log: null
            reason: one did not land.
            next: coppice run {{dir}}/repo/tasks.yaml
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from cccc6c6, at 2026-12-25T17:03:56.066Z]
            output of one
    - status:
        schema: 1
        id: my38pk25q5yi9
        state: finished
        ok: false
        base: main
        branch: null
        tasks:
          - id: one
            title: Write one
            status: cancelled
            branch: null
            commit: c5507e4be5a22d39138f0f1b77bb0138d5029f86
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pk25q5yi9/one.log"
            reason: The run my38pk9l3zvvt took over.
            usage: {}
            startedAt: 1798218237431
            endedAt: 1798218237539
            next: coppice run {{dir}}/repo/tasks.yaml
          - id: two
            title: Write two
            status: cancelled
            branch: null
            commit: null
            attempts: 0
            log: null
            reason: The run my38pk9l3zvvt took over.
            next: coppice run {{dir}}/repo/tasks.yaml
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from cccc6c6, at 2026-12-25T17:03:57.430Z]
            output of one
    - status:
        schema: 1
        id: my38pk9l3zvvt
        state: finished
        ok: false
        base: main
        branch: null
        tasks:
          - id: one
            title: Write one
            status: unmerged
            branch: coppice/run-my38pk9l3zvvt
            commit: c5507e4be5a22d39138f0f1b77bb0138d5029f86
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pk25q5yi9/one.log"
            reason: The run was given up.
            endedAt: 1798218237747
            next: coppice start coppice/run-my38pk9l3zvvt
          - id: two
            title: Write two
            status: cancelled
            branch: null
            commit: null
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pk9l3zvvt/two.log"
            reason: The run was given up.
            startedAt: 1798218237763
            next: coppice run {{dir}}/repo/tasks.yaml
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from cccc6c6, at 2026-12-25T17:03:57.430Z]
            output of one
        - id: two
          text: |
            [task, from c5507e4, at 2026-12-25T17:03:57.762Z]
    - status:
        schema: 1
        id: my38pkn5zdmnv
        state: finished
        ok: true
        base: main
        branch: null
        tasks:
          - id: write-the-notes
            title: Write the notes
            status: landed
            branch: coppice/write-the-notes
            commit: 1cbce762d1b451e03d4827bbefd26f8e3b62daf8
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pkn5zdmnv/write-the-notes.log"
            usage: {}
            startedAt: 1798218238183
            endedAt: 1798218238305
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: write-the-notes
          text: |
            [task, from cccc6c6, at 2026-12-25T17:03:58.182Z]
            task of write-the-notes
    - status:
        schema: 1
        id: my38pkzrc0v2u
        state: finished
        ok: true
        base: main
        branch: null
        tasks:
          - id: issue-7
            title: Write seven
            status: unmerged
            branch: coppice/issue-7
            commit: 43918d8cbf4deed1ddb0683ba2fa7a7ec0e8c496
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pkzrc0v2u/issue-7.log"
            pullRequest: https://github.com/example/project/pull/8
            usage: {}
            startedAt: 1798218238641
            endedAt: 1798218238817
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: issue-7
          text: |
            [task, from 1cbce76, at 2026-12-25T17:03:58.641Z]
            task of issue-7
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
  bin/gh:
    mode: "755"
    text: |
      #!/bin/sh
      case "$1 $2" in
      "repo view") echo '{"url":"https://github.com/example/project","owner":{"login":"example"},"isFork":false}' ;;
      "pr create") cat >/dev/null; echo https://github.com/example/project/pull/8 ;;
      api*) echo '{"number":7,"title":"Write seven","body":"From an issue.","association":"OWNER"}' ;;
      *) exit 1 ;;
      esac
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
  home/.local/state/coppice/repositories/2159e1886856cf18.json:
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
      commit 1cbce762d1b451e03d4827bbefd26f8e3b62daf8: |
        tree add941a208bebb782cab371b868b184e1ba6d0f0
        parent cccc6c6a785f30992d9ad91a6d3ed39a9719c684
        author Test <test@example.invalid> 1798218238 +0000
        committer Test <test@example.invalid> 1798218238 +0000

        Write the notes
      tree 2393a895374111c04fc8bece9197f6319fc3f1c2: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob dfba117036b5e3f5c64344aae394b114210fded9	PRD.md
        100644 blob 71888f162ea4fbb99ca5cd5d79977f7307f5580a	issue-7.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4	tasks.yaml
        100644 blob 48163284647394f7e27b2eb9c82c20fceb5bfca2	write-the-notes.txt
      commit 43918d8cbf4deed1ddb0683ba2fa7a7ec0e8c496: |
        tree 2393a895374111c04fc8bece9197f6319fc3f1c2
        parent 1cbce762d1b451e03d4827bbefd26f8e3b62daf8
        author Test <test@example.invalid> 1798218238 +0000
        committer Test <test@example.invalid> 1798218238 +0000

        Write seven

        Closes example/project#7
      blob 48163284647394f7e27b2eb9c82c20fceb5bfca2: |
        write-the-notes
      blob 71888f162ea4fbb99ca5cd5d79977f7307f5580a: |
        issue-7
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      commit 9f6378e028a98327e3b29a37a157443be5aa5d5e: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218235 +0000
        committer Test <test@example.invalid> 1798218235 +0000

        Write .gitignore, shared.txt
      tree add941a208bebb782cab371b868b184e1ba6d0f0: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob dfba117036b5e3f5c64344aae394b114210fded9	PRD.md
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4	tasks.yaml
        100644 blob 48163284647394f7e27b2eb9c82c20fceb5bfca2	write-the-notes.txt
      commit cccc6c6a785f30992d9ad91a6d3ed39a9719c684: |
        tree d155c792ad77775da8c8b1d38ac74f10d0d413a2
        parent 9f6378e028a98327e3b29a37a157443be5aa5d5e
        author Test <test@example.invalid> 1798218235 +0000
        committer Test <test@example.invalid> 1798218235 +0000

        Write tasks.yaml, PRD.md
      tree d155c792ad77775da8c8b1d38ac74f10d0d413a2: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob dfba117036b5e3f5c64344aae394b114210fded9	PRD.md
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4	tasks.yaml
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      blob dfba117036b5e3f5c64344aae394b114210fded9: |
        - [ ] Write the notes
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
  origin.git/refs/heads/coppice/issue-7: |
    43918d8cbf4deed1ddb0683ba2fa7a7ec0e8c496
  origin.git/refs/heads/main: |
    1cbce762d1b451e03d4827bbefd26f8e3b62daf8
  origin.git/refs/tags/: "755"
  prompt: |
    Carry out this task.

    # Task: Write seven

    From an issue.

    ## How to work

    You are working unattended in a git worktree of your own, and nobody can answer questions.
    Edit files in this directory only, and leave your changes in place: coppice commits and merges them.
    Do not commit, push, stash or switch branches, and do not tick the task off in a task list.
  repo/.claude/worktrees/: "755"
  repo/.git/HEAD: |
    ref: refs/heads/main
  repo/.git/ORIG_HEAD: |
    cccc6c6a785f30992d9ad91a6d3ed39a9719c684
  repo/.git/config: |
    [core]
    	repositoryformatversion = 0
    	filemode = true
    	bare = false
    	logallrefupdates = true
    [branch "coppice/one"]
    	coppicebase = main
    [branch "coppice/two"]
    	coppicebase = main
    [branch "coppice/one-2"]
    	coppicebase = main
    [remote "origin"]
    	url = https://github.com/example/project.git
    	fetch = +refs/heads/*:refs/remotes/origin/*
    [branch "main"]
    	remote = origin
    	merge = refs/heads/main
    [url "{{dir}}/origin.git"]
    	insteadOf = https://github.com/example/project.git
    [branch "coppice/issue-7"]
    	coppicebase = main
  repo/.git/coppice/: "700"
  repo/.git/coppice/journal.jsonl:
    mode: "600"
    text: |
      {"id":"my38piikkzp6q","operation":"my38pig80a2j1","at":1798218235388,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38pik2xxyf4","operation":"my38pig80a2j1","at":1798218235442,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"f8c62748961cbd431d57702f0346caa4dd773212","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38pimtvvs7i","operation":"my38pig80a2j1","at":1798218235541,"kind":"start","branch":"coppice/two","path":"{{dir}}/repo/.claude/worktrees/coppice-two","message":"Started coppice/two in {{dir}}/repo/.claude/worktrees/coppice-two.","version":1}
      {"id":"my38pinuvvq85","operation":"my38pig80a2j1","at":1798218235578,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-two","metadata":"coppice-two","branch":"coppice/two","head":"09190a381d89e547af75de036bb8fa8816dbe1ac","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38pip58b3ao","operation":"my38pig80a2j1","at":1798218235625,"kind":"delete-branch","branch":"coppice/run-my38pigprkgqp","head":"f8c62748961cbd431d57702f0346caa4dd773212","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38pivk44jcq","operation":"my38pisscyvlb","at":1798218235856,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/_verify-my38pitul1vtw","metadata":"_verify-my38pitul1vtw","detachedAt":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","pins":[],"files":[],"bytes":0,"missing":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38pivw8u4p0","operation":"my38pisscyvlb","at":1798218235868,"kind":"delete-branch","branch":"coppice/run-my38pit5pdpia","head":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38pj1zs8qd4","operation":"my38pj04ow139","at":1798218236087,"kind":"start","branch":"coppice/one-2","path":"{{dir}}/repo/.claude/worktrees/coppice-one-2","message":"Started coppice/one-2 in {{dir}}/repo/.claude/worktrees/coppice-one-2.","version":1}
      {"id":"my38pjvxma4or","operation":"my38pj04ow139","at":1798218237165,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one-2","metadata":"coppice-one-2","branch":"coppice/one-2","head":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38pjwv0rvzx","operation":"my38pj04ow139","at":1798218237199,"kind":"delete-branch","branch":"coppice/run-my38pj0k5zras","head":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38pk44i7itn","operation":"my38pk1lwn5ue","at":1798218237460,"kind":"start","branch":"coppice/one-3","path":"{{dir}}/repo/.claude/worktrees/coppice-one-3","message":"Started coppice/one-3 in {{dir}}/repo/.claude/worktrees/coppice-one-3.","version":1}
      {"id":"my38pk5gyvr11","operation":"my38pk1lwn5ue","at":1798218237508,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one-3","metadata":"coppice-one-3","branch":"coppice/one-3","head":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38pkaf3lmtq","operation":"my38pk97yx9oi","at":1798218237687,"kind":"delete-branch","branch":"coppice/one-3","head":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38pkbdlc1m1","operation":"my38pk97yx9oi","at":1798218237721,"kind":"delete-branch","branch":"coppice/run-my38pk25q5yi9","head":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38pkcacd0bu","operation":"my38pk97yx9oi","at":1798218237754,"kind":"delete-branch","branch":"coppice/one-3","head":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38pkp05z2oi","operation":"my38pkmq4i17b","at":1798218238212,"kind":"start","branch":"coppice/write-the-notes","path":"{{dir}}/repo/.claude/worktrees/coppice-write-the-notes","message":"Started coppice/write-the-notes in {{dir}}/repo/.claude/worktrees/coppice-write-the-notes.","version":1}
      {"id":"my38pkqos09xz","operation":"my38pkmq4i17b","at":1798218238272,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-write-the-notes","metadata":"coppice-write-the-notes","branch":"coppice/write-the-notes","head":"1cbce762d1b451e03d4827bbefd26f8e3b62daf8","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38pkrsly1u2","operation":"my38pkmq4i17b","at":1798218238312,"kind":"delete-branch","branch":"coppice/write-the-notes","head":"1cbce762d1b451e03d4827bbefd26f8e3b62daf8","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38pkslrc8ie","operation":"my38pkmq4i17b","at":1798218238341,"kind":"land","branch":"main","message":"Moved main from cccc6c6 to 1cbce76.","version":1}
      {"id":"my38pksp3lfdn","operation":"my38pkmq4i17b","at":1798218238345,"kind":"delete-branch","branch":"coppice/run-my38pkn5zdmnv","head":"1cbce762d1b451e03d4827bbefd26f8e3b62daf8","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38pl1puhe1v","operation":"my38pkymf4k60","at":1798218238669,"kind":"start","branch":"coppice/issue-7","path":"{{dir}}/repo/.claude/worktrees/coppice-issue-7","message":"Started coppice/issue-7 in {{dir}}/repo/.claude/worktrees/coppice-issue-7.","version":1}
      {"id":"my38pl391g2dq","operation":"my38pkymf4k60","at":1798218238725,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-issue-7","metadata":"coppice-issue-7","branch":"coppice/issue-7","head":"cade2b7674f89739b721827e48d53e36a8d16fae","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38pl5w6k8ia","operation":"my38pkymf4k60","at":1798218238820,"kind":"delete-branch","branch":"coppice/run-my38pkzrc0v2u","head":"1cbce762d1b451e03d4827bbefd26f8e3b62daf8","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38pigprkgqp/: "700"
  repo/.git/coppice/logs/run-my38pigprkgqp/one.log:
    mode: "600"
    text: |
      [task, from cccc6c6, at 2026-12-25T17:03:55.360Z]
      output of one
  repo/.git/coppice/logs/run-my38pigprkgqp/two.log:
    mode: "600"
    text: |
      [task, from f8c6274, at 2026-12-25T17:03:55.516Z]
      output of two
  repo/.git/coppice/logs/run-my38pit5pdpia/: "700"
  repo/.git/coppice/logs/run-my38pit5pdpia/_base.log:
    mode: "600"
    text: ""
  repo/.git/coppice/logs/run-my38pj0k5zras/: "700"
  repo/.git/coppice/logs/run-my38pj0k5zras/one.log:
    mode: "600"
    text: |
      [task, from cccc6c6, at 2026-12-25T17:03:56.066Z]
      output of one
  repo/.git/coppice/logs/run-my38pk25q5yi9/: "700"
  repo/.git/coppice/logs/run-my38pk25q5yi9/one.log:
    mode: "600"
    text: |
      [task, from cccc6c6, at 2026-12-25T17:03:57.430Z]
      output of one
  repo/.git/coppice/logs/run-my38pk9l3zvvt/: "700"
  repo/.git/coppice/logs/run-my38pk9l3zvvt/two.log:
    mode: "600"
    text: |
      [task, from c5507e4, at 2026-12-25T17:03:57.762Z]
  repo/.git/coppice/logs/run-my38pkn5zdmnv/: "700"
  repo/.git/coppice/logs/run-my38pkn5zdmnv/write-the-notes.log:
    mode: "600"
    text: |
      [task, from cccc6c6, at 2026-12-25T17:03:58.182Z]
      task of write-the-notes
  repo/.git/coppice/logs/run-my38pkzrc0v2u/: "700"
  repo/.git/coppice/logs/run-my38pkzrc0v2u/issue-7.log:
    mode: "600"
    text: |
      [task, from 1cbce76, at 2026-12-25T17:03:58.641Z]
      task of issue-7
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38pigprkgqp/: "700"
  repo/.git/coppice/runs/my38pigprkgqp/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","settings":{},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pigprkgqp-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pigprkgqp/one.log","reason":"","startedAt":1798218235361,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"f8c62748961cbd431d57702f0346caa4dd773212","id":"one"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"f8c62748961cbd431d57702f0346caa4dd773212","commit":"f8c62748961cbd431d57702f0346caa4dd773212","onto":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","id":"one"}],"version":1}
      {"tip":"f8c62748961cbd431d57702f0346caa4dd773212","tasks":[{"id":"one","commit":"f8c62748961cbd431d57702f0346caa4dd773212","merged":true}],"version":1}
      {"tasks":[{"commit":"f8c62748961cbd431d57702f0346caa4dd773212","left":"f8c62748961cbd431d57702f0346caa4dd773212","id":"one"}],"version":1}
      {"tasks":[{"reason":"","status":"unmerged","commit":"f8c62748961cbd431d57702f0346caa4dd773212","job":null,"outcome":null,"endedAt":1798218235513,"id":"one"}],"version":1}
      {"tasks":[{"branch":"coppice/two","branchGone":false,"job":null,"id":"two"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pigprkgqp-5714d319447c9709-1","taskId":"two","title":"Write two","role":"task","branch":"coppice/two","base":"main","taskList":"tasks.yaml","from":"f8c62748961cbd431d57702f0346caa4dd773212","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pigprkgqp/two.log","reason":"","startedAt":1798218235516,"id":"two"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of two","tail":"output of two\n","usage":{}},"usage":{},"id":"two"}],"version":1}
      {"tasks":[{"left":"09190a381d89e547af75de036bb8fa8816dbe1ac","id":"two"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"09190a381d89e547af75de036bb8fa8816dbe1ac","commit":"09190a381d89e547af75de036bb8fa8816dbe1ac","onto":"f8c62748961cbd431d57702f0346caa4dd773212","id":"two"}],"version":1}
      {"tasks":[{"commit":"09190a381d89e547af75de036bb8fa8816dbe1ac","left":"09190a381d89e547af75de036bb8fa8816dbe1ac","id":"two"}],"version":1}
      {"tasks":[{"reason":"","status":"unmerged","commit":"09190a381d89e547af75de036bb8fa8816dbe1ac","job":null,"outcome":null,"endedAt":1798218235623,"id":"two"}],"version":1}
      {"finished":true,"version":1}
  repo/.git/coppice/runs/my38pigprkgqp/plan.json:
    mode: "600"
    text: |
      {"id":"my38pigprkgqp","startedAt":1798218235325,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo \"output of two\"; echo two >two.txt; step two","dependsOn":["one"],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml --skip-merge","mode":"branches","base":"main","start":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","branch":"coppice/run-my38pigprkgqp","version":1}
  repo/.git/coppice/runs/my38pit5pdpia/: "700"
  repo/.git/coppice/runs/my38pit5pdpia/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","settings":{"verify":"false"},"version":1}
      {"finished":true,"version":1}
  repo/.git/coppice/runs/my38pit5pdpia/plan.json:
    mode: "600"
    text: |
      {"id":"my38pit5pdpia","startedAt":1798218235772,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo \"output of two\"; echo two >two.txt; step two","dependsOn":["one"],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml --verify false","mode":"merge","base":"main","start":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","branch":"coppice/run-my38pit5pdpia","version":1}
  repo/.git/coppice/runs/my38pj0k5zras/: "700"
  repo/.git/coppice/runs/my38pj0k5zras/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","settings":{"maxRetries":0,"timeout":1000},"version":1}
      {"tasks":[{"branch":"coppice/one-2","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pj0k5zras-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one-2","base":"main","taskList":"tasks.yaml","from":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","timeoutMs":1000,"keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pj0k5zras/one.log","reason":"","startedAt":1798218236066,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"timeout","message":"It timed out after 1s.","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","id":"one"}],"version":1}
      {"tasks":[{"commit":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","onto":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","id":"one"}],"version":1}
      {"tasks":[{"reason":"It timed out after 1s.","status":"failed","commit":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","job":null,"outcome":null,"endedAt":1798218237196,"id":"one"}],"version":1}
      {"tasks":[{"id":"two","status":"blocked","reason":"one did not land."}],"version":1}
      {"finished":true,"version":1}
  repo/.git/coppice/runs/my38pj0k5zras/plan.json:
    mode: "600"
    text: |
      {"id":"my38pj0k5zras","startedAt":1798218236039,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo \"output of two\"; echo two >two.txt; step two","dependsOn":["one"],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml","mode":"merge","base":"main","start":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","branch":"coppice/run-my38pj0k5zras","version":1}
  repo/.git/coppice/runs/my38pk25q5yi9/: "700"
  repo/.git/coppice/runs/my38pk25q5yi9/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","settings":{},"version":1}
      {"tasks":[{"branch":"coppice/one-3","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pk25q5yi9-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one-3","base":"main","taskList":"tasks.yaml","from":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pk25q5yi9/one.log","reason":"","startedAt":1798218237431,"id":"one"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","id":"one"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","commit":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","onto":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","id":"one"}],"version":1}
      {"tip":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","tasks":[{"id":"one","commit":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","merged":true,"status":"ready","endedAt":1798218237539}],"version":1}
      {"tasks":[{"id":"one","branchGone":true}],"version":1}
      {"tasks":[{"id":"one","status":"cancelled","reason":"The run my38pk9l3zvvt took over."},{"id":"two","status":"cancelled","reason":"The run my38pk9l3zvvt took over."}],"finished":true,"version":1}
  repo/.git/coppice/runs/my38pk25q5yi9/plan.json:
    mode: "600"
    text: |
      {"id":"my38pk25q5yi9","startedAt":1798218237393,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo \"output of two\"; echo two >two.txt; step two","dependsOn":["one"],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml","mode":"merge","base":"main","start":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","branch":"coppice/run-my38pk25q5yi9","version":1}
  repo/.git/coppice/runs/my38pk9l3zvvt/: "700"
  repo/.git/coppice/runs/my38pk9l3zvvt/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","settings":{},"version":1}
      {"tasks":[{"branch":"coppice/one-3","branchGone":false,"left":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","id":"one"}],"version":1}
      {"tasks":[{"id":"one","commit":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pk25q5yi9/one.log","status":"queued","work":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","onto":"c5507e4be5a22d39138f0f1b77bb0138d5029f86^","pick":true,"merged":false,"fixed":false}],"version":1}
      {"tip":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","tasks":[{"id":"one","commit":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","merged":true,"status":"ready","endedAt":1798218237747}],"version":1}
      {"tasks":[{"id":"one","branchGone":true}],"version":1}
      {"tasks":[{"branch":"coppice/two-2","branchGone":false,"job":null,"id":"two"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pk9l3zvvt-5714d319447c9709-1","taskId":"two","title":"Write two","role":"task","branch":"coppice/two-2","base":"main","taskList":"tasks.yaml","from":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pk9l3zvvt/two.log","reason":"","startedAt":1798218237763,"id":"two"}],"version":1}
      {"tasks":[{"id":"two","job":null,"outcome":null,"left":"c5507e4be5a22d39138f0f1b77bb0138d5029f86","commit":null}],"version":1}
      {"tasks":[{"id":"two","branchGone":true}],"version":1}
      {"tasks":[{"id":"one","status":"unmerged","reason":"The run was given up.","branch":"coppice/run-my38pk9l3zvvt","branchGone":false},{"id":"two","status":"cancelled","reason":"The run was given up."}],"finished":true,"version":1}
  repo/.git/coppice/runs/my38pk9l3zvvt/plan.json:
    mode: "600"
    text: |
      {"id":"my38pk9l3zvvt","startedAt":1798218237660,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >one.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo \"output of two\"; echo two >two.txt; step two","dependsOn":["one"],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml","mode":"merge","base":"main","start":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","branch":"coppice/run-my38pk9l3zvvt","version":1}
  repo/.git/coppice/runs/my38pkn5zdmnv/: "700"
  repo/.git/coppice/runs/my38pkn5zdmnv/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","settings":{"agentCommand":"agent"},"version":1}
      {"tasks":[{"branch":"coppice/write-the-notes","branchGone":false,"job":null,"id":"write-the-notes"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pkn5zdmnv-bbaafe7e0523b62e-1","taskId":"write-the-notes","title":"Write the notes","role":"task","branch":"coppice/write-the-notes","base":"main","taskList":"PRD.md","from":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pkn5zdmnv/write-the-notes.log","reason":"","startedAt":1798218238183,"id":"write-the-notes"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"the agent command finished","tail":"task of write-the-notes\n","usage":{}},"usage":{},"id":"write-the-notes"}],"version":1}
      {"tasks":[{"left":"1cbce762d1b451e03d4827bbefd26f8e3b62daf8","id":"write-the-notes"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"1cbce762d1b451e03d4827bbefd26f8e3b62daf8","commit":"1cbce762d1b451e03d4827bbefd26f8e3b62daf8","onto":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","id":"write-the-notes"}],"version":1}
      {"tip":"1cbce762d1b451e03d4827bbefd26f8e3b62daf8","tasks":[{"id":"write-the-notes","commit":"1cbce762d1b451e03d4827bbefd26f8e3b62daf8","merged":true,"status":"ready","endedAt":1798218238305}],"version":1}
      {"tasks":[{"id":"write-the-notes","branchGone":true}],"version":1}
      {"baseAt":"1cbce762d1b451e03d4827bbefd26f8e3b62daf8","added":[],"ticked":false,"tasks":[{"id":"write-the-notes","status":"landed","reason":""}],"version":1}
      {"ticked":true,"version":1}
      {"finished":true,"version":1}
  repo/.git/coppice/runs/my38pkn5zdmnv/plan.json:
    mode: "600"
    text: |
      {"id":"my38pkn5zdmnv","startedAt":1798218238149,"source":{"kind":"file","path":"{{dir}}/repo/PRD.md"},"taskList":"PRD.md","tasks":[{"id":"write-the-notes","title":"Write the notes","description":"","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":false,"place":"PRD.md\n","rank":0,"copies":1,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/PRD.md --agent-command agent","mode":"merge","base":"main","start":"cccc6c6a785f30992d9ad91a6d3ed39a9719c684","branch":"coppice/run-my38pkn5zdmnv","version":1}
  repo/.git/coppice/runs/my38pkzrc0v2u/: "700"
  repo/.git/coppice/runs/my38pkzrc0v2u/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"1cbce762d1b451e03d4827bbefd26f8e3b62daf8","settings":{"agentCommand":"agent","draft":true},"version":1}
      {"tasks":[{"branch":"coppice/issue-7","branchGone":false,"job":null,"id":"issue-7"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pkzrc0v2u-572f7c45f17ad560-1","taskId":"issue-7","title":"Write seven","role":"task","branch":"coppice/issue-7","base":"main","from":"1cbce762d1b451e03d4827bbefd26f8e3b62daf8","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pkzrc0v2u/issue-7.log","reason":"","startedAt":1798218238641,"id":"issue-7"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"the agent command finished","tail":"task of issue-7\n","usage":{}},"usage":{},"id":"issue-7"}],"version":1}
      {"tasks":[{"left":"cade2b7674f89739b721827e48d53e36a8d16fae","id":"issue-7"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"cade2b7674f89739b721827e48d53e36a8d16fae","commit":"cade2b7674f89739b721827e48d53e36a8d16fae","onto":"1cbce762d1b451e03d4827bbefd26f8e3b62daf8","id":"issue-7"}],"version":1}
      {"tasks":[{"commit":"43918d8cbf4deed1ddb0683ba2fa7a7ec0e8c496","left":"cade2b7674f89739b721827e48d53e36a8d16fae","id":"issue-7"}],"version":1}
      {"tasks":[{"pullRequest":"https://github.com/example/project/pull/8","id":"issue-7"}],"version":1}
      {"tasks":[{"reason":"","status":"unmerged","commit":"43918d8cbf4deed1ddb0683ba2fa7a7ec0e8c496","job":null,"outcome":null,"endedAt":1798218238817,"id":"issue-7"}],"version":1}
      {"finished":true,"version":1}
  repo/.git/coppice/runs/my38pkzrc0v2u/plan.json:
    mode: "600"
    text: |
      {"id":"my38pkzrc0v2u","startedAt":1798218238603,"source":{"kind":"github","repo":"example/project"},"tasks":[{"id":"issue-7","title":"Write seven","description":"From an issue.","dependsOn":[],"allowEmpty":false,"completed":false}],"again":"coppice run --github example/project --pr --draft --agent-command agent","mode":"pull-requests","base":"main","start":"1cbce762d1b451e03d4827bbefd26f8e3b62daf8","branch":"coppice/run-my38pkzrc0v2u","version":1}
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 dfba117036b5e3f5c64344aae394b114210fded9 0	PRD.md
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4 0	tasks.yaml
      100644 48163284647394f7e27b2eb9c82c20fceb5bfca2 0	write-the-notes.txt
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 9f6378e028a98327e3b29a37a157443be5aa5d5e Test <test@example.invalid> 1798218235 +0000	commit (initial): Write .gitignore, shared.txt
    9f6378e028a98327e3b29a37a157443be5aa5d5e cccc6c6a785f30992d9ad91a6d3ed39a9719c684 Test <test@example.invalid> 1798218235 +0000	commit: Write tasks.yaml, PRD.md
    cccc6c6a785f30992d9ad91a6d3ed39a9719c684 1cbce762d1b451e03d4827bbefd26f8e3b62daf8 Test <test@example.invalid> 1798218238 +0000	merge 1cbce762d1b451e03d4827bbefd26f8e3b62daf8: Fast-forward
  repo/.git/logs/refs/heads/coppice/issue-7: |
    0000000000000000000000000000000000000000 1cbce762d1b451e03d4827bbefd26f8e3b62daf8 Test <test@example.invalid> 1798218238 +0000	branch: Created by coppice
    1cbce762d1b451e03d4827bbefd26f8e3b62daf8 cade2b7674f89739b721827e48d53e36a8d16fae Test <test@example.invalid> 1798218238 +0000	commit: Write seven
    cade2b7674f89739b721827e48d53e36a8d16fae 43918d8cbf4deed1ddb0683ba2fa7a7ec0e8c496 Test <test@example.invalid> 1798218238 +0000	coppice: kept
  repo/.git/logs/refs/heads/coppice/one: |
    0000000000000000000000000000000000000000 cccc6c6a785f30992d9ad91a6d3ed39a9719c684 Test <test@example.invalid> 1798218235 +0000	branch: Created by coppice
    cccc6c6a785f30992d9ad91a6d3ed39a9719c684 f8c62748961cbd431d57702f0346caa4dd773212 Test <test@example.invalid> 1798218235 +0000	commit: Write one
  repo/.git/logs/refs/heads/coppice/one-2: |
    0000000000000000000000000000000000000000 cccc6c6a785f30992d9ad91a6d3ed39a9719c684 Test <test@example.invalid> 1798218236 +0000	branch: Created by coppice
    cccc6c6a785f30992d9ad91a6d3ed39a9719c684 c5507e4be5a22d39138f0f1b77bb0138d5029f86 Test <test@example.invalid> 1798218237 +0000	commit: Write one
  repo/.git/logs/refs/heads/coppice/run-my38pk9l3zvvt: |
    0000000000000000000000000000000000000000 cccc6c6a785f30992d9ad91a6d3ed39a9719c684 Test <test@example.invalid> 1798218237 +0000	coppice: run
    cccc6c6a785f30992d9ad91a6d3ed39a9719c684 c5507e4be5a22d39138f0f1b77bb0138d5029f86 Test <test@example.invalid> 1798218237 +0000	coppice: merged
  repo/.git/logs/refs/heads/coppice/two: |
    0000000000000000000000000000000000000000 f8c62748961cbd431d57702f0346caa4dd773212 Test <test@example.invalid> 1798218235 +0000	branch: Created by coppice
    f8c62748961cbd431d57702f0346caa4dd773212 09190a381d89e547af75de036bb8fa8816dbe1ac Test <test@example.invalid> 1798218235 +0000	commit: Write two
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 9f6378e028a98327e3b29a37a157443be5aa5d5e Test <test@example.invalid> 1798218235 +0000	commit (initial): Write .gitignore, shared.txt
    9f6378e028a98327e3b29a37a157443be5aa5d5e cccc6c6a785f30992d9ad91a6d3ed39a9719c684 Test <test@example.invalid> 1798218235 +0000	commit: Write tasks.yaml, PRD.md
    cccc6c6a785f30992d9ad91a6d3ed39a9719c684 1cbce762d1b451e03d4827bbefd26f8e3b62daf8 Test <test@example.invalid> 1798218238 +0000	merge 1cbce762d1b451e03d4827bbefd26f8e3b62daf8: Fast-forward
  repo/.git/logs/refs/remotes/origin/HEAD: |
    0000000000000000000000000000000000000000 1cbce762d1b451e03d4827bbefd26f8e3b62daf8 Test <test@example.invalid> 1798218238 +0000
  repo/.git/logs/refs/remotes/origin/coppice/issue-7: |
    0000000000000000000000000000000000000000 43918d8cbf4deed1ddb0683ba2fa7a7ec0e8c496 Test <test@example.invalid> 1798218238 +0000	update by push
  repo/.git/logs/refs/remotes/origin/main: |
    0000000000000000000000000000000000000000 1cbce762d1b451e03d4827bbefd26f8e3b62daf8 Test <test@example.invalid> 1798218238 +0000	update by push
  repo/.git/objects:
    objects:
      tree 002b1ef1dabe2064cd4e588cca51c1d403954cf9: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob dfba117036b5e3f5c64344aae394b114210fded9	PRD.md
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4	tasks.yaml
        100644 blob f719efd430d52bcfc8566a43b2eb655688d38871	two.txt
      commit 09190a381d89e547af75de036bb8fa8816dbe1ac: |
        tree 002b1ef1dabe2064cd4e588cca51c1d403954cf9
        parent f8c62748961cbd431d57702f0346caa4dd773212
        author Test <test@example.invalid> 1798218235 +0000
        committer Test <test@example.invalid> 1798218235 +0000

        Write two
      commit 1cbce762d1b451e03d4827bbefd26f8e3b62daf8: |
        tree add941a208bebb782cab371b868b184e1ba6d0f0
        parent cccc6c6a785f30992d9ad91a6d3ed39a9719c684
        author Test <test@example.invalid> 1798218238 +0000
        committer Test <test@example.invalid> 1798218238 +0000

        Write the notes
      tree 2393a895374111c04fc8bece9197f6319fc3f1c2: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob dfba117036b5e3f5c64344aae394b114210fded9	PRD.md
        100644 blob 71888f162ea4fbb99ca5cd5d79977f7307f5580a	issue-7.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4	tasks.yaml
        100644 blob 48163284647394f7e27b2eb9c82c20fceb5bfca2	write-the-notes.txt
      commit 43918d8cbf4deed1ddb0683ba2fa7a7ec0e8c496: |
        tree 2393a895374111c04fc8bece9197f6319fc3f1c2
        parent 1cbce762d1b451e03d4827bbefd26f8e3b62daf8
        author Test <test@example.invalid> 1798218238 +0000
        committer Test <test@example.invalid> 1798218238 +0000

        Write seven

        Closes example/project#7
      blob 48163284647394f7e27b2eb9c82c20fceb5bfca2: |
        write-the-notes
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      blob 71888f162ea4fbb99ca5cd5d79977f7307f5580a: |
        issue-7
      commit 7e7ab4c99d510365a0ea0641895d9ce7b7b9cdaa: |
        tree d155c792ad77775da8c8b1d38ac74f10d0d413a2
        parent cccc6c6a785f30992d9ad91a6d3ed39a9719c684
        author Test <test@example.invalid> 1798218237 +0000
        committer Test <test@example.invalid> 1798218237 +0000

        Stand-in
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      commit 9f6378e028a98327e3b29a37a157443be5aa5d5e: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218235 +0000
        committer Test <test@example.invalid> 1798218235 +0000

        Write .gitignore, shared.txt
      tree 9fade47c7981035baa19aed97df316e65b07060c: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob dfba117036b5e3f5c64344aae394b114210fded9	PRD.md
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	one.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4	tasks.yaml
      tree add941a208bebb782cab371b868b184e1ba6d0f0: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob dfba117036b5e3f5c64344aae394b114210fded9	PRD.md
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4	tasks.yaml
        100644 blob 48163284647394f7e27b2eb9c82c20fceb5bfca2	write-the-notes.txt
      commit c5507e4be5a22d39138f0f1b77bb0138d5029f86: |
        tree 9fade47c7981035baa19aed97df316e65b07060c
        parent cccc6c6a785f30992d9ad91a6d3ed39a9719c684
        author Test <test@example.invalid> 1798218237 +0000
        committer Test <test@example.invalid> 1798218237 +0000

        Write one
      commit cade2b7674f89739b721827e48d53e36a8d16fae: |
        tree 2393a895374111c04fc8bece9197f6319fc3f1c2
        parent 1cbce762d1b451e03d4827bbefd26f8e3b62daf8
        author Test <test@example.invalid> 1798218238 +0000
        committer Test <test@example.invalid> 1798218238 +0000

        Write seven
      commit cccc6c6a785f30992d9ad91a6d3ed39a9719c684: |
        tree d155c792ad77775da8c8b1d38ac74f10d0d413a2
        parent 9f6378e028a98327e3b29a37a157443be5aa5d5e
        author Test <test@example.invalid> 1798218235 +0000
        committer Test <test@example.invalid> 1798218235 +0000

        Write tasks.yaml, PRD.md
      tree d155c792ad77775da8c8b1d38ac74f10d0d413a2: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob dfba117036b5e3f5c64344aae394b114210fded9	PRD.md
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob e5afa20d8a88ff01c11feaf0240caf60c6d7c1f4	tasks.yaml
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      blob dfba117036b5e3f5c64344aae394b114210fded9: |
        - [ ] Write the notes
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
      blob f719efd430d52bcfc8566a43b2eb655688d38871: |
        two
      commit f8c62748961cbd431d57702f0346caa4dd773212: |
        tree 9fade47c7981035baa19aed97df316e65b07060c
        parent cccc6c6a785f30992d9ad91a6d3ed39a9719c684
        author Test <test@example.invalid> 1798218235 +0000
        committer Test <test@example.invalid> 1798218235 +0000

        Write one
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/coppice/issue-7: |
    43918d8cbf4deed1ddb0683ba2fa7a7ec0e8c496
  repo/.git/refs/heads/coppice/one: |
    f8c62748961cbd431d57702f0346caa4dd773212
  repo/.git/refs/heads/coppice/one-2: |
    c5507e4be5a22d39138f0f1b77bb0138d5029f86
  repo/.git/refs/heads/coppice/run-my38pk9l3zvvt: |
    c5507e4be5a22d39138f0f1b77bb0138d5029f86
  repo/.git/refs/heads/coppice/two: |
    09190a381d89e547af75de036bb8fa8816dbe1ac
  repo/.git/refs/heads/main: |
    1cbce762d1b451e03d4827bbefd26f8e3b62daf8
  repo/.git/refs/remotes/origin/HEAD: |
    ref: refs/remotes/origin/main
  repo/.git/refs/remotes/origin/coppice/issue-7: |
    43918d8cbf4deed1ddb0683ba2fa7a7ec0e8c496
  repo/.git/refs/remotes/origin/main: |
    1cbce762d1b451e03d4827bbefd26f8e3b62daf8
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/: "755"
  repo/.gitignore: |
    node_modules/
    .env
    *.db
  repo/PRD.md: |
    - [x] Write the notes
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
  repo/write-the-notes.txt: |
    write-the-notes

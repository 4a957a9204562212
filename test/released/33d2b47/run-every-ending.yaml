# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:03:55.101Z
reported:
  runs:
    - status:
        schema: 1
        id: my38pgmj4uk4c
        state: finished
        ok: false
        base: main
        branch: null
        tasks:
          - id: one
            title: Write one
            status: landed
            branch: coppice/one
            commit: f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pgmj4uk4c/one.log"
            usage: {}
            startedAt: 1798218233041
            endedAt: 1798218233540
          - id: two
            title: Write two
            status: conflict
            branch: coppice/two
            commit: 9075ea4f6bf4d7d442fb7dcc728051cbe30e2ad9
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pgmj4uk4c/two.log"
            reason: It conflicts in shared.txt.
            usage: {}
            startedAt: 1798218233043
            endedAt: 1798218233865
            next: coppice start coppice/two
          - id: skipped
            title: Write skipped
            status: skipped
            branch: null
            commit: null
            attempts: 0
            log: null
          - id: empty
            title: Write empty
            status: empty
            branch: null
            commit: null
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pgmj4uk4c/empty.log"
            reason: It changed nothing.
            usage: {}
            startedAt: 1798218233044
            endedAt: 1798218233233
            next: coppice logs empty
          - id: may-be-empty
            title: Write may-be-empty
            status: empty
            branch: null
            commit: null
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pgmj4uk4c/may-be-empty.log"
            reason: It changed nothing.
            usage: {}
            startedAt: 1798218233235
            endedAt: 1798218233347
          - id: failed
            title: Write failed
            status: failed
            branch: coppice/failed
            commit: 33c862b04106191d4637275ec4ac00e90fd9d0a5
            attempts: 2
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pgmj4uk4c/failed.log"
            reason: "Its command exited with 3: it went wrong"
            usage: {}
            startedAt: 1798218233352
            endedAt: 1798218233737
            next: coppice start coppice/failed
          - id: blocked
            title: Write blocked
            status: blocked
            branch: null
            commit: null
            attempts: 0
            log: null
            reason: failed did not land.
            next: coppice run {{dir}}/repo/tasks.yaml --verify 'test ! -e broken.txt'
          - id: broken
            title: Write broken
            status: failed
            branch: coppice/broken
            commit: ced32e44b2c359c696807bcdced6467800fe997f
            attempts: 1
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pgmj4uk4c/broken.log"
            reason: Verify fails once it is merged.
            usage: {}
            startedAt: 1798218233419
            endedAt: 1798218233818
            next: coppice start coppice/broken
          - id: cancelled
            title: Write cancelled
            status: cancelled
            branch: coppice/cancelled
            commit: b263bf89792ebea18c3e719253e23def61b7e08f
            attempts: 0
            log: "{{dir}}/repo/.git/coppice/logs/run-my38pgmj4uk4c/cancelled.log"
            reason: It was cancelled.
            usage: {}
            startedAt: 1798218233644
            endedAt: 1798218233998
            next: coppice start coppice/cancelled
        usage: {}
        workers: null
      schema: 1
      logs:
        - id: one
          text: |
            [task, from 1391f2b, at 2026-12-25T17:03:53.041Z]
            output of one
        - id: two
          text: |
            [task, from 1391f2b, at 2026-12-25T17:03:53.043Z]
            output of two
        - id: empty
          text: |
            [task, from 1391f2b, at 2026-12-25T17:03:53.044Z]
        - id: may-be-empty
          text: |
            [task, from 1391f2b, at 2026-12-25T17:03:53.235Z]
        - id: failed
          text: |
            [task, from 1391f2b, at 2026-12-25T17:03:53.352Z]
            it went wrong
            [task, from f6ca1f0, at 2026-12-25T17:03:53.551Z]
            it went wrong
        - id: broken
          text: |+
            [task, from 1391f2b, at 2026-12-25T17:03:53.419Z]
            output of broken

            [verify failed]

        - id: cancelled
          text: |
            [task, from f6ca1f0, at 2026-12-25T17:03:53.644Z]
            output of cancelled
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
  home/.local/state/coppice/repositories/06b3802ae4d1b046.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  repo/.claude/worktrees/coppice-broken/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/coppice-broken
  repo/.claude/worktrees/coppice-broken/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/coppice-broken/broken.txt: |
    broken
  repo/.claude/worktrees/coppice-broken/shared.txt: |
    base
  repo/.claude/worktrees/coppice-broken/tasks.yaml: |
    tasks:
      - id: one
        title: Write one
        run: echo "output of one"; echo one >shared.txt; step one
      - id: two
        title: Write two
        run: echo "output of two"; echo two >shared.txt; step two
      - id: skipped
        title: Write skipped
        run: echo "output of skipped"; echo skipped >skipped.txt; step skipped
        completed: true
      - id: empty
        title: Write empty
        run: "true"
      - id: may-be-empty
        title: Write may-be-empty
        run: "true"
        allow_empty: true
      - id: failed
        title: Write failed
        run: echo partial >failed.txt; echo it went wrong; exit 3
      - id: blocked
        title: Write blocked
        run: echo "output of blocked"; echo blocked >blocked.txt; step blocked
        depends_on:
          - failed
      - id: broken
        title: Write broken
        run: echo "output of broken"; echo broken >broken.txt; step broken
      - id: cancelled
        title: Write cancelled
        run: echo "output of cancelled"; echo cancelled >cancelled.txt; step cancelled
  repo/.claude/worktrees/coppice-failed/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/coppice-failed
  repo/.claude/worktrees/coppice-failed/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/coppice-failed/failed.txt: |
    partial
  repo/.claude/worktrees/coppice-failed/shared.txt: |
    one
  repo/.claude/worktrees/coppice-failed/tasks.yaml: |
    tasks:
      - id: one
        title: Write one
        run: echo "output of one"; echo one >shared.txt; step one
      - id: two
        title: Write two
        run: echo "output of two"; echo two >shared.txt; step two
      - id: skipped
        title: Write skipped
        run: echo "output of skipped"; echo skipped >skipped.txt; step skipped
        completed: true
      - id: empty
        title: Write empty
        run: "true"
      - id: may-be-empty
        title: Write may-be-empty
        run: "true"
        allow_empty: true
      - id: failed
        title: Write failed
        run: echo partial >failed.txt; echo it went wrong; exit 3
      - id: blocked
        title: Write blocked
        run: echo "output of blocked"; echo blocked >blocked.txt; step blocked
        depends_on:
          - failed
      - id: broken
        title: Write broken
        run: echo "output of broken"; echo broken >broken.txt; step broken
      - id: cancelled
        title: Write cancelled
        run: echo "output of cancelled"; echo cancelled >cancelled.txt; step cancelled
  repo/.claude/worktrees/coppice-two/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/coppice-two
  repo/.claude/worktrees/coppice-two/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/coppice-two/shared.txt: |
    two
  repo/.claude/worktrees/coppice-two/tasks.yaml: |
    tasks:
      - id: one
        title: Write one
        run: echo "output of one"; echo one >shared.txt; step one
      - id: two
        title: Write two
        run: echo "output of two"; echo two >shared.txt; step two
      - id: skipped
        title: Write skipped
        run: echo "output of skipped"; echo skipped >skipped.txt; step skipped
        completed: true
      - id: empty
        title: Write empty
        run: "true"
      - id: may-be-empty
        title: Write may-be-empty
        run: "true"
        allow_empty: true
      - id: failed
        title: Write failed
        run: echo partial >failed.txt; echo it went wrong; exit 3
      - id: blocked
        title: Write blocked
        run: echo "output of blocked"; echo blocked >blocked.txt; step blocked
        depends_on:
          - failed
      - id: broken
        title: Write broken
        run: echo "output of broken"; echo broken >broken.txt; step broken
      - id: cancelled
        title: Write cancelled
        run: echo "output of cancelled"; echo cancelled >cancelled.txt; step cancelled
  repo/.git/HEAD: |
    ref: refs/heads/main
  repo/.git/ORIG_HEAD: |
    1391f2b48d204be4b53dfe7761e902d467d71327
  repo/.git/config: |
    [core]
    	repositoryformatversion = 0
    	filemode = true
    	bare = false
    	logallrefupdates = true
    [branch "coppice/failed"]
    	coppicebase = main
    [branch "coppice/broken"]
    	coppicebase = main
    [branch "coppice/two"]
    	coppicebase = main
    [branch "coppice/cancelled"]
    	coppicebase = main
  repo/.git/coppice/: "700"
  repo/.git/coppice/journal.jsonl:
    mode: "600"
    text: |
      {"id":"my38pgqg8y43o","operation":"my38pglhuunl0","at":1798218233080,"kind":"start","branch":"coppice/one","path":"{{dir}}/repo/.claude/worktrees/coppice-one","message":"Started coppice/one in {{dir}}/repo/.claude/worktrees/coppice-one.","version":1}
      {"id":"my38pgr5xamky","operation":"my38pglhuunl0","at":1798218233105,"kind":"start","branch":"coppice/two","path":"{{dir}}/repo/.claude/worktrees/coppice-two","message":"Started coppice/two in {{dir}}/repo/.claude/worktrees/coppice-two.","version":1}
      {"id":"my38pgt87k0ao","operation":"my38pglhuunl0","at":1798218233180,"kind":"start","branch":"coppice/empty","path":"{{dir}}/repo/.claude/worktrees/coppice-empty","message":"Started coppice/empty in {{dir}}/repo/.claude/worktrees/coppice-empty.","version":1}
      {"id":"my38pgu6m3fur","operation":"my38pglhuunl0","at":1798218233214,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-empty","metadata":"coppice-empty","branch":"coppice/empty","head":"1391f2b48d204be4b53dfe7761e902d467d71327","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38pgvg7weew","operation":"my38pglhuunl0","at":1798218233260,"kind":"delete-branch","branch":"coppice/empty","head":"1391f2b48d204be4b53dfe7761e902d467d71327","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38pgvnp8y6k","operation":"my38pglhuunl0","at":1798218233267,"kind":"start","branch":"coppice/may-be-empty","path":"{{dir}}/repo/.claude/worktrees/coppice-may-be-empty","message":"Started coppice/may-be-empty in {{dir}}/repo/.claude/worktrees/coppice-may-be-empty.","version":1}
      {"id":"my38pgwymjaf3","operation":"my38pglhuunl0","at":1798218233314,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-may-be-empty","metadata":"coppice-may-be-empty","branch":"coppice/may-be-empty","head":"1391f2b48d204be4b53dfe7761e902d467d71327","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38pgyvu5j9z","operation":"my38pglhuunl0","at":1798218233383,"kind":"delete-branch","branch":"coppice/may-be-empty","head":"1391f2b48d204be4b53dfe7761e902d467d71327","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38pgz2t5lnt","operation":"my38pglhuunl0","at":1798218233390,"kind":"start","branch":"coppice/failed","path":"{{dir}}/repo/.claude/worktrees/coppice-failed","message":"Started coppice/failed in {{dir}}/repo/.claude/worktrees/coppice-failed.","version":1}
      {"id":"my38pgz6rymf8","operation":"my38pglhuunl0","at":1798218233394,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-one","metadata":"coppice-one","branch":"coppice/one","head":"f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38ph26dpdku","operation":"my38pglhuunl0","at":1798218233502,"kind":"start","branch":"coppice/broken","path":"{{dir}}/repo/.claude/worktrees/coppice-broken","message":"Started coppice/broken in {{dir}}/repo/.claude/worktrees/coppice-broken.","version":1}
      {"id":"my38ph2n8gqkn","operation":"my38pglhuunl0","at":1798218233519,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-failed","metadata":"coppice-failed","branch":"coppice/failed","head":"37e9d3ac0a45f2c258f479e825f3605566f5b8e6","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38ph4aagrxb","operation":"my38pglhuunl0","at":1798218233578,"kind":"reset","path":"{{dir}}/repo/.claude/worktrees/coppice-failed","branch":"coppice/failed","head":"37e9d3ac0a45f2c258f479e825f3605566f5b8e6","resetTo":"f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5","pins":["37e9d3ac0a45f2c258f479e825f3605566f5b8e6"],"files":[],"bytes":0,"version":1}
      {"id":"my38ph59ufl9v","operation":"my38pglhuunl0","at":1798218233613,"kind":"delete-branch","branch":"coppice/one","head":"f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
      {"id":"my38ph5gagqrg","operation":"my38pglhuunl0","at":1798218233620,"kind":"start","branch":"coppice/failed","path":"{{dir}}/repo/.claude/worktrees/coppice-failed","message":"Started coppice/failed in {{dir}}/repo/.claude/worktrees/coppice-failed.","version":1}
      {"id":"my38ph5lyrdjk","operation":"my38pglhuunl0","at":1798218233625,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-broken","metadata":"coppice-broken","branch":"coppice/broken","head":"ced32e44b2c359c696807bcdced6467800fe997f","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38ph7f0ejw2","operation":"my38pglhuunl0","at":1798218233691,"kind":"start","branch":"coppice/cancelled","path":"{{dir}}/repo/.claude/worktrees/coppice-cancelled","message":"Started coppice/cancelled in {{dir}}/repo/.claude/worktrees/coppice-cancelled.","version":1}
      {"id":"my38ph9zaqyzs","operation":"my38pglhuunl0","at":1798218233783,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-two","metadata":"coppice-two","branch":"coppice/two","head":"9075ea4f6bf4d7d442fb7dcc728051cbe30e2ad9","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38phcspvlhw","operation":"my38pglhuunl0","at":1798218233884,"kind":"start","branch":"coppice/broken","path":"{{dir}}/repo/.claude/worktrees/coppice-broken","message":"Started coppice/broken in {{dir}}/repo/.claude/worktrees/coppice-broken.","version":1}
      {"id":"my38phe8744te","operation":"my38pglhuunl0","at":1798218233936,"kind":"start","branch":"coppice/two","path":"{{dir}}/repo/.claude/worktrees/coppice-two","message":"Started coppice/two in {{dir}}/repo/.claude/worktrees/coppice-two.","version":1}
      {"id":"my38phf3o4yw7","operation":"my38pglhuunl0","at":1798218233967,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/coppice-cancelled","metadata":"coppice-cancelled","branch":"coppice/cancelled","head":"b263bf89792ebea18c3e719253e23def61b7e08f","pins":[],"files":[],"bytes":0,"missing":[],"copies":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38phgv0u7sk","operation":"my38pglhuunl0","at":1798218234031,"kind":"land","branch":"main","message":"Moved main from 1391f2b to f6ca1f0.","version":1}
      {"id":"my38phha9d9sv","operation":"my38pglhuunl0","at":1798218234046,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/_verify-my38pgnmsdisd","metadata":"_verify-my38pgnmsdisd","detachedAt":"09342deee3a7bb079842b0b0926106d86c8302d7","pins":[],"files":[],"bytes":0,"missing":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
      {"id":"my38phht8n5u0","operation":"my38pglhuunl0","at":1798218234065,"kind":"delete-branch","branch":"coppice/run-my38pgmj4uk4c","head":"f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5","branchDeleted":true,"branchSettings":{},"pins":[],"files":[],"bytes":0,"routine":true,"version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/logs/run-my38pgmj4uk4c/: "700"
  repo/.git/coppice/logs/run-my38pgmj4uk4c/_base.log:
    mode: "600"
    text: ""
  repo/.git/coppice/logs/run-my38pgmj4uk4c/_verify.log:
    mode: "600"
    text: ""
  repo/.git/coppice/logs/run-my38pgmj4uk4c/broken.log:
    mode: "600"
    text: |+
      [task, from 1391f2b, at 2026-12-25T17:03:53.419Z]
      output of broken

      [verify failed]

  repo/.git/coppice/logs/run-my38pgmj4uk4c/cancelled.log:
    mode: "600"
    text: |
      [task, from f6ca1f0, at 2026-12-25T17:03:53.644Z]
      output of cancelled
  repo/.git/coppice/logs/run-my38pgmj4uk4c/empty.log:
    mode: "600"
    text: |
      [task, from 1391f2b, at 2026-12-25T17:03:53.044Z]
  repo/.git/coppice/logs/run-my38pgmj4uk4c/failed.log:
    mode: "600"
    text: |
      [task, from 1391f2b, at 2026-12-25T17:03:53.352Z]
      it went wrong
      [task, from f6ca1f0, at 2026-12-25T17:03:53.551Z]
      it went wrong
  repo/.git/coppice/logs/run-my38pgmj4uk4c/may-be-empty.log:
    mode: "600"
    text: |
      [task, from 1391f2b, at 2026-12-25T17:03:53.235Z]
  repo/.git/coppice/logs/run-my38pgmj4uk4c/one.log:
    mode: "600"
    text: |
      [task, from 1391f2b, at 2026-12-25T17:03:53.041Z]
      output of one
  repo/.git/coppice/logs/run-my38pgmj4uk4c/two.log:
    mode: "600"
    text: |
      [task, from 1391f2b, at 2026-12-25T17:03:53.043Z]
      output of two
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/runs/: "700"
  repo/.git/coppice/runs/my38pgmj4uk4c/: "700"
  repo/.git/coppice/runs/my38pgmj4uk4c/cancel/: "700"
  repo/.git/coppice/runs/my38pgmj4uk4c/cancel/eecb0755a82d8b1c:
    mode: "600"
    text: |
      {"version":1}
  repo/.git/coppice/runs/my38pgmj4uk4c/journal.jsonl:
    mode: "600"
    text: |
      {"baseAt":"1391f2b48d204be4b53dfe7761e902d467d71327","settings":{"verify":"test ! -e broken.txt","keepFailed":true},"version":1}
      {"tasks":[{"branch":"coppice/one","branchGone":false,"job":null,"id":"one"}],"version":1}
      {"tasks":[{"branch":"coppice/two","branchGone":false,"job":null,"id":"two"}],"version":1}
      {"tasks":[{"branch":"coppice/empty","branchGone":false,"job":null,"id":"empty"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pgmj4uk4c-1a08aa1921ca5caf-1","taskId":"one","title":"Write one","role":"task","branch":"coppice/one","base":"main","taskList":"tasks.yaml","from":"1391f2b48d204be4b53dfe7761e902d467d71327","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pgmj4uk4c/one.log","reason":"","startedAt":1798218233041,"id":"one"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pgmj4uk4c-5714d319447c9709-1","taskId":"two","title":"Write two","role":"task","branch":"coppice/two","base":"main","taskList":"tasks.yaml","from":"1391f2b48d204be4b53dfe7761e902d467d71327","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pgmj4uk4c/two.log","reason":"","startedAt":1798218233043,"id":"two"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pgmj4uk4c-904fefb3d01cb2ae-1","taskId":"empty","title":"Write empty","role":"task","branch":"coppice/empty","base":"main","taskList":"tasks.yaml","from":"1391f2b48d204be4b53dfe7761e902d467d71327","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pgmj4uk4c/empty.log","reason":"","startedAt":1798218233044,"id":"empty"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0.","tail":"","usage":{}},"usage":{},"id":"empty"}],"version":1}
      {"tasks":[{"left":"1391f2b48d204be4b53dfe7761e902d467d71327","id":"empty"}],"version":1}
      {"tasks":[{"commit":null,"onto":"1391f2b48d204be4b53dfe7761e902d467d71327","id":"empty"}],"version":1}
      {"tasks":[{"reason":"It changed nothing.","status":"empty","commit":null,"job":null,"outcome":null,"endedAt":1798218233233,"id":"empty"}],"version":1}
      {"tasks":[{"branch":"coppice/may-be-empty","branchGone":false,"job":null,"id":"may-be-empty"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pgmj4uk4c-2b0fdf160cc159c8-1","taskId":"may-be-empty","title":"Write may-be-empty","role":"task","branch":"coppice/may-be-empty","base":"main","taskList":"tasks.yaml","from":"1391f2b48d204be4b53dfe7761e902d467d71327","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pgmj4uk4c/may-be-empty.log","reason":"","startedAt":1798218233235,"id":"may-be-empty"}],"version":1}
      {"tasks":[{"id":"empty","branchGone":true}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0.","tail":"","usage":{}},"usage":{},"id":"may-be-empty"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of one","tail":"output of one\n","usage":{}},"usage":{},"id":"one"}],"version":1}
      {"tasks":[{"left":"1391f2b48d204be4b53dfe7761e902d467d71327","id":"may-be-empty"}],"version":1}
      {"tasks":[{"commit":null,"onto":"1391f2b48d204be4b53dfe7761e902d467d71327","id":"may-be-empty"}],"version":1}
      {"tasks":[{"reason":"It changed nothing.","status":"empty","commit":null,"job":null,"outcome":null,"endedAt":1798218233347,"id":"may-be-empty"}],"version":1}
      {"tasks":[{"branch":"coppice/failed","branchGone":false,"job":null,"id":"failed"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pgmj4uk4c-d7338946b42394f4-1","taskId":"failed","title":"Write failed","role":"task","branch":"coppice/failed","base":"main","taskList":"tasks.yaml","from":"1391f2b48d204be4b53dfe7761e902d467d71327","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pgmj4uk4c/failed.log","reason":"","startedAt":1798218233352,"id":"failed"}],"version":1}
      {"tasks":[{"id":"may-be-empty","branchGone":true}],"version":1}
      {"tasks":[{"left":"f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5","id":"one"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5","commit":"f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5","onto":"1391f2b48d204be4b53dfe7761e902d467d71327","id":"one"}],"version":1}
      {"tasks":[{"branch":"coppice/broken","branchGone":false,"job":null,"id":"broken"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pgmj4uk4c-b164662ad16fa660-1","taskId":"broken","title":"Write broken","role":"task","branch":"coppice/broken","base":"main","taskList":"tasks.yaml","from":"1391f2b48d204be4b53dfe7761e902d467d71327","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pgmj4uk4c/broken.log","reason":"","startedAt":1798218233419,"id":"broken"}],"version":1}
      {"tasks":[{"outcome":{"ended":"failed","message":"Its command exited with 3: it went wrong","tail":"it went wrong\n","usage":{}},"usage":{},"id":"failed"}],"version":1}
      {"tasks":[{"id":"one","status":"verifying"}],"version":1}
      {"tip":"f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5","tasks":[{"id":"one","commit":"f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5","merged":true,"status":"ready","endedAt":1798218233540}],"version":1}
      {"tasks":[{"left":"37e9d3ac0a45f2c258f479e825f3605566f5b8e6","id":"failed"}],"version":1}
      {"tasks":[{"commit":"37e9d3ac0a45f2c258f479e825f3605566f5b8e6","onto":"1391f2b48d204be4b53dfe7761e902d467d71327","id":"failed"}],"version":1}
      {"tasks":[{"job":null,"outcome":null,"work":null,"pick":false,"fixed":false,"status":"waiting","reason":"Its command exited with 3: it went wrong","lastFailure":"Its command exited with 3: it went wrong\nit went wrong\n","id":"failed"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pgmj4uk4c-d7338946b42394f4-2","taskId":"failed","title":"Write failed","role":"task","branch":"coppice/failed","base":"main","taskList":"tasks.yaml","from":"f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5","keepIfFailed":true},"outcome":null,"jobs":2,"attempts":2,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pgmj4uk4c/failed.log","reason":"","startedAt":1798218233352,"id":"failed"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of broken","tail":"output of broken\n","usage":{}},"usage":{},"id":"broken"}],"version":1}
      {"tasks":[{"id":"one","branchGone":true}],"version":1}
      {"tasks":[{"left":"ced32e44b2c359c696807bcdced6467800fe997f","id":"broken"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"ced32e44b2c359c696807bcdced6467800fe997f","commit":"ced32e44b2c359c696807bcdced6467800fe997f","onto":"1391f2b48d204be4b53dfe7761e902d467d71327","id":"broken"}],"version":1}
      {"tasks":[{"branch":"coppice/cancelled","branchGone":false,"job":null,"id":"cancelled"}],"version":1}
      {"tasks":[{"status":"running","job":{"id":"my38pgmj4uk4c-eecb0755a82d8b1c-1","taskId":"cancelled","title":"Write cancelled","role":"task","branch":"coppice/cancelled","base":"main","taskList":"tasks.yaml","from":"f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5","keepIfFailed":false},"outcome":null,"jobs":1,"attempts":1,"log":"{{dir}}/repo/.git/coppice/logs/run-my38pgmj4uk4c/cancelled.log","reason":"","startedAt":1798218233644,"id":"cancelled"}],"version":1}
      {"tasks":[{"outcome":{"ended":"failed","message":"Its command exited with 3: it went wrong","tail":"it went wrong\n","usage":{}},"usage":{},"id":"failed"}],"version":1}
      {"tasks":[{"id":"broken","status":"verifying"}],"version":1}
      {"tasks":[{"outcome":{"ended":"done","message":"Its command exited with 0: output of two","tail":"output of two\n","usage":{}},"usage":{},"id":"two"}],"version":1}
      {"tasks":[{"left":"33c862b04106191d4637275ec4ac00e90fd9d0a5","id":"failed"}],"version":1}
      {"tasks":[{"commit":"33c862b04106191d4637275ec4ac00e90fd9d0a5","onto":"f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5","id":"failed"}],"version":1}
      {"tasks":[{"reason":"Its command exited with 3: it went wrong","status":"failed","commit":"33c862b04106191d4637275ec4ac00e90fd9d0a5","job":null,"outcome":null,"endedAt":1798218233737,"id":"failed"}],"version":1}
      {"tasks":[{"id":"blocked","status":"blocked","reason":"failed did not land."}],"version":1}
      {"tasks":[{"left":"9075ea4f6bf4d7d442fb7dcc728051cbe30e2ad9","id":"two"}],"version":1}
      {"tasks":[{"status":"queued","job":null,"outcome":null,"work":"9075ea4f6bf4d7d442fb7dcc728051cbe30e2ad9","commit":"9075ea4f6bf4d7d442fb7dcc728051cbe30e2ad9","onto":"1391f2b48d204be4b53dfe7761e902d467d71327","id":"two"}],"version":1}
      {"tasks":[{"reason":"Verify fails once it is merged.","status":"failed","commit":"ced32e44b2c359c696807bcdced6467800fe997f","job":null,"outcome":null,"endedAt":1798218233818,"id":"broken"}],"version":1}
      {"tasks":[{"reason":"It conflicts in shared.txt.","status":"conflict","commit":"9075ea4f6bf4d7d442fb7dcc728051cbe30e2ad9","job":null,"outcome":null,"endedAt":1798218233865,"id":"two"}],"version":1}
      {"tasks":[{"outcome":{"ended":"aborted","message":"It was stopped.","tail":"output of cancelled\n","usage":{}},"usage":{},"id":"cancelled"}],"version":1}
      {"tasks":[{"left":"b263bf89792ebea18c3e719253e23def61b7e08f","id":"cancelled"}],"version":1}
      {"tasks":[{"job":null,"outcome":null,"attempts":0,"commit":"b263bf89792ebea18c3e719253e23def61b7e08f","id":"cancelled"}],"version":1}
      {"tasks":[{"reason":"It was cancelled.","status":"cancelled","commit":"b263bf89792ebea18c3e719253e23def61b7e08f","job":null,"outcome":null,"endedAt":1798218233998,"id":"cancelled"}],"version":1}
      {"baseAt":"f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5","added":[],"ticked":false,"tasks":[{"id":"one","status":"landed","reason":""}],"version":1}
      {"ticked":true,"version":1}
      {"finished":true,"version":1}
  repo/.git/coppice/runs/my38pgmj4uk4c/plan.json:
    mode: "600"
    text: |
      {"id":"my38pgmj4uk4c","startedAt":1798218232944,"source":{"kind":"file","path":"{{dir}}/repo/tasks.yaml"},"taskList":"tasks.yaml","tasks":[{"id":"one","title":"Write one","description":"","run":"echo \"output of one\"; echo one >shared.txt; step one","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"two","title":"Write two","description":"","run":"echo \"output of two\"; echo two >shared.txt; step two","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"skipped","title":"Write skipped","description":"","run":"echo \"output of skipped\"; echo skipped >skipped.txt; step skipped","dependsOn":[],"allowEmpty":false,"completed":true,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"empty","title":"Write empty","description":"","run":"true","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"may-be-empty","title":"Write may-be-empty","description":"","run":"true","dependsOn":[],"allowEmpty":true,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"failed","title":"Write failed","description":"","run":"echo partial >failed.txt; echo it went wrong; exit 3","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"blocked","title":"Write blocked","description":"","run":"echo \"output of blocked\"; echo blocked >blocked.txt; step blocked","dependsOn":["failed"],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"broken","title":"Write broken","description":"","run":"echo \"output of broken\"; echo broken >broken.txt; step broken","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}},{"id":"cancelled","title":"Write cancelled","description":"","run":"echo \"output of cancelled\"; echo cancelled >cancelled.txt; step cancelled","dependsOn":[],"allowEmpty":false,"completed":false,"origin":{"explicitId":true,"place":"tasks.yaml\n","rank":0,"copies":0,"onlyWithContent":true,"onlyWithTitle":true}}],"again":"coppice run {{dir}}/repo/tasks.yaml --verify 'test ! -e broken.txt'","mode":"merge","base":"main","start":"1391f2b48d204be4b53dfe7761e902d467d71327","branch":"coppice/run-my38pgmj4uk4c","version":1}
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 5626abf0f72e58d7a153368ba57db4c673c0e171 0	shared.txt
      100644 3eed9b9c02515a9860e4295838aa40433d2e9ecc 0	tasks.yaml
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 5a1ce6394f457edab65ebc59e21f838835e76287 Test <test@example.invalid> 1798218232 +0000	commit (initial): Write .gitignore, shared.txt
    5a1ce6394f457edab65ebc59e21f838835e76287 1391f2b48d204be4b53dfe7761e902d467d71327 Test <test@example.invalid> 1798218232 +0000	commit: Write tasks.yaml
    1391f2b48d204be4b53dfe7761e902d467d71327 f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5 Test <test@example.invalid> 1798218234 +0000	merge f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5: Fast-forward
  repo/.git/logs/refs/heads/coppice/broken: |
    0000000000000000000000000000000000000000 1391f2b48d204be4b53dfe7761e902d467d71327 Test <test@example.invalid> 1798218233 +0000	branch: Created by coppice
    1391f2b48d204be4b53dfe7761e902d467d71327 ced32e44b2c359c696807bcdced6467800fe997f Test <test@example.invalid> 1798218233 +0000	commit: Write broken
  repo/.git/logs/refs/heads/coppice/cancelled: |
    0000000000000000000000000000000000000000 f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5 Test <test@example.invalid> 1798218233 +0000	branch: Created by coppice
    f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5 b263bf89792ebea18c3e719253e23def61b7e08f Test <test@example.invalid> 1798218233 +0000	commit: Write cancelled
  repo/.git/logs/refs/heads/coppice/failed: |
    0000000000000000000000000000000000000000 1391f2b48d204be4b53dfe7761e902d467d71327 Test <test@example.invalid> 1798218233 +0000	branch: Created by coppice
    1391f2b48d204be4b53dfe7761e902d467d71327 37e9d3ac0a45f2c258f479e825f3605566f5b8e6 Test <test@example.invalid> 1798218233 +0000	commit: Write failed
    37e9d3ac0a45f2c258f479e825f3605566f5b8e6 f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5 Test <test@example.invalid> 1798218233 +0000	coppice: reset
    f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5 33c862b04106191d4637275ec4ac00e90fd9d0a5 Test <test@example.invalid> 1798218233 +0000	commit: Write failed
  repo/.git/logs/refs/heads/coppice/two: |
    0000000000000000000000000000000000000000 1391f2b48d204be4b53dfe7761e902d467d71327 Test <test@example.invalid> 1798218233 +0000	branch: Created by coppice
    1391f2b48d204be4b53dfe7761e902d467d71327 9075ea4f6bf4d7d442fb7dcc728051cbe30e2ad9 Test <test@example.invalid> 1798218233 +0000	commit: Write two
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 5a1ce6394f457edab65ebc59e21f838835e76287 Test <test@example.invalid> 1798218232 +0000	commit (initial): Write .gitignore, shared.txt
    5a1ce6394f457edab65ebc59e21f838835e76287 1391f2b48d204be4b53dfe7761e902d467d71327 Test <test@example.invalid> 1798218232 +0000	commit: Write tasks.yaml
    1391f2b48d204be4b53dfe7761e902d467d71327 f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5 Test <test@example.invalid> 1798218234 +0000	merge f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5: Fast-forward
  repo/.git/objects:
    objects:
      commit 09342deee3a7bb079842b0b0926106d86c8302d7: |
        tree 155eda5c5301cf5e5e81d1bd7ecab19075c92a86
        parent f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5
        author Test <test@example.invalid> 1798218233 +0000
        committer Test <test@example.invalid> 1798218233 +0000

        Write broken
      commit 1391f2b48d204be4b53dfe7761e902d467d71327: |
        tree da4c48df3acc229759a344aa2ae976ab5ee48cb7
        parent 5a1ce6394f457edab65ebc59e21f838835e76287
        author Test <test@example.invalid> 1798218232 +0000
        committer Test <test@example.invalid> 1798218232 +0000

        Write tasks.yaml
      tree 155eda5c5301cf5e5e81d1bd7ecab19075c92a86: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 57f89ed173cae22442fad153c14536788d557663	broken.txt
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	shared.txt
        100644 blob 3eed9b9c02515a9860e4295838aa40433d2e9ecc	tasks.yaml
      commit 33c862b04106191d4637275ec4ac00e90fd9d0a5: |
        tree 7b36dcb8e30d002246e1daed9c649234b3577229
        parent f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5
        author Test <test@example.invalid> 1798218233 +0000
        committer Test <test@example.invalid> 1798218233 +0000

        Write failed
      commit 37e9d3ac0a45f2c258f479e825f3605566f5b8e6: |
        tree 616c5ebe297370deed04669de79cff6016d51c48
        parent 1391f2b48d204be4b53dfe7761e902d467d71327
        author Test <test@example.invalid> 1798218233 +0000
        committer Test <test@example.invalid> 1798218233 +0000

        Write failed
      blob 3a1cf605aced97b2a34a5ebf43c4b82d5f5c08b5: |
        <<<<<<< f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5
        one
        =======
        two
        >>>>>>> 9075ea4f6bf4d7d442fb7dcc728051cbe30e2ad9
      blob 3eed9b9c02515a9860e4295838aa40433d2e9ecc: |
        tasks:
          - id: one
            title: Write one
            run: echo "output of one"; echo one >shared.txt; step one
          - id: two
            title: Write two
            run: echo "output of two"; echo two >shared.txt; step two
          - id: skipped
            title: Write skipped
            run: echo "output of skipped"; echo skipped >skipped.txt; step skipped
            completed: true
          - id: empty
            title: Write empty
            run: "true"
          - id: may-be-empty
            title: Write may-be-empty
            run: "true"
            allow_empty: true
          - id: failed
            title: Write failed
            run: echo partial >failed.txt; echo it went wrong; exit 3
          - id: blocked
            title: Write blocked
            run: echo "output of blocked"; echo blocked >blocked.txt; step blocked
            depends_on:
              - failed
          - id: broken
            title: Write broken
            run: echo "output of broken"; echo broken >broken.txt; step broken
          - id: cancelled
            title: Write cancelled
            run: echo "output of cancelled"; echo cancelled >cancelled.txt; step cancelled
      blob 5626abf0f72e58d7a153368ba57db4c673c0e171: |
        one
      blob 57f89ed173cae22442fad153c14536788d557663: |
        broken
      commit 5a1ce6394f457edab65ebc59e21f838835e76287: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218232 +0000
        committer Test <test@example.invalid> 1798218232 +0000

        Write .gitignore, shared.txt
      tree 5d6f2e44f1eea8b67ace3148b9a5038b7da3119d: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 57f89ed173cae22442fad153c14536788d557663	broken.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 3eed9b9c02515a9860e4295838aa40433d2e9ecc	tasks.yaml
      tree 616c5ebe297370deed04669de79cff6016d51c48: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob b648ac92333301658c4f49b315f21130c689c819	failed.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 3eed9b9c02515a9860e4295838aa40433d2e9ecc	tasks.yaml
      tree 71a7b7dc6744b4cc36957dde7a49f45793ff0faf: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob e1ba49c3f8c5e8ce5ba47de15bf81c3d9175dc15	cancelled.txt
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	shared.txt
        100644 blob 3eed9b9c02515a9860e4295838aa40433d2e9ecc	tasks.yaml
      tree 7b36dcb8e30d002246e1daed9c649234b3577229: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob b648ac92333301658c4f49b315f21130c689c819	failed.txt
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	shared.txt
        100644 blob 3eed9b9c02515a9860e4295838aa40433d2e9ecc	tasks.yaml
      commit 9075ea4f6bf4d7d442fb7dcc728051cbe30e2ad9: |
        tree 9869454869a20e18c3205329326de969b1f8a9e2
        parent 1391f2b48d204be4b53dfe7761e902d467d71327
        author Test <test@example.invalid> 1798218233 +0000
        committer Test <test@example.invalid> 1798218233 +0000

        Write two
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree 9869454869a20e18c3205329326de969b1f8a9e2: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob f719efd430d52bcfc8566a43b2eb655688d38871	shared.txt
        100644 blob 3eed9b9c02515a9860e4295838aa40433d2e9ecc	tasks.yaml
      tree ad92e8574ffbb742998e4b374f4ac9e2e0b579c6: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 3a1cf605aced97b2a34a5ebf43c4b82d5f5c08b5	shared.txt
        100644 blob 3eed9b9c02515a9860e4295838aa40433d2e9ecc	tasks.yaml
      commit b263bf89792ebea18c3e719253e23def61b7e08f: |
        tree 71a7b7dc6744b4cc36957dde7a49f45793ff0faf
        parent f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5
        author Test <test@example.invalid> 1798218233 +0000
        committer Test <test@example.invalid> 1798218233 +0000

        Write cancelled
      blob b648ac92333301658c4f49b315f21130c689c819: |
        partial
      commit ced32e44b2c359c696807bcdced6467800fe997f: |
        tree 5d6f2e44f1eea8b67ace3148b9a5038b7da3119d
        parent 1391f2b48d204be4b53dfe7761e902d467d71327
        author Test <test@example.invalid> 1798218233 +0000
        committer Test <test@example.invalid> 1798218233 +0000

        Write broken
      tree d3f20bfb2ccef4df9527dbc96c8d9be8c40a674b: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 5626abf0f72e58d7a153368ba57db4c673c0e171	shared.txt
        100644 blob 3eed9b9c02515a9860e4295838aa40433d2e9ecc	tasks.yaml
      tree da4c48df3acc229759a344aa2ae976ab5ee48cb7: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 3eed9b9c02515a9860e4295838aa40433d2e9ecc	tasks.yaml
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      blob e1ba49c3f8c5e8ce5ba47de15bf81c3d9175dc15: |
        cancelled
      commit f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5: |
        tree d3f20bfb2ccef4df9527dbc96c8d9be8c40a674b
        parent 1391f2b48d204be4b53dfe7761e902d467d71327
        author Test <test@example.invalid> 1798218233 +0000
        committer Test <test@example.invalid> 1798218233 +0000

        Write one
      blob f719efd430d52bcfc8566a43b2eb655688d38871: |
        two
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/coppice/pins/my38ph4aagrxb/0: |
    37e9d3ac0a45f2c258f479e825f3605566f5b8e6
  repo/.git/refs/heads/coppice/broken: |
    ced32e44b2c359c696807bcdced6467800fe997f
  repo/.git/refs/heads/coppice/cancelled: |
    b263bf89792ebea18c3e719253e23def61b7e08f
  repo/.git/refs/heads/coppice/failed: |
    33c862b04106191d4637275ec4ac00e90fd9d0a5
  repo/.git/refs/heads/coppice/two: |
    9075ea4f6bf4d7d442fb7dcc728051cbe30e2ad9
  repo/.git/refs/heads/main: |
    f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/coppice-broken/HEAD: |
    ref: refs/heads/coppice/broken
  repo/.git/worktrees/coppice-broken/commondir: |
    ../..
  repo/.git/worktrees/coppice-broken/coppice.json:
    mode: "600"
    text: |
      {"ready":false,"version":1}
  repo/.git/worktrees/coppice-broken/gitdir: |
    {{dir}}/repo/.claude/worktrees/coppice-broken/.git
  repo/.git/worktrees/coppice-broken/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 57f89ed173cae22442fad153c14536788d557663 0	broken.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 3eed9b9c02515a9860e4295838aa40433d2e9ecc 0	tasks.yaml
  repo/.git/worktrees/coppice-broken/logs/HEAD: |
    0000000000000000000000000000000000000000 ced32e44b2c359c696807bcdced6467800fe997f Test <test@example.invalid> 1798218233 +0000
  repo/.git/worktrees/coppice-failed/HEAD: |
    ref: refs/heads/coppice/failed
  repo/.git/worktrees/coppice-failed/commondir: |
    ../..
  repo/.git/worktrees/coppice-failed/coppice-job.json:
    mode: "600"
    text: |
      {"job":"my38pgmj4uk4c-d7338946b42394f4-2","version":1}
  repo/.git/worktrees/coppice-failed/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[],"port":30160,"needsSetup":false}
  repo/.git/worktrees/coppice-failed/gitdir: |
    {{dir}}/repo/.claude/worktrees/coppice-failed/.git
  repo/.git/worktrees/coppice-failed/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 b648ac92333301658c4f49b315f21130c689c819 0	failed.txt
      100644 5626abf0f72e58d7a153368ba57db4c673c0e171 0	shared.txt
      100644 3eed9b9c02515a9860e4295838aa40433d2e9ecc 0	tasks.yaml
  repo/.git/worktrees/coppice-failed/logs/HEAD: |
    0000000000000000000000000000000000000000 f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5 Test <test@example.invalid> 1798218233 +0000
    f6ca1f023d664a07f33fbec5ba37ebc7a5240fc5 33c862b04106191d4637275ec4ac00e90fd9d0a5 Test <test@example.invalid> 1798218233 +0000	commit: Write failed
  repo/.git/worktrees/coppice-two/HEAD: |
    ref: refs/heads/coppice/two
  repo/.git/worktrees/coppice-two/commondir: |
    ../..
  repo/.git/worktrees/coppice-two/coppice.json:
    mode: "600"
    text: |
      {"ready":false,"version":1}
  repo/.git/worktrees/coppice-two/gitdir: |
    {{dir}}/repo/.claude/worktrees/coppice-two/.git
  repo/.git/worktrees/coppice-two/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 f719efd430d52bcfc8566a43b2eb655688d38871 0	shared.txt
      100644 3eed9b9c02515a9860e4295838aa40433d2e9ecc 0	tasks.yaml
  repo/.git/worktrees/coppice-two/logs/HEAD: |
    0000000000000000000000000000000000000000 9075ea4f6bf4d7d442fb7dcc728051cbe30e2ad9 Test <test@example.invalid> 1798218233 +0000
  repo/.gitignore: |
    node_modules/
    .env
    *.db
  repo/shared.txt: |
    one
  repo/tasks.yaml: |
    tasks:
      - id: one
        title: Write one
        run: echo "output of one"; echo one >shared.txt; step one
        completed: true
      - id: two
        title: Write two
        run: echo "output of two"; echo two >shared.txt; step two
      - id: skipped
        title: Write skipped
        run: echo "output of skipped"; echo skipped >skipped.txt; step skipped
        completed: true
      - id: empty
        title: Write empty
        run: "true"
      - id: may-be-empty
        title: Write may-be-empty
        run: "true"
        allow_empty: true
      - id: failed
        title: Write failed
        run: echo partial >failed.txt; echo it went wrong; exit 3
      - id: blocked
        title: Write blocked
        run: echo "output of blocked"; echo blocked >blocked.txt; step blocked
        depends_on:
          - failed
      - id: broken
        title: Write broken
        run: echo "output of broken"; echo broken >broken.txt; step broken
      - id: cancelled
        title: Write cancelled
        run: echo "output of cancelled"; echo cancelled >cancelled.txt; step cancelled

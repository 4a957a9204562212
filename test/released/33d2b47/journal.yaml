# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:08:47.264Z
reported:
  before:
    squashed: 6b2985bb43faf137358bd5a65b2e1c976dcc663e
    discarded:
      path: "{{dir}}/repo/.claude/worktrees/discarded"
      status: |-
        # branch.oid 55b83dd0e9ff412a088ea9022b9c0be5cb9079b7
        # branch.head discarded
        1 .D N... 100644 100644 000000 bd43ee257c3927e4822337584186b2c17e535375 bd43ee257c3927e4822337584186b2c17e535375 doomed.txt
        1 MM N... 100644 100644 100644 df967b96a579e45a18b8251732d16804b2e56a55 19d9cc8584ac2c7dcf57d2680375e80f099dc481 shared.txt
        ? link
        ? "notes/run me \303\251.sh"
    reset:
      path: "{{dir}}/repo/.claude/worktrees/reset"
      status: |-
        # branch.oid 51b7449746e8c33784c712275751e884e6ece124
        # branch.head reset
        1 .D N... 100644 100644 000000 bd43ee257c3927e4822337584186b2c17e535375 bd43ee257c3927e4822337584186b2c17e535375 doomed.txt
        1 MM N... 100644 100644 100644 df967b96a579e45a18b8251732d16804b2e56a55 19d9cc8584ac2c7dcf57d2680375e80f099dc481 shared.txt
        ? link
        ? "notes/run me \303\251.sh"
    paused:
      path: "{{dir}}/repo/.claude/worktrees/paused"
      status: |-
        # branch.oid 1f85f96514ca229e920932997eb96ad224009d18
        # branch.head paused
        u UU N... 100644 100644 100644 100644 df967b96a579e45a18b8251732d16804b2e56a55 b19a1e93bec1317dc6097229e12afaffbfa74dc2 950b81b7eee953d050aa05a641f8e056c85dd1bd shared.txt
    pruned:
      path: "{{dir}}/repo/.claude/worktrees/pruned"
      status: |-
        # branch.oid 76ecfc68ec85bc56e4641353b08014ea32e63b71
        # branch.head pruned
        1 A. N... 000000 100644 100644 0000000000000000000000000000000000000000 df302c847e572a0283bcbb53b949bd75503be262 staged.txt
    pushed: 0d903e621e110c0334b5336c2b9c09e43d822426
  log:
    schema: 1
    entries:
      - id: my38vq916fizr
        at: 2026-12-25T17:08:45.349Z
        kind: trim
        message: Deleted node_modules from {{dir}}/repo/.claude/worktrees/restored.
        branch: restored
        path: "{{dir}}/repo/.claude/worktrees/restored"
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38vpxz6vmhe
        at: 2026-12-25T17:08:44.951Z
        kind: restore
        message: Restored restored (my38vpip205cr).
        branch: restored
        path: "{{dir}}/repo/.claude/worktrees/restored"
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38vpip205cr
        at: 2026-12-25T17:08:44.401Z
        kind: remove
        message: Removed {{dir}}/repo/.claude/worktrees/restored, and deleted restored (112156b).
        branch: restored
        path: "{{dir}}/repo/.claude/worktrees/restored"
        restorable: false
        files: []
        bytes: 0
        pins:
          - 112156beda4c055bac0855f862d3ec95918606ef
      - id: my38vp3b5c7c4
        at: 2026-12-25T17:08:43.847Z
        kind: start
        message: Started restored in {{dir}}/repo/.claude/worktrees/restored.
        branch: restored
        path: "{{dir}}/repo/.claude/worktrees/restored"
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38vp1wwgn1i
        at: 2026-12-25T17:08:43.796Z
        kind: recover
        message: "{{dir}}/repo/.claude/worktrees/restored was in the way, and is no worktree. It was saved: coppice restore my38vp1qsm585"
        branch: null
        path: null
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38vp1qsm585
        at: 2026-12-25T17:08:43.790Z
        kind: set-aside
        message: Set aside restored from {{dir}}/repo/.claude/worktrees.
        branch: null
        path: "{{dir}}/repo/.claude/worktrees"
        restorable: true
        files:
          - restored
        bytes: 11
        pins: []
      - id: my38voqqtkce7
        at: 2026-12-25T17:08:43.394Z
        kind: remove
        message: Removed {{dir}}/repo/.claude/worktrees/pushed, and deleted pushed (0d903e6).
        branch: pushed
        path: "{{dir}}/repo/.claude/worktrees/pushed"
        restorable: true
        files: []
        bytes: 0
        pins:
          - 0d903e621e110c0334b5336c2b9c09e43d822426
      - id: my38vopj7nrd0
        at: 2026-12-25T17:08:43.351Z
        kind: delete-remote
        message: Deleted pushed (0d903e6) from origin.
        branch: pushed
        path: null
        restorable: true
        files: []
        bytes: 0
        pins:
          - 0d903e621e110c0334b5336c2b9c09e43d822426
      - id: my38vocryd5w5
        at: 2026-12-25T17:08:42.891Z
        kind: start
        message: Started pushed in {{dir}}/repo/.claude/worktrees/pushed.
        branch: pushed
        path: "{{dir}}/repo/.claude/worktrees/pushed"
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38vo3rbm5uq
        at: 2026-12-25T17:08:42.567Z
        kind: prune
        message: Dropped the registration of {{dir}}/repo/.claude/worktrees/pruned.
        branch: pruned
        path: "{{dir}}/repo/.claude/worktrees/pruned"
        restorable: true
        files: []
        bytes: 0
        pins:
          - 51197f828d37556b228d61c4305a7b6f93c0be91
      - id: my38vnuaccpzv
        at: 2026-12-25T17:08:42.226Z
        kind: start
        message: Started pruned in {{dir}}/repo/.claude/worktrees/pruned.
        branch: pruned
        path: "{{dir}}/repo/.claude/worktrees/pruned"
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38vnjnmrnjn
        at: 2026-12-25T17:08:41.843Z
        kind: remove
        message: Removed {{dir}}/repo/.claude/worktrees/paused, and deleted paused (1f85f96).
        branch: paused
        path: "{{dir}}/repo/.claude/worktrees/paused"
        restorable: true
        files:
          - shared.txt
        bytes: 50
        pins:
          - 79b80642dab56ef8ba2bc0891fedc6fdbf17bf50
          - 1f85f96514ca229e920932997eb96ad224009d18
      - id: my38vn7psa5uy
        at: 2026-12-25T17:08:41.413Z
        kind: start
        message: Started paused in {{dir}}/repo/.claude/worktrees/paused.
        branch: paused
        path: "{{dir}}/repo/.claude/worktrees/paused"
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38vmxzkvjj6
        at: 2026-12-25T17:08:41.063Z
        kind: reset
        message: Reset reset from 51b7449 to dc1244e.
        branch: reset
        path: "{{dir}}/repo/.claude/worktrees/reset"
        restorable: true
        files:
          - shared.txt
          - link
          - notes
        bytes: 42
        pins:
          - 51b7449746e8c33784c712275751e884e6ece124
          - a6381a960b7434ebe16395a3076ead719487c21b
      - id: my38vmnee9s0l
        at: 2026-12-25T17:08:40.682Z
        kind: start
        message: Started reset in {{dir}}/repo/.claude/worktrees/reset.
        branch: reset
        path: "{{dir}}/repo/.claude/worktrees/reset"
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38vmcx01kn6
        at: 2026-12-25T17:08:40.305Z
        kind: remove
        message: Removed {{dir}}/repo/.claude/worktrees/discarded, and deleted discarded (55b83dd).
        branch: discarded
        path: "{{dir}}/repo/.claude/worktrees/discarded"
        restorable: true
        files:
          - shared.txt
          - link
          - notes
          - local.db
        bytes: 47
        pins:
          - 55b83dd0e9ff412a088ea9022b9c0be5cb9079b7
          - c255788658050e22db8b8b437a1fb2c97d188c77
      - id: my38vm39jt3n1
        at: 2026-12-25T17:08:39.957Z
        kind: start
        message: Started discarded in {{dir}}/repo/.claude/worktrees/discarded.
        branch: discarded
        path: "{{dir}}/repo/.claude/worktrees/discarded"
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38vltrhkxex
        at: 2026-12-25T17:08:39.615Z
        kind: delete-branch
        message: Deleted squashed (6b2985b).
        branch: squashed
        path: null
        restorable: true
        files: []
        bytes: 0
        pins:
          - 6b2985bb43faf137358bd5a65b2e1c976dcc663e
      - id: my38vlfs13wi2
        at: 2026-12-25T17:08:39.112Z
        kind: remove
        message: Removed {{dir}}/repo/.claude/worktrees/squashed.
        branch: squashed
        path: "{{dir}}/repo/.claude/worktrees/squashed"
        restorable: true
        files: []
        bytes: 0
        pins: []
      - id: my38vl438tbnx
        at: 2026-12-25T17:08:38.691Z
        kind: start
        message: Started squashed in {{dir}}/repo/.claude/worktrees/squashed.
        branch: squashed
        path: "{{dir}}/repo/.claude/worktrees/squashed"
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38vkpkq2yps
        at: 2026-12-25T17:08:38.168Z
        kind: remove
        message: Removed {{dir}}/repo/.claude/worktrees/landed, and deleted landed (5d21a10).
        branch: landed
        path: "{{dir}}/repo/.claude/worktrees/landed"
        restorable: true
        files: []
        bytes: 0
        pins:
          - 5d21a10ed0b1520b8df12c68aa6d1af3289d0a2c
      - id: my38vkmb31pzv
        at: 2026-12-25T17:08:38.051Z
        kind: land
        message: Squashed landed onto main as 4a119c9.
        branch: main
        path: "{{dir}}/repo/.claude/worktrees/landed"
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38vkmav4doc
        at: 2026-12-25T17:08:38.050Z
        kind: land
        message: Moved main from 91365d3 to 4a119c9.
        branch: main
        path: null
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38vk2ki79u3
        at: 2026-12-25T17:08:37.340Z
        kind: start
        message: Started landed in {{dir}}/repo/.claude/worktrees/landed.
        branch: landed
        path: "{{dir}}/repo/.claude/worktrees/landed"
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38vjruczimn
        at: 2026-12-25T17:08:36.954Z
        kind: drop
        message: Dropped the saved files and pins of my38vjbltydjn.
        branch: null
        path: null
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38vjc8bu6kx
        at: 2026-12-25T17:08:36.392Z
        kind: evict
        message: Dropped 600 B of files saved on 2026-11-15 (mwi39fwppqcx7) to make room in the saved store.
        branch: null
        path: null
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38vjbltydjn
        at: 2026-12-25T17:08:36.369Z
        kind: remove
        message: Removed {{dir}}/repo/.claude/worktrees/dropped, and deleted dropped (c97ce0b).
        branch: dropped
        path: "{{dir}}/repo/.claude/worktrees/dropped"
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38viyoqcza3
        at: 2026-12-25T17:08:35.904Z
        kind: start
        message: Started dropped in {{dir}}/repo/.claude/worktrees/dropped.
        branch: dropped
        path: "{{dir}}/repo/.claude/worktrees/dropped"
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: my38vi5ru1z40
        at: 2026-12-25T17:08:34.863Z
        kind: start
        message: Started evicted in {{dir}}/repo/.claude/worktrees/evicted.
        branch: evicted
        path: "{{dir}}/repo/.claude/worktrees/evicted"
        restorable: false
        files: []
        bytes: 0
        pins: []
      - id: mwi39fwppqcx7
        at: 2026-11-15T17:08:35.401Z
        kind: remove
        message: Removed {{dir}}/repo/.claude/worktrees/evicted, and deleted evicted (da080ec).
        branch: evicted
        path: "{{dir}}/repo/.claude/worktrees/evicted"
        restorable: true
        files: []
        bytes: 0
        pins:
          - da080ec35e2b319f30d2e305eb2c90bccf6fc5dc
    total: 30
    store:
      bytes: 4856
      limit: 2147483648
  doctor:
    schema: 1
    healthy: true
    problems: []
    worktrees: 2
    store:
      entries: 5
      bytes: 4856
      limit: 2147483648
    pins: 13
    spares: []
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
  home/.local/state/coppice/repositories/c118c0bfb3cb4759.json:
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
      tree 066058adcefa3dbc28e52036285b4308da273513: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob 0ad2d11a895246a55e90a6b2c8ba696c285e22b9	landed.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 91367827c34ae81ffa4c9e2f646737fe964c0e9a	squashed.txt
      blob 0ad2d11a895246a55e90a6b2c8ba696c285e22b9: |
        work on landed
      commit 0d903e621e110c0334b5336c2b9c09e43d822426: |
        tree 6ffd627f6a0c7f5cbd7c7e22aed7930a25ccc4f4
        parent dc1244e40de2f7c87309be3fb43a246630b89bab
        author Test <test@example.invalid> 1798218522 +0000
        committer Test <test@example.invalid> 1798218522 +0000

        Write pushed.txt
      tree 3990164deacf41b45572e0efef8d9f70b64eba40: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob 0ad2d11a895246a55e90a6b2c8ba696c285e22b9	landed.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      commit 4a119c9299b8733e947c6c12691ee2657ebaeba6: |
        tree 3990164deacf41b45572e0efef8d9f70b64eba40
        parent 91365d3ce8e2c76d5f5475585a5f76d25d608492
        author Test <test@example.invalid> 1798218518 +0000
        committer Test <test@example.invalid> 1798218518 +0000

        Write landed.txt
      blob 4d8364616a0180571059ba940dddbab8665f8173: |
        include = [".env"]
      tree 6ffd627f6a0c7f5cbd7c7e22aed7930a25ccc4f4: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob 0ad2d11a895246a55e90a6b2c8ba696c285e22b9	landed.txt
        100644 blob b8a59a62530978a23ee7620e4856f5602474a8c7	pushed.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 91367827c34ae81ffa4c9e2f646737fe964c0e9a	squashed.txt
      commit 91365d3ce8e2c76d5f5475585a5f76d25d608492: |
        tree c49e258e2c205b9cdf5ab2d31894ac3918f15888
        parent 952ab1e86d43a79daffaee83bb6ffef41362f432
        author Test <test@example.invalid> 1798218514 +0000
        committer Test <test@example.invalid> 1798218514 +0000

        Write doomed.txt, .coppice.toml
      blob 91367827c34ae81ffa4c9e2f646737fe964c0e9a: |
        work on squashed
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      commit 952ab1e86d43a79daffaee83bb6ffef41362f432: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218514 +0000
        committer Test <test@example.invalid> 1798218514 +0000

        Write .gitignore, shared.txt
      blob b8a59a62530978a23ee7620e4856f5602474a8c7: |
        work on pushed
      blob bd43ee257c3927e4822337584186b2c17e535375: |
        doomed
      tree c49e258e2c205b9cdf5ab2d31894ac3918f15888: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      commit dc1244e40de2f7c87309be3fb43a246630b89bab: |
        tree 066058adcefa3dbc28e52036285b4308da273513
        parent 4a119c9299b8733e947c6c12691ee2657ebaeba6
        author Test <test@example.invalid> 1798218519 +0000
        committer Test <test@example.invalid> 1798218519 +0000

        Squash
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  origin.git/refs/heads/main: |
    dc1244e40de2f7c87309be3fb43a246630b89bab
  origin.git/refs/tags/: "755"
  repo/.claude/worktrees/reset/.coppice.toml: |
    include = [".env"]
  repo/.claude/worktrees/reset/.env: |
    SECRET=1
  repo/.claude/worktrees/reset/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/reset
  repo/.claude/worktrees/reset/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/reset/doomed.txt: |
    doomed
  repo/.claude/worktrees/reset/landed.txt: |
    work on landed
  repo/.claude/worktrees/reset/local.db:
    mode: "600"
    base64: AP/+CoA=
  repo/.claude/worktrees/reset/shared.txt: |
    base
  repo/.claude/worktrees/reset/squashed.txt: |
    work on squashed
  repo/.claude/worktrees/restored/.coppice.toml: |
    include = [".env"]
  repo/.claude/worktrees/restored/.env: |
    SECRET=1
  repo/.claude/worktrees/restored/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/restored
  repo/.claude/worktrees/restored/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/restored/doomed.txt: |
    doomed
  repo/.claude/worktrees/restored/draft.txt: |
    keeps the worktree
  repo/.claude/worktrees/restored/landed.txt: |
    work on landed
  repo/.claude/worktrees/restored/restored.txt: |
    work on restored
  repo/.claude/worktrees/restored/shared.txt: |
    base
  repo/.claude/worktrees/restored/squashed.txt: |
    work on squashed
  repo/.coppice.toml: |
    include = [".env"]
  repo/.env: |
    SECRET=1
  repo/.git/HEAD: |
    ref: refs/heads/main
  repo/.git/ORIG_HEAD: |
    4a119c9299b8733e947c6c12691ee2657ebaeba6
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
    [branch "reset"]
    	coppicebase = main
    [branch "pruned"]
    	coppicebase = main
    [branch "restored"]
    	coppicebase = main
  repo/.git/coppice/: "700"
  repo/.git/coppice/journal.jsonl:
    mode: "600"
    text: |
      {"id":"my38vi5ru1z40","operation":"my38vi2kib5j4","at":1798218514863,"kind":"start","branch":"evicted","path":"{{dir}}/repo/.claude/worktrees/evicted","message":"Started evicted in {{dir}}/repo/.claude/worktrees/evicted.","version":1}
      {"id":"mwi39fwppqcx7","operation":"mwi39fshc6byo","at":1794762515401,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/evicted","metadata":"evicted","branch":"evicted","head":"da080ec35e2b319f30d2e305eb2c90bccf6fc5dc","pins":["da080ec35e2b319f30d2e305eb2c90bccf6fc5dc"],"files":["old.db"],"bytes":600,"missing":[],"copies":[".env"],"inProgress":false,"branchDeleted":true,"branchSettings":{"coppicebase":"main"},"version":1}
      {"id":"my38viyoqcza3","operation":"my38vivdv9umw","at":1798218515904,"kind":"start","branch":"dropped","path":"{{dir}}/repo/.claude/worktrees/dropped","message":"Started dropped in {{dir}}/repo/.claude/worktrees/dropped.","version":1}
      {"id":"my38vjc8bu6kx","operation":"my38vj7u5eyw2","at":1798218516392,"kind":"evict","of":"mwi39fwppqcx7","message":"Dropped 600 B of files saved on 2026-11-15 (mwi39fwppqcx7) to make room in the saved store.","version":1}
      {"id":"my38vjbltydjn","operation":"my38vj7u5eyw2","at":1798218516369,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/dropped","metadata":"dropped","branch":"dropped","head":"c97ce0bf68fddbc303342a739164adf45ff61f80","pins":["c97ce0bf68fddbc303342a739164adf45ff61f80"],"files":["new.db"],"bytes":600,"missing":[],"copies":[".env"],"inProgress":false,"branchDeleted":true,"branchSettings":{"coppicebase":"main"},"version":1}
      {"id":"my38vjruczimn","operation":"my38vjr2qv8qu","at":1798218516954,"kind":"drop","of":"my38vjbltydjn","message":"Dropped the saved files and pins of my38vjbltydjn.","version":1}
      {"id":"my38vk2ki79u3","operation":"my38vjzf5nf2d","at":1798218517340,"kind":"start","branch":"landed","path":"{{dir}}/repo/.claude/worktrees/landed","message":"Started landed in {{dir}}/repo/.claude/worktrees/landed.","version":1}
      {"id":"my38vkmav4doc","operation":"my38vkf9opo32","at":1798218518050,"kind":"land","branch":"main","message":"Moved main from 91365d3 to 4a119c9.","version":1}
      {"id":"my38vkmb31pzv","operation":"my38vkf9opo32","at":1798218518051,"kind":"land","branch":"main","path":"{{dir}}/repo/.claude/worktrees/landed","message":"Squashed landed onto main as 4a119c9.","version":1}
      {"id":"my38vkpkq2yps","operation":"my38vkf9opo32","at":1798218518168,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/landed","metadata":"landed","branch":"landed","head":"5d21a10ed0b1520b8df12c68aa6d1af3289d0a2c","pins":["5d21a10ed0b1520b8df12c68aa6d1af3289d0a2c"],"files":[],"bytes":0,"missing":[],"copies":[".env"],"inProgress":false,"branchDeleted":true,"branchSettings":{"coppicebase":"main"},"version":1}
      {"id":"my38vl438tbnx","operation":"my38vl0o9iquu","at":1798218518691,"kind":"start","branch":"squashed","path":"{{dir}}/repo/.claude/worktrees/squashed","message":"Started squashed in {{dir}}/repo/.claude/worktrees/squashed.","version":1}
      {"id":"my38vlfs13wi2","operation":"my38vld374117","at":1798218519112,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/squashed","metadata":"squashed","branch":"squashed","head":"6b2985bb43faf137358bd5a65b2e1c976dcc663e","pins":[],"files":[],"bytes":0,"missing":[],"copies":[".env"],"inProgress":false,"branchDeleted":false,"version":1}
      {"id":"my38vltrhkxex","operation":"my38vlrg2ecrp","at":1798218519615,"kind":"delete-branch","branch":"squashed","head":"6b2985bb43faf137358bd5a65b2e1c976dcc663e","branchDeleted":true,"branchSettings":{"coppicebase":"main"},"pins":["6b2985bb43faf137358bd5a65b2e1c976dcc663e"],"files":[],"bytes":0,"routine":false,"version":1}
      {"id":"my38vm39jt3n1","operation":"my38vm1i64tbz","at":1798218519957,"kind":"start","branch":"discarded","path":"{{dir}}/repo/.claude/worktrees/discarded","message":"Started discarded in {{dir}}/repo/.claude/worktrees/discarded.","version":1}
      {"id":"my38vmcx01kn6","operation":"my38vm9oqzu5i","at":1798218520305,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/discarded","metadata":"discarded","branch":"discarded","head":"55b83dd0e9ff412a088ea9022b9c0be5cb9079b7","pins":["55b83dd0e9ff412a088ea9022b9c0be5cb9079b7","c255788658050e22db8b8b437a1fb2c97d188c77"],"files":["shared.txt","link","notes","local.db"],"bytes":47,"missing":["doomed.txt"],"copies":[".env"],"inProgress":true,"branchDeleted":true,"branchSettings":{"coppicebase":"main"},"version":1}
      {"id":"my38vmnee9s0l","operation":"my38vmkz9t5v2","at":1798218520682,"kind":"start","branch":"reset","path":"{{dir}}/repo/.claude/worktrees/reset","message":"Started reset in {{dir}}/repo/.claude/worktrees/reset.","version":1}
      {"id":"my38vmxzkvjj6","operation":"my38vmuxc0z5v","at":1798218521063,"kind":"reset","path":"{{dir}}/repo/.claude/worktrees/reset","metadata":"reset","branch":"reset","head":"51b7449746e8c33784c712275751e884e6ece124","resetTo":"dc1244e40de2f7c87309be3fb43a246630b89bab","pins":["51b7449746e8c33784c712275751e884e6ece124","a6381a960b7434ebe16395a3076ead719487c21b"],"inProgress":true,"files":["shared.txt","link","notes"],"missing":["doomed.txt"],"bytes":42,"version":1}
      {"id":"my38vn7psa5uy","operation":"my38vn4sql3lu","at":1798218521413,"kind":"start","branch":"paused","path":"{{dir}}/repo/.claude/worktrees/paused","message":"Started paused in {{dir}}/repo/.claude/worktrees/paused.","version":1}
      {"id":"my38vnjnmrnjn","operation":"my38vngjdi0d9","at":1798218521843,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/paused","metadata":"paused","branch":"paused","head":"1f85f96514ca229e920932997eb96ad224009d18","pins":["79b80642dab56ef8ba2bc0891fedc6fdbf17bf50","1f85f96514ca229e920932997eb96ad224009d18"],"files":["shared.txt"],"bytes":50,"missing":[],"copies":[".env"],"inProgress":true,"branchDeleted":true,"branchSettings":{"coppicebase":"main"},"version":1}
      {"id":"my38vnuaccpzv","operation":"my38vnretx0ph","at":1798218522226,"kind":"start","branch":"pruned","path":"{{dir}}/repo/.claude/worktrees/pruned","message":"Started pruned in {{dir}}/repo/.claude/worktrees/pruned.","version":1}
      {"id":"my38vo3rbm5uq","operation":"my38vo2874tw1","at":1798218522567,"kind":"prune","path":"{{dir}}/repo/.claude/worktrees/pruned","metadata":"pruned","branch":"pruned","head":"76ecfc68ec85bc56e4641353b08014ea32e63b71","pins":["51197f828d37556b228d61c4305a7b6f93c0be91"],"files":[],"bytes":0,"inProgress":true,"branchDeleted":false,"version":1}
      {"id":"my38vocryd5w5","operation":"my38voad54lt8","at":1798218522891,"kind":"start","branch":"pushed","path":"{{dir}}/repo/.claude/worktrees/pushed","message":"Started pushed in {{dir}}/repo/.claude/worktrees/pushed.","version":1}
      {"id":"my38vopj7nrd0","operation":"my38volxtto48","at":1798218523351,"kind":"delete-remote","remote":"origin","branch":"pushed","head":"0d903e621e110c0334b5336c2b9c09e43d822426","pins":["0d903e621e110c0334b5336c2b9c09e43d822426"],"files":[],"bytes":0,"version":1}
      {"id":"my38voqqtkce7","operation":"my38volxtto48","at":1798218523394,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/pushed","metadata":"pushed","branch":"pushed","head":"0d903e621e110c0334b5336c2b9c09e43d822426","pins":["0d903e621e110c0334b5336c2b9c09e43d822426"],"files":[],"bytes":0,"missing":[],"copies":[".env"],"inProgress":false,"branchDeleted":true,"branchSettings":{"coppicebase":"main","remote":"origin","merge":"refs/heads/pushed"},"version":1}
      {"id":"my38vp1qsm585","operation":"my38vozvf554p","at":1798218523790,"kind":"set-aside","path":"{{dir}}/repo/.claude/worktrees","pins":[],"files":["restored"],"bytes":11,"routine":false,"version":1}
      {"id":"my38vp1wwgn1i","operation":"my38vozvf554p","at":1798218523796,"kind":"recover","message":"{{dir}}/repo/.claude/worktrees/restored was in the way, and is no worktree. It was saved: coppice restore my38vp1qsm585","version":1}
      {"id":"my38vp3b5c7c4","operation":"my38vozvf554p","at":1798218523847,"kind":"start","branch":"restored","path":"{{dir}}/repo/.claude/worktrees/restored","message":"Started restored in {{dir}}/repo/.claude/worktrees/restored.","version":1}
      {"id":"my38vpip205cr","operation":"my38vpele9gyd","at":1798218524401,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/restored","metadata":"restored","branch":"restored","head":"112156beda4c055bac0855f862d3ec95918606ef","pins":["112156beda4c055bac0855f862d3ec95918606ef"],"files":[],"bytes":0,"missing":[],"copies":[".env"],"inProgress":false,"branchDeleted":true,"branchSettings":{"coppicebase":"main"},"version":1}
      {"id":"my38vpulll2b2","operation":"my38vpts1chud","at":1798218524829,"kind":"restoring","of":"my38vpip205cr","branch":"restored","message":"Restoring restored.","version":1}
      {"id":"my38vpvk2fv2b","operation":"my38vpts1chud","at":1798218524864,"kind":"restoring","of":"my38vpip205cr","branch":"restored","path":"{{dir}}/repo/.claude/worktrees/restored","message":"Restoring into {{dir}}/repo/.claude/worktrees/restored.","version":1}
      {"id":"my38vpxz6vmhe","operation":"my38vpts1chud","at":1798218524951,"kind":"restore","of":"my38vpip205cr","branch":"restored","path":"{{dir}}/repo/.claude/worktrees/restored","message":"Restored restored (my38vpip205cr).","version":1}
      {"id":"my38vq916fizr","operation":"my38vq645tpwe","at":1798218525349,"kind":"trim","path":"{{dir}}/repo/.claude/worktrees/restored","branch":"restored","message":"Deleted node_modules from {{dir}}/repo/.claude/worktrees/restored.","version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/saved/my38vmcx01kn6/: "700"
  repo/.git/coppice/saved/my38vmcx01kn6/entry.json:
    mode: "600"
    text: |
      {"id":"my38vmcx01kn6","operation":"my38vm9oqzu5i","at":1798218520305,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/discarded","metadata":"discarded","branch":"discarded","head":"55b83dd0e9ff412a088ea9022b9c0be5cb9079b7","pins":["55b83dd0e9ff412a088ea9022b9c0be5cb9079b7","c255788658050e22db8b8b437a1fb2c97d188c77"],"files":["shared.txt","link","notes","local.db"],"bytes":1131,"missing":["doomed.txt"],"copies":[".env"],"inProgress":true,"branchDeleted":true,"branchSettings":{"coppicebase":"main"},"version":1}
  repo/.git/coppice/saved/my38vmcx01kn6/files/: "700"
  repo/.git/coppice/saved/my38vmcx01kn6/files/link:
    link: shared.txt
  repo/.git/coppice/saved/my38vmcx01kn6/files/local.db:
    mode: "600"
    base64: AP/+CoA=
  repo/.git/coppice/saved/my38vmcx01kn6/files/notes/run me é.sh:
    mode: "755"
    text: "#!/bin/sh\r\n"
  repo/.git/coppice/saved/my38vmcx01kn6/files/shared.txt: |
    edited after staging
  repo/.git/coppice/saved/my38vmcx01kn6/metadata/HEAD: |
    ref: refs/heads/discarded
  repo/.git/coppice/saved/my38vmcx01kn6/metadata/commondir: |
    ../..
  repo/.git/coppice/saved/my38vmcx01kn6/metadata/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[".env"],"port":24710,"needsSetup":false}
  repo/.git/coppice/saved/my38vmcx01kn6/metadata/gitdir: |
    {{dir}}/repo/.claude/worktrees/discarded/.git
  repo/.git/coppice/saved/my38vmcx01kn6/metadata/index:
    index: |
      100644 4d8364616a0180571059ba940dddbab8665f8173 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 39818a9a39046dcf81795fd2740dc2e115a82675 0	discarded.txt
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 0ad2d11a895246a55e90a6b2c8ba696c285e22b9 0	landed.txt
      100644 19d9cc8584ac2c7dcf57d2680375e80f099dc481 0	shared.txt
      100644 91367827c34ae81ffa4c9e2f646737fe964c0e9a 0	squashed.txt
  repo/.git/coppice/saved/my38vmcx01kn6/metadata/logs/HEAD: |
    0000000000000000000000000000000000000000 dc1244e40de2f7c87309be3fb43a246630b89bab Test <test@example.invalid> 1798218519 +0000
    dc1244e40de2f7c87309be3fb43a246630b89bab 55b83dd0e9ff412a088ea9022b9c0be5cb9079b7 Test <test@example.invalid> 1798218520 +0000	commit: Write discarded.txt
  repo/.git/coppice/saved/my38vmxzkvjj6/: "700"
  repo/.git/coppice/saved/my38vmxzkvjj6/entry.json:
    mode: "600"
    text: |
      {"id":"my38vmxzkvjj6","operation":"my38vmuxc0z5v","at":1798218521063,"kind":"reset","path":"{{dir}}/repo/.claude/worktrees/reset","metadata":"reset","branch":"reset","head":"51b7449746e8c33784c712275751e884e6ece124","resetTo":"dc1244e40de2f7c87309be3fb43a246630b89bab","pins":["51b7449746e8c33784c712275751e884e6ece124","a6381a960b7434ebe16395a3076ead719487c21b"],"inProgress":true,"files":["shared.txt","link","notes"],"missing":["doomed.txt"],"bytes":640,"version":1}
  repo/.git/coppice/saved/my38vmxzkvjj6/files/: "700"
  repo/.git/coppice/saved/my38vmxzkvjj6/files/link:
    link: shared.txt
  repo/.git/coppice/saved/my38vmxzkvjj6/files/notes/run me é.sh:
    mode: "755"
    text: "#!/bin/sh\r\n"
  repo/.git/coppice/saved/my38vmxzkvjj6/files/shared.txt: |
    edited after staging
  repo/.git/coppice/saved/my38vmxzkvjj6/metadata/: "700"
  repo/.git/coppice/saved/my38vmxzkvjj6/metadata/index:
    index: |
      100644 4d8364616a0180571059ba940dddbab8665f8173 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 0ad2d11a895246a55e90a6b2c8ba696c285e22b9 0	landed.txt
      100644 93b64e757ce653a5a8c7d40e7139448e685456eb 0	reset.txt
      100644 19d9cc8584ac2c7dcf57d2680375e80f099dc481 0	shared.txt
      100644 91367827c34ae81ffa4c9e2f646737fe964c0e9a 0	squashed.txt
  repo/.git/coppice/saved/my38vnjnmrnjn/: "700"
  repo/.git/coppice/saved/my38vnjnmrnjn/entry.json:
    mode: "600"
    text: |
      {"id":"my38vnjnmrnjn","operation":"my38vngjdi0d9","at":1798218521843,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/paused","metadata":"paused","branch":"paused","head":"1f85f96514ca229e920932997eb96ad224009d18","pins":["79b80642dab56ef8ba2bc0891fedc6fdbf17bf50","1f85f96514ca229e920932997eb96ad224009d18"],"files":["shared.txt"],"bytes":1922,"missing":[],"copies":[".env"],"inProgress":true,"branchDeleted":true,"branchSettings":{"coppicebase":"main"},"version":1}
  repo/.git/coppice/saved/my38vnjnmrnjn/files/: "700"
  repo/.git/coppice/saved/my38vnjnmrnjn/files/shared.txt: |
    <<<<<<< HEAD
    ours
    =======
    theirs
    >>>>>>> HEAD@{2}
  repo/.git/coppice/saved/my38vnjnmrnjn/metadata/AUTO_MERGE: |
    c5693d9deac47ff29fe8420a8dfa063db33df25b
  repo/.git/coppice/saved/my38vnjnmrnjn/metadata/HEAD: |
    ref: refs/heads/paused
  repo/.git/coppice/saved/my38vnjnmrnjn/metadata/MERGE_HEAD: |
    79b80642dab56ef8ba2bc0891fedc6fdbf17bf50
  repo/.git/coppice/saved/my38vnjnmrnjn/metadata/MERGE_MODE: ""
  repo/.git/coppice/saved/my38vnjnmrnjn/metadata/MERGE_MSG: |
    Merge commit 'HEAD@{2}' into paused

    # Conflicts:
    #	shared.txt
  repo/.git/coppice/saved/my38vnjnmrnjn/metadata/ORIG_HEAD: |
    1f85f96514ca229e920932997eb96ad224009d18
  repo/.git/coppice/saved/my38vnjnmrnjn/metadata/commondir: |
    ../..
  repo/.git/coppice/saved/my38vnjnmrnjn/metadata/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[".env"],"port":24300,"needsSetup":false}
  repo/.git/coppice/saved/my38vnjnmrnjn/metadata/gitdir: |
    {{dir}}/repo/.claude/worktrees/paused/.git
  repo/.git/coppice/saved/my38vnjnmrnjn/metadata/index:
    index: |
      100644 4d8364616a0180571059ba940dddbab8665f8173 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 0ad2d11a895246a55e90a6b2c8ba696c285e22b9 0	landed.txt
      100644 582c637d00803ba2264a101a02b99d5b9107fb99 0	paused.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 1	shared.txt
      100644 b19a1e93bec1317dc6097229e12afaffbfa74dc2 2	shared.txt
      100644 950b81b7eee953d050aa05a641f8e056c85dd1bd 3	shared.txt
      100644 91367827c34ae81ffa4c9e2f646737fe964c0e9a 0	squashed.txt
  repo/.git/coppice/saved/my38vnjnmrnjn/metadata/logs/HEAD: |
    0000000000000000000000000000000000000000 dc1244e40de2f7c87309be3fb43a246630b89bab Test <test@example.invalid> 1798218521 +0000
    dc1244e40de2f7c87309be3fb43a246630b89bab e439c7b929514dadc97030af3ed472394ad15d12 Test <test@example.invalid> 1798218521 +0000	commit: Write paused.txt
    e439c7b929514dadc97030af3ed472394ad15d12 79b80642dab56ef8ba2bc0891fedc6fdbf17bf50 Test <test@example.invalid> 1798218521 +0000	commit: Write shared.txt
    79b80642dab56ef8ba2bc0891fedc6fdbf17bf50 e439c7b929514dadc97030af3ed472394ad15d12 Test <test@example.invalid> 1798218521 +0000	reset: moving to HEAD^
    e439c7b929514dadc97030af3ed472394ad15d12 1f85f96514ca229e920932997eb96ad224009d18 Test <test@example.invalid> 1798218521 +0000	commit: Write shared.txt
  repo/.git/coppice/saved/my38vo3rbm5uq/: "700"
  repo/.git/coppice/saved/my38vo3rbm5uq/entry.json:
    mode: "600"
    text: |
      {"id":"my38vo3rbm5uq","operation":"my38vo2874tw1","at":1798218522567,"kind":"prune","path":"{{dir}}/repo/.claude/worktrees/pruned","metadata":"pruned","branch":"pruned","head":"76ecfc68ec85bc56e4641353b08014ea32e63b71","pins":["51197f828d37556b228d61c4305a7b6f93c0be91"],"files":[],"bytes":1152,"inProgress":true,"branchDeleted":false,"version":1}
  repo/.git/coppice/saved/my38vo3rbm5uq/metadata/HEAD: |
    ref: refs/heads/pruned
  repo/.git/coppice/saved/my38vo3rbm5uq/metadata/commondir: |
    ../..
  repo/.git/coppice/saved/my38vo3rbm5uq/metadata/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[".env"],"port":28800,"needsSetup":false}
  repo/.git/coppice/saved/my38vo3rbm5uq/metadata/gitdir: |
    {{dir}}/repo/.claude/worktrees/pruned/.git
  repo/.git/coppice/saved/my38vo3rbm5uq/metadata/index:
    index: |
      100644 4d8364616a0180571059ba940dddbab8665f8173 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 0ad2d11a895246a55e90a6b2c8ba696c285e22b9 0	landed.txt
      100644 15c059717c48c7c308dcbdf35a469084d72ec061 0	pruned.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 91367827c34ae81ffa4c9e2f646737fe964c0e9a 0	squashed.txt
      100644 df302c847e572a0283bcbb53b949bd75503be262 0	staged.txt
  repo/.git/coppice/saved/my38vo3rbm5uq/metadata/logs/HEAD: |
    0000000000000000000000000000000000000000 dc1244e40de2f7c87309be3fb43a246630b89bab Test <test@example.invalid> 1798218522 +0000
    dc1244e40de2f7c87309be3fb43a246630b89bab 76ecfc68ec85bc56e4641353b08014ea32e63b71 Test <test@example.invalid> 1798218522 +0000	commit: Write pruned.txt
  repo/.git/coppice/saved/my38vp1qsm585/: "700"
  repo/.git/coppice/saved/my38vp1qsm585/entry.json:
    mode: "600"
    text: |
      {"id":"my38vp1qsm585","operation":"my38vozvf554p","at":1798218523790,"kind":"set-aside","path":"{{dir}}/repo/.claude/worktrees","pins":[],"files":["restored"],"bytes":11,"routine":false,"version":1}
  repo/.git/coppice/saved/my38vp1qsm585/files/: "700"
  repo/.git/coppice/saved/my38vp1qsm585/files/restored/stray.txt: |
    in the way
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 4d8364616a0180571059ba940dddbab8665f8173 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 0ad2d11a895246a55e90a6b2c8ba696c285e22b9 0	landed.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 91367827c34ae81ffa4c9e2f646737fe964c0e9a 0	squashed.txt
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 952ab1e86d43a79daffaee83bb6ffef41362f432 Test <test@example.invalid> 1798218514 +0000	commit (initial): Write .gitignore, shared.txt
    952ab1e86d43a79daffaee83bb6ffef41362f432 91365d3ce8e2c76d5f5475585a5f76d25d608492 Test <test@example.invalid> 1798218514 +0000	commit: Write doomed.txt, .coppice.toml
    91365d3ce8e2c76d5f5475585a5f76d25d608492 4a119c9299b8733e947c6c12691ee2657ebaeba6 Test <test@example.invalid> 1798218518 +0000	merge 4a119c9299b8733e947c6c12691ee2657ebaeba6: Fast-forward
    4a119c9299b8733e947c6c12691ee2657ebaeba6 dc1244e40de2f7c87309be3fb43a246630b89bab Test <test@example.invalid> 1798218519 +0000	commit: Squash
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 952ab1e86d43a79daffaee83bb6ffef41362f432 Test <test@example.invalid> 1798218514 +0000	commit (initial): Write .gitignore, shared.txt
    952ab1e86d43a79daffaee83bb6ffef41362f432 91365d3ce8e2c76d5f5475585a5f76d25d608492 Test <test@example.invalid> 1798218514 +0000	commit: Write doomed.txt, .coppice.toml
    91365d3ce8e2c76d5f5475585a5f76d25d608492 4a119c9299b8733e947c6c12691ee2657ebaeba6 Test <test@example.invalid> 1798218518 +0000	merge 4a119c9299b8733e947c6c12691ee2657ebaeba6: Fast-forward
    4a119c9299b8733e947c6c12691ee2657ebaeba6 dc1244e40de2f7c87309be3fb43a246630b89bab Test <test@example.invalid> 1798218519 +0000	commit: Squash
  repo/.git/logs/refs/heads/pruned: |
    0000000000000000000000000000000000000000 dc1244e40de2f7c87309be3fb43a246630b89bab Test <test@example.invalid> 1798218522 +0000	branch: Created by coppice
    dc1244e40de2f7c87309be3fb43a246630b89bab 76ecfc68ec85bc56e4641353b08014ea32e63b71 Test <test@example.invalid> 1798218522 +0000	commit: Write pruned.txt
  repo/.git/logs/refs/heads/reset: |
    0000000000000000000000000000000000000000 dc1244e40de2f7c87309be3fb43a246630b89bab Test <test@example.invalid> 1798218520 +0000	branch: Created by coppice
    dc1244e40de2f7c87309be3fb43a246630b89bab 51b7449746e8c33784c712275751e884e6ece124 Test <test@example.invalid> 1798218520 +0000	commit: Write reset.txt
    51b7449746e8c33784c712275751e884e6ece124 dc1244e40de2f7c87309be3fb43a246630b89bab Test <test@example.invalid> 1798218521 +0000	branch: Reset to dc1244e40de2f7c87309be3fb43a246630b89bab
  repo/.git/logs/refs/heads/restored: |
    0000000000000000000000000000000000000000 112156beda4c055bac0855f862d3ec95918606ef Test <test@example.invalid> 1798218524 +0000	coppice: restored
  repo/.git/logs/refs/remotes/origin/HEAD: |
    0000000000000000000000000000000000000000 91365d3ce8e2c76d5f5475585a5f76d25d608492 Test <test@example.invalid> 1798218514 +0000
  repo/.git/logs/refs/remotes/origin/main: |
    0000000000000000000000000000000000000000 91365d3ce8e2c76d5f5475585a5f76d25d608492 Test <test@example.invalid> 1798218514 +0000	update by push
    91365d3ce8e2c76d5f5475585a5f76d25d608492 4a119c9299b8733e947c6c12691ee2657ebaeba6 Test <test@example.invalid> 1798218518 +0000	update by push
    4a119c9299b8733e947c6c12691ee2657ebaeba6 dc1244e40de2f7c87309be3fb43a246630b89bab Test <test@example.invalid> 1798218519 +0000	update by push
  repo/.git/objects:
    objects:
      tree 066058adcefa3dbc28e52036285b4308da273513: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob 0ad2d11a895246a55e90a6b2c8ba696c285e22b9	landed.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 91367827c34ae81ffa4c9e2f646737fe964c0e9a	squashed.txt
      blob 0ad2d11a895246a55e90a6b2c8ba696c285e22b9: |
        work on landed
      commit 0d903e621e110c0334b5336c2b9c09e43d822426: |
        tree 6ffd627f6a0c7f5cbd7c7e22aed7930a25ccc4f4
        parent dc1244e40de2f7c87309be3fb43a246630b89bab
        author Test <test@example.invalid> 1798218522 +0000
        committer Test <test@example.invalid> 1798218522 +0000

        Write pushed.txt
      commit 112156beda4c055bac0855f862d3ec95918606ef: |
        tree c32822c169e7003530cf0a6428f2db13bf89870d
        parent dc1244e40de2f7c87309be3fb43a246630b89bab
        author Test <test@example.invalid> 1798218523 +0000
        committer Test <test@example.invalid> 1798218523 +0000

        Write restored.txt
      blob 15c059717c48c7c308dcbdf35a469084d72ec061: |
        work on pruned
      blob 19d9cc8584ac2c7dcf57d2680375e80f099dc481: |
        staged
      commit 1f85f96514ca229e920932997eb96ad224009d18: |
        tree 95a4f2995b472fb6a1c156571983e4320bdb87fb
        parent e439c7b929514dadc97030af3ed472394ad15d12
        author Test <test@example.invalid> 1798218521 +0000
        committer Test <test@example.invalid> 1798218521 +0000

        Write shared.txt
      blob 315685a81532ad58983e23ad4c1be46fa94b4cef: |
        work on evicted
      blob 39818a9a39046dcf81795fd2740dc2e115a82675: |
        work on discarded
      tree 3990164deacf41b45572e0efef8d9f70b64eba40: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob 0ad2d11a895246a55e90a6b2c8ba696c285e22b9	landed.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      blob 44c38f15c448bffa281e2da1bb4743da48166f08: |
        <<<<<<< HEAD
        ours
        =======
        theirs
        >>>>>>> HEAD@{2}
      commit 4a119c9299b8733e947c6c12691ee2657ebaeba6: |
        tree 3990164deacf41b45572e0efef8d9f70b64eba40
        parent 91365d3ce8e2c76d5f5475585a5f76d25d608492
        author Test <test@example.invalid> 1798218518 +0000
        committer Test <test@example.invalid> 1798218518 +0000

        Write landed.txt
      blob 4d8364616a0180571059ba940dddbab8665f8173: |
        include = [".env"]
      commit 51197f828d37556b228d61c4305a7b6f93c0be91: |
        tree d9fef43d4a17f0f291338bcad393d24332ecdf18
        author coppice <> 1798218522 +0000
        committer coppice <> 1798218522 +0000

        Staged content, held for coppice restore
      commit 51b7449746e8c33784c712275751e884e6ece124: |
        tree 9fb1284beedde9c0b15e242670d160bc44cfc326
        parent dc1244e40de2f7c87309be3fb43a246630b89bab
        author Test <test@example.invalid> 1798218520 +0000
        committer Test <test@example.invalid> 1798218520 +0000

        Write reset.txt
      commit 55b83dd0e9ff412a088ea9022b9c0be5cb9079b7: |
        tree 7ba5418ceb1e395c3af659f43cea39142e664a97
        parent dc1244e40de2f7c87309be3fb43a246630b89bab
        author Test <test@example.invalid> 1798218520 +0000
        committer Test <test@example.invalid> 1798218520 +0000

        Write discarded.txt
      blob 582c637d00803ba2264a101a02b99d5b9107fb99: |
        work on paused
      commit 5d21a10ed0b1520b8df12c68aa6d1af3289d0a2c: |
        tree 3990164deacf41b45572e0efef8d9f70b64eba40
        parent 91365d3ce8e2c76d5f5475585a5f76d25d608492
        author Test <test@example.invalid> 1798218517 +0000
        committer Test <test@example.invalid> 1798218517 +0000

        Write landed.txt
      tree 648e990a9f9fbed8f70a02684135aadf03453209: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob 0ad2d11a895246a55e90a6b2c8ba696c285e22b9	landed.txt
        100644 blob 15c059717c48c7c308dcbdf35a469084d72ec061	pruned.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 91367827c34ae81ffa4c9e2f646737fe964c0e9a	squashed.txt
      commit 6b2985bb43faf137358bd5a65b2e1c976dcc663e: |
        tree 066058adcefa3dbc28e52036285b4308da273513
        parent 4a119c9299b8733e947c6c12691ee2657ebaeba6
        author Test <test@example.invalid> 1798218518 +0000
        committer Test <test@example.invalid> 1798218518 +0000

        Write squashed.txt
      tree 6b6cb98675c1bb1a33cf79acf4bbb3bcaee33b02: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob 0ad2d11a895246a55e90a6b2c8ba696c285e22b9	landed.txt
        100644 blob 582c637d00803ba2264a101a02b99d5b9107fb99	paused.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 91367827c34ae81ffa4c9e2f646737fe964c0e9a	squashed.txt
      tree 6ffd627f6a0c7f5cbd7c7e22aed7930a25ccc4f4: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob 0ad2d11a895246a55e90a6b2c8ba696c285e22b9	landed.txt
        100644 blob b8a59a62530978a23ee7620e4856f5602474a8c7	pushed.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 91367827c34ae81ffa4c9e2f646737fe964c0e9a	squashed.txt
      commit 76ecfc68ec85bc56e4641353b08014ea32e63b71: |
        tree 648e990a9f9fbed8f70a02684135aadf03453209
        parent dc1244e40de2f7c87309be3fb43a246630b89bab
        author Test <test@example.invalid> 1798218522 +0000
        committer Test <test@example.invalid> 1798218522 +0000

        Write pruned.txt
      commit 79b80642dab56ef8ba2bc0891fedc6fdbf17bf50: |
        tree c43fba84bf0f8b50298980f507db57fc8b076538
        parent e439c7b929514dadc97030af3ed472394ad15d12
        author Test <test@example.invalid> 1798218521 +0000
        committer Test <test@example.invalid> 1798218521 +0000

        Write shared.txt
      tree 7ba5418ceb1e395c3af659f43cea39142e664a97: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 39818a9a39046dcf81795fd2740dc2e115a82675	discarded.txt
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob 0ad2d11a895246a55e90a6b2c8ba696c285e22b9	landed.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 91367827c34ae81ffa4c9e2f646737fe964c0e9a	squashed.txt
      commit 91365d3ce8e2c76d5f5475585a5f76d25d608492: |
        tree c49e258e2c205b9cdf5ab2d31894ac3918f15888
        parent 952ab1e86d43a79daffaee83bb6ffef41362f432
        author Test <test@example.invalid> 1798218514 +0000
        committer Test <test@example.invalid> 1798218514 +0000

        Write doomed.txt, .coppice.toml
      blob 91367827c34ae81ffa4c9e2f646737fe964c0e9a: |
        work on squashed
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      blob 93b64e757ce653a5a8c7d40e7139448e685456eb: |
        work on reset
      blob 950b81b7eee953d050aa05a641f8e056c85dd1bd: |
        theirs
      commit 952ab1e86d43a79daffaee83bb6ffef41362f432: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218514 +0000
        committer Test <test@example.invalid> 1798218514 +0000

        Write .gitignore, shared.txt
      tree 95a4f2995b472fb6a1c156571983e4320bdb87fb: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob 0ad2d11a895246a55e90a6b2c8ba696c285e22b9	landed.txt
        100644 blob 582c637d00803ba2264a101a02b99d5b9107fb99	paused.txt
        100644 blob b19a1e93bec1317dc6097229e12afaffbfa74dc2	shared.txt
        100644 blob 91367827c34ae81ffa4c9e2f646737fe964c0e9a	squashed.txt
      tree 9fb1284beedde9c0b15e242670d160bc44cfc326: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob 0ad2d11a895246a55e90a6b2c8ba696c285e22b9	landed.txt
        100644 blob 93b64e757ce653a5a8c7d40e7139448e685456eb	reset.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 91367827c34ae81ffa4c9e2f646737fe964c0e9a	squashed.txt
      commit a6381a960b7434ebe16395a3076ead719487c21b: |
        tree b8335ac57e53e20a864520314855eacdf57064e5
        author coppice <> 1798218521 +0000
        committer coppice <> 1798218521 +0000

        Staged content, held for coppice restore
      blob b19a1e93bec1317dc6097229e12afaffbfa74dc2: |
        ours
      tree b8335ac57e53e20a864520314855eacdf57064e5: |
        100644 blob 19d9cc8584ac2c7dcf57d2680375e80f099dc481	19d9cc8584ac2c7dcf57d2680375e80f099dc481
      blob b8a59a62530978a23ee7620e4856f5602474a8c7: |
        work on pushed
      tree b918d22869d2e1564e40c17a671b620159828696: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob d06f8797251f631c2aa49174ef0c3e40a426588a	dropped.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      blob bd43ee257c3927e4822337584186b2c17e535375: |
        doomed
      commit c255788658050e22db8b8b437a1fb2c97d188c77: |
        tree b8335ac57e53e20a864520314855eacdf57064e5
        author coppice <> 1798218520 +0000
        committer coppice <> 1798218520 +0000

        Staged content, held for coppice restore
      tree c32822c169e7003530cf0a6428f2db13bf89870d: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob 0ad2d11a895246a55e90a6b2c8ba696c285e22b9	landed.txt
        100644 blob fe256464f16440f87e48f85a61b31b2b0f630a55	restored.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        100644 blob 91367827c34ae81ffa4c9e2f646737fe964c0e9a	squashed.txt
      tree c43fba84bf0f8b50298980f507db57fc8b076538: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob 0ad2d11a895246a55e90a6b2c8ba696c285e22b9	landed.txt
        100644 blob 582c637d00803ba2264a101a02b99d5b9107fb99	paused.txt
        100644 blob 950b81b7eee953d050aa05a641f8e056c85dd1bd	shared.txt
        100644 blob 91367827c34ae81ffa4c9e2f646737fe964c0e9a	squashed.txt
      tree c49e258e2c205b9cdf5ab2d31894ac3918f15888: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree c5693d9deac47ff29fe8420a8dfa063db33df25b: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob 0ad2d11a895246a55e90a6b2c8ba696c285e22b9	landed.txt
        100644 blob 582c637d00803ba2264a101a02b99d5b9107fb99	paused.txt
        100644 blob 44c38f15c448bffa281e2da1bb4743da48166f08	shared.txt
        100644 blob 91367827c34ae81ffa4c9e2f646737fe964c0e9a	squashed.txt
      commit c97ce0bf68fddbc303342a739164adf45ff61f80: |
        tree b918d22869d2e1564e40c17a671b620159828696
        parent 91365d3ce8e2c76d5f5475585a5f76d25d608492
        author Test <test@example.invalid> 1798218515 +0000
        committer Test <test@example.invalid> 1798218515 +0000

        Write dropped.txt
      blob d06f8797251f631c2aa49174ef0c3e40a426588a: |
        work on dropped
      tree d1261b16cacbffd862ec3e4c8109905273403552: |
        100644 blob 4d8364616a0180571059ba940dddbab8665f8173	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob 315685a81532ad58983e23ad4c1be46fa94b4cef	evicted.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree d9fef43d4a17f0f291338bcad393d24332ecdf18: |
        100644 blob df302c847e572a0283bcbb53b949bd75503be262	df302c847e572a0283bcbb53b949bd75503be262
      commit da080ec35e2b319f30d2e305eb2c90bccf6fc5dc: |
        tree d1261b16cacbffd862ec3e4c8109905273403552
        parent 91365d3ce8e2c76d5f5475585a5f76d25d608492
        author Test <test@example.invalid> 1798218514 +0000
        committer Test <test@example.invalid> 1798218514 +0000

        Write evicted.txt
      commit dc1244e40de2f7c87309be3fb43a246630b89bab: |
        tree 066058adcefa3dbc28e52036285b4308da273513
        parent 4a119c9299b8733e947c6c12691ee2657ebaeba6
        author Test <test@example.invalid> 1798218519 +0000
        committer Test <test@example.invalid> 1798218519 +0000

        Squash
      blob df302c847e572a0283bcbb53b949bd75503be262: |
        only in the index
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      commit e439c7b929514dadc97030af3ed472394ad15d12: |
        tree 6b6cb98675c1bb1a33cf79acf4bbb3bcaee33b02
        parent dc1244e40de2f7c87309be3fb43a246630b89bab
        author Test <test@example.invalid> 1798218521 +0000
        committer Test <test@example.invalid> 1798218521 +0000

        Write paused.txt
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
      blob fe256464f16440f87e48f85a61b31b2b0f630a55: |
        work on restored
  repo/.git/refs/coppice/pins/mwi39fwppqcx7/0: |
    da080ec35e2b319f30d2e305eb2c90bccf6fc5dc
  repo/.git/refs/coppice/pins/my38vkpkq2yps/0: |
    5d21a10ed0b1520b8df12c68aa6d1af3289d0a2c
  repo/.git/refs/coppice/pins/my38vltrhkxex/0: |
    6b2985bb43faf137358bd5a65b2e1c976dcc663e
  repo/.git/refs/coppice/pins/my38vmcx01kn6/0: |
    55b83dd0e9ff412a088ea9022b9c0be5cb9079b7
  repo/.git/refs/coppice/pins/my38vmcx01kn6/1: |
    c255788658050e22db8b8b437a1fb2c97d188c77
  repo/.git/refs/coppice/pins/my38vmxzkvjj6/0: |
    51b7449746e8c33784c712275751e884e6ece124
  repo/.git/refs/coppice/pins/my38vmxzkvjj6/1: |
    a6381a960b7434ebe16395a3076ead719487c21b
  repo/.git/refs/coppice/pins/my38vnjnmrnjn/0: |
    79b80642dab56ef8ba2bc0891fedc6fdbf17bf50
  repo/.git/refs/coppice/pins/my38vnjnmrnjn/1: |
    1f85f96514ca229e920932997eb96ad224009d18
  repo/.git/refs/coppice/pins/my38vo3rbm5uq/0: |
    51197f828d37556b228d61c4305a7b6f93c0be91
  repo/.git/refs/coppice/pins/my38vopj7nrd0/0: |
    0d903e621e110c0334b5336c2b9c09e43d822426
  repo/.git/refs/coppice/pins/my38voqqtkce7/0: |
    0d903e621e110c0334b5336c2b9c09e43d822426
  repo/.git/refs/coppice/pins/my38vpip205cr/0: |
    112156beda4c055bac0855f862d3ec95918606ef
  repo/.git/refs/heads/main: |
    dc1244e40de2f7c87309be3fb43a246630b89bab
  repo/.git/refs/heads/pruned: |
    76ecfc68ec85bc56e4641353b08014ea32e63b71
  repo/.git/refs/heads/reset: |
    dc1244e40de2f7c87309be3fb43a246630b89bab
  repo/.git/refs/heads/restored: |
    112156beda4c055bac0855f862d3ec95918606ef
  repo/.git/refs/remotes/origin/HEAD: |
    ref: refs/remotes/origin/main
  repo/.git/refs/remotes/origin/main: |
    dc1244e40de2f7c87309be3fb43a246630b89bab
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/reset/HEAD: |
    ref: refs/heads/reset
  repo/.git/worktrees/reset/commondir: |
    ../..
  repo/.git/worktrees/reset/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[".env"],"port":24030,"needsSetup":false,"kept":false}
  repo/.git/worktrees/reset/gitdir: |
    {{dir}}/repo/.claude/worktrees/reset/.git
  repo/.git/worktrees/reset/index:
    index: |
      100644 4d8364616a0180571059ba940dddbab8665f8173 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 0ad2d11a895246a55e90a6b2c8ba696c285e22b9 0	landed.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 91367827c34ae81ffa4c9e2f646737fe964c0e9a 0	squashed.txt
  repo/.git/worktrees/reset/logs/HEAD: |
    0000000000000000000000000000000000000000 dc1244e40de2f7c87309be3fb43a246630b89bab Test <test@example.invalid> 1798218520 +0000
    dc1244e40de2f7c87309be3fb43a246630b89bab 51b7449746e8c33784c712275751e884e6ece124 Test <test@example.invalid> 1798218520 +0000	commit: Write reset.txt
    51b7449746e8c33784c712275751e884e6ece124 dc1244e40de2f7c87309be3fb43a246630b89bab Test <test@example.invalid> 1798218521 +0000	branch: Reset to dc1244e40de2f7c87309be3fb43a246630b89bab
    dc1244e40de2f7c87309be3fb43a246630b89bab dc1244e40de2f7c87309be3fb43a246630b89bab Test <test@example.invalid> 1798218521 +0000	checkout: moving from reset to reset
  repo/.git/worktrees/restored/HEAD: |
    ref: refs/heads/restored
  repo/.git/worktrees/restored/commondir: |
    ../..
  repo/.git/worktrees/restored/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"needsSetup":true}
  repo/.git/worktrees/restored/gitdir: |
    {{dir}}/repo/.claude/worktrees/restored/.git
  repo/.git/worktrees/restored/index:
    index: |
      100644 4d8364616a0180571059ba940dddbab8665f8173 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 0ad2d11a895246a55e90a6b2c8ba696c285e22b9 0	landed.txt
      100644 fe256464f16440f87e48f85a61b31b2b0f630a55 0	restored.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 91367827c34ae81ffa4c9e2f646737fe964c0e9a 0	squashed.txt
  repo/.git/worktrees/restored/logs/HEAD: |
    0000000000000000000000000000000000000000 112156beda4c055bac0855f862d3ec95918606ef Test <test@example.invalid> 1798218524 +0000
  repo/.gitignore: |
    node_modules/
    .env
    *.db
  repo/doomed.txt: |
    doomed
  repo/landed.txt: |
    work on landed
  repo/shared.txt: |
    base
  repo/squashed.txt: |
    work on squashed

# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:09:09.612Z
reported:
  list:
    schema: 1
    root: "{{dir}}/repo"
    worktrees:
      - path: "{{dir}}/repo"
        branch: main
        name: main
        main: true
        current: true
        head: 6736a35e62ea6562348508307b8d5a997327d304
        base: main
        ahead: 0
        behind: 0
        diff: null
        changed: 0
        untracked: 0
        paused: null
        lastActivity: 1798218545545
        owner: null
        port: null
        landed: false
        landing: all its commits are on main
        sweep:
          action: skip
          reason: main-checkout
          detail: the main checkout
          deletesBranch: false
        subject: Write .coppice.toml
        conflictsWith: []
        conflicts: []
        conflictsUnknown: null
        users: []
        bytes: null
      - path: "{{dir}}/repo/trees/backport"
        branch: backport
        name: backport
        main: false
        current: false
        head: 79ca517cb5aae190f9bef40d77c103ca1ded2e47
        base: release/1
        ahead: 1
        behind: 0
        diff:
          files: 1
          added: 1
          deleted: 0
        changed: 0
        untracked: 0
        paused: null
        lastActivity: 1798218546905
        owner: coppice
        port: 24180
        landed: false
        landing: not landed on release/1
        sweep:
          action: preserve
          reason: recent
          detail: active 1s ago
          hint: coppice remove backport
          deletesBranch: false
        subject: Write backport.txt
        conflictsWith: []
        conflicts: []
        conflictsUnknown: null
        users: []
        bytes: null
      - path: "{{dir}}/repo/trees/half-made"
        branch: half-made
        name: half-made
        main: false
        current: false
        head: 6736a35e62ea6562348508307b8d5a997327d304
        base: main
        ahead: 0
        behind: 0
        diff: null
        changed: 0
        untracked: 0
        paused: null
        lastActivity: 1798218548205
        owner: coppice
        port: null
        landed: false
        landing: all its commits are on main
        sweep:
          action: preserve
          reason: recent
          detail: active 0s ago
          hint: coppice remove half-made
          deletesBranch: false
        subject: Write .coppice.toml
        conflictsWith: []
        conflicts: []
        conflictsUnknown: null
        users: []
        bytes: null
      - path: "{{dir}}/repo/trees/kept"
        branch: kept
        name: kept
        main: false
        current: false
        head: bea0f02baad85af27e6147f8ababde2098ae84d6
        base: main
        ahead: 1
        behind: 0
        diff:
          files: 1
          added: 1
          deleted: 0
        changed: 0
        untracked: 0
        paused: null
        lastActivity: 1798218546005
        owner: coppice
        port: 27820
        landed: false
        landing: not landed on main
        sweep:
          action: preserve
          reason: kept
          detail: kept by finish --keep until it lands
          hint: coppice finish kept
          deletesBranch: false
        subject: Write kept.txt
        conflictsWith: []
        conflicts: []
        conflictsUnknown: null
        users: []
        bytes: null
      - path: "{{dir}}/repo/trees/later"
        branch: later
        name: later
        main: false
        current: false
        head: 6736a35e62ea6562348508307b8d5a997327d304
        base: main
        ahead: 0
        behind: 0
        diff: null
        changed: 0
        untracked: 0
        paused: null
        lastActivity: 1798218547282
        owner: coppice
        port: null
        landed: false
        landing: all its commits are on main
        sweep:
          action: preserve
          reason: recent
          detail: active 1s ago
          hint: coppice remove later
          deletesBranch: false
        subject: Write .coppice.toml
        conflictsWith: []
        conflicts: []
        conflictsUnknown: null
        users: []
        bytes: null
      - path: "{{dir}}/repo/trees/plain"
        branch: plain
        name: plain
        main: false
        current: false
        head: 50faea2f0f4cede935115d6317f89119d04e381d
        base: main
        ahead: 1
        behind: 0
        diff:
          files: 1
          added: 1
          deleted: 0
        changed: 0
        untracked: 0
        paused: null
        lastActivity: 1798218546433
        owner: coppice
        port: 20860
        landed: false
        landing: not landed on main
        sweep:
          action: preserve
          reason: recent
          detail: active 2s ago
          hint: coppice remove plain
          deletesBranch: false
        subject: Write plain.txt
        conflictsWith: []
        conflicts: []
        conflictsUnknown: null
        users: []
        bytes: null
      - path: "{{dir}}/repo/trees/pr-5"
        branch: pr-5
        name: pr-5
        main: false
        current: false
        head: 39a0e60aa0308e199da794a91af0e052d6fed6a6
        base: main
        ahead: 1
        behind: 0
        diff:
          files: 1
          added: 1
          deleted: 0
        changed: 0
        untracked: 0
        paused: null
        lastActivity: 1798218547752
        owner: coppice
        port: null
        landed: false
        landing: not landed on main
        sweep:
          action: preserve
          reason: recent
          detail: active 1s ago
          hint: coppice remove pr-5
          deletesBranch: false
        subject: From a fork
        conflictsWith: []
        conflicts: []
        conflictsUnknown: null
        users: []
        bytes: null
files:
  bin/edit:
    mode: "755"
    text: |
      #!/bin/sh
      step "edit-$(basename "$1")"
  bin/step:
    mode: "755"
    text: |
      #!/bin/sh
      echo "$1" >>"$T/steps"
      while [ -e "$T/hold/$1" ]; do sleep 0.1; done
      [ -d "$T" ]
  home/.config/coppice/config.toml: |
    branch_prefix = "overridden/"
    editor = "edit"
    saved_limit = "3MiB"

    [run]
    agent_command = 'cat >"$T/prompt"; echo done >done.txt'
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
  home/.local/state/coppice/repositories/2c7a79e98a69a2b7.json:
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
      tree 09ccade04f141ba0d079860dda7861bef7539dd7: |
        100644 blob 3364a5992da0832525daa86699bf440116408928	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob e14fe1c38abf051a6213f5aab1faed3bea5a9a43	plain.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree 25646f4d8980065f5d324e3c2f38101cd897c768: |
        100644 blob 3364a5992da0832525daa86699bf440116408928	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      blob 3364a5992da0832525daa86699bf440116408928: |
        version = 1
        dir = "trees"
        base = "main"
        branch_prefix = "bot/"
        include = [".env"]
        setup = "step setup-$COPPICE_BRANCH"
        teardown = "step teardown-$COPPICE_BRANCH"
        verify = "step verify"
        rebuildable = ["*.db"]
        protect = ["release/*"]

        [warm]
        enabled = true
        max_size = "1GiB"
        max_age = "3d"

        [run]
        max_parallel = 2
        max_retries = 0
        timeout = "10m"
        max_cost = 2.5
        rules = ["Keep it short."]
      commit 39a0e60aa0308e199da794a91af0e052d6fed6a6: |
        tree 09ccade04f141ba0d079860dda7861bef7539dd7
        parent 6736a35e62ea6562348508307b8d5a997327d304
        author Test <test@example.invalid> 1798218547 +0000
        committer Test <test@example.invalid> 1798218547 +0000

        From a fork
      commit 480fe42cbca1ae41d9733d3d9872a0104313d87a: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218545 +0000
        committer Test <test@example.invalid> 1798218545 +0000

        Write .gitignore, shared.txt
      commit 6736a35e62ea6562348508307b8d5a997327d304: |
        tree 25646f4d8980065f5d324e3c2f38101cd897c768
        parent 480fe42cbca1ae41d9733d3d9872a0104313d87a
        author Test <test@example.invalid> 1798218545 +0000
        committer Test <test@example.invalid> 1798218545 +0000

        Write .coppice.toml
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      blob e14fe1c38abf051a6213f5aab1faed3bea5a9a43: |
        work on plain
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  origin.git/refs/heads/main: |
    6736a35e62ea6562348508307b8d5a997327d304
  origin.git/refs/pull/5/head: |
    39a0e60aa0308e199da794a91af0e052d6fed6a6
  origin.git/refs/tags/: "755"
  repo/.coppice.toml: |
    version = 1
    dir = "trees"
    base = "main"
    branch_prefix = "bot/"
    include = [".env"]
    setup = "step setup-$COPPICE_BRANCH"
    teardown = "step teardown-$COPPICE_BRANCH"
    verify = "step verify"
    rebuildable = ["*.db"]
    protect = ["release/*"]

    [warm]
    enabled = true
    max_size = "1GiB"
    max_age = "3d"

    [run]
    max_parallel = 2
    max_retries = 0
    timeout = "10m"
    max_cost = 2.5
    rules = ["Keep it short."]
  repo/.env: |
    SECRET=1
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
    [branch "kept"]
    	coppicebase = main
    [branch "plain"]
    	coppicebase = main
    [branch "backport"]
    	coppicebase = release/1
    [branch "later"]
    	coppicebase = main
    [branch "pr-5"]
    	coppicebase = main
    	coppiceuntrusted = true
    [branch "half-made"]
    	coppicebase = main
  repo/.git/coppice/: "700"
  repo/.git/coppice/journal.jsonl:
    mode: "600"
    text: |
      {"id":"my38w5vddpgbm","operation":"my38w5t1mdxod","at":1798218545593,"kind":"start","branch":"kept","path":"{{dir}}/repo/trees/kept","message":"Started kept in {{dir}}/repo/trees/kept.","version":1}
      {"id":"my38w6frfhdcc","operation":"my38w6d6zvrwn","at":1798218546327,"kind":"start","branch":"plain","path":"{{dir}}/repo/trees/plain","message":"Started plain in {{dir}}/repo/trees/plain.","version":1}
      {"id":"my38w6supxldg","operation":"my38w6pifbare","at":1798218546798,"kind":"start","branch":"backport","path":"{{dir}}/repo/trees/backport","message":"Started backport in {{dir}}/repo/trees/backport.","version":1}
      {"id":"my38w75vvujdp","operation":"my38w72vpcwom","at":1798218547267,"kind":"start","branch":"later","path":"{{dir}}/repo/trees/later","message":"Started later in {{dir}}/repo/trees/later.","version":1}
      {"id":"my38w7janmm44","operation":"my38w7dx98g3k","at":1798218547750,"kind":"start","branch":"pr-5","path":"{{dir}}/repo/trees/pr-5","message":"Started pr-5 in {{dir}}/repo/trees/pr-5.","version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 3364a5992da0832525daa86699bf440116408928 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
  repo/.git/info/exclude: |
    /trees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 480fe42cbca1ae41d9733d3d9872a0104313d87a Test <test@example.invalid> 1798218545 +0000	commit (initial): Write .gitignore, shared.txt
    480fe42cbca1ae41d9733d3d9872a0104313d87a 6736a35e62ea6562348508307b8d5a997327d304 Test <test@example.invalid> 1798218545 +0000	commit: Write .coppice.toml
  repo/.git/logs/refs/heads/backport: |
    0000000000000000000000000000000000000000 6736a35e62ea6562348508307b8d5a997327d304 Test <test@example.invalid> 1798218546 +0000	branch: Created by coppice
    6736a35e62ea6562348508307b8d5a997327d304 79ca517cb5aae190f9bef40d77c103ca1ded2e47 Test <test@example.invalid> 1798218546 +0000	commit: Write backport.txt
  repo/.git/logs/refs/heads/half-made: |
    0000000000000000000000000000000000000000 6736a35e62ea6562348508307b8d5a997327d304 Test <test@example.invalid> 1798218548 +0000	branch: Created by coppice
  repo/.git/logs/refs/heads/kept: |
    0000000000000000000000000000000000000000 6736a35e62ea6562348508307b8d5a997327d304 Test <test@example.invalid> 1798218545 +0000	branch: Created by coppice
    6736a35e62ea6562348508307b8d5a997327d304 bea0f02baad85af27e6147f8ababde2098ae84d6 Test <test@example.invalid> 1798218545 +0000	commit: Write kept.txt
  repo/.git/logs/refs/heads/later: |
    0000000000000000000000000000000000000000 6736a35e62ea6562348508307b8d5a997327d304 Test <test@example.invalid> 1798218547 +0000	branch: Created by coppice
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 480fe42cbca1ae41d9733d3d9872a0104313d87a Test <test@example.invalid> 1798218545 +0000	commit (initial): Write .gitignore, shared.txt
    480fe42cbca1ae41d9733d3d9872a0104313d87a 6736a35e62ea6562348508307b8d5a997327d304 Test <test@example.invalid> 1798218545 +0000	commit: Write .coppice.toml
  repo/.git/logs/refs/heads/plain: |
    0000000000000000000000000000000000000000 6736a35e62ea6562348508307b8d5a997327d304 Test <test@example.invalid> 1798218546 +0000	branch: Created by coppice
    6736a35e62ea6562348508307b8d5a997327d304 50faea2f0f4cede935115d6317f89119d04e381d Test <test@example.invalid> 1798218546 +0000	commit: Write plain.txt
  repo/.git/logs/refs/heads/pr-5: |
    0000000000000000000000000000000000000000 39a0e60aa0308e199da794a91af0e052d6fed6a6 Test <test@example.invalid> 1798218547 +0000	branch: Created by coppice
  repo/.git/logs/refs/heads/release/1: |
    0000000000000000000000000000000000000000 6736a35e62ea6562348508307b8d5a997327d304 Test <test@example.invalid> 1798218545 +0000	branch: Created from main
  repo/.git/logs/refs/remotes/origin/HEAD: |
    0000000000000000000000000000000000000000 6736a35e62ea6562348508307b8d5a997327d304 Test <test@example.invalid> 1798218545 +0000
  repo/.git/logs/refs/remotes/origin/main: |
    0000000000000000000000000000000000000000 6736a35e62ea6562348508307b8d5a997327d304 Test <test@example.invalid> 1798218545 +0000	update by push
  repo/.git/objects:
    objects:
      tree 09ccade04f141ba0d079860dda7861bef7539dd7: |
        100644 blob 3364a5992da0832525daa86699bf440116408928	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob e14fe1c38abf051a6213f5aab1faed3bea5a9a43	plain.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      blob 104d50de417f71987d7ac10fe87dcd6faa1222b1: |
        work on kept
      tree 1d9f0f0da6688c8ba3b0e6903cbaceaa08ad53ab: |
        100644 blob 3364a5992da0832525daa86699bf440116408928	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 47e6a0108ec660c396bf6bfe8517ff028751ae41	backport.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree 25646f4d8980065f5d324e3c2f38101cd897c768: |
        100644 blob 3364a5992da0832525daa86699bf440116408928	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      blob 3364a5992da0832525daa86699bf440116408928: |
        version = 1
        dir = "trees"
        base = "main"
        branch_prefix = "bot/"
        include = [".env"]
        setup = "step setup-$COPPICE_BRANCH"
        teardown = "step teardown-$COPPICE_BRANCH"
        verify = "step verify"
        rebuildable = ["*.db"]
        protect = ["release/*"]

        [warm]
        enabled = true
        max_size = "1GiB"
        max_age = "3d"

        [run]
        max_parallel = 2
        max_retries = 0
        timeout = "10m"
        max_cost = 2.5
        rules = ["Keep it short."]
      commit 39a0e60aa0308e199da794a91af0e052d6fed6a6: |
        tree 09ccade04f141ba0d079860dda7861bef7539dd7
        parent 6736a35e62ea6562348508307b8d5a997327d304
        author Test <test@example.invalid> 1798218547 +0000
        committer Test <test@example.invalid> 1798218547 +0000

        From a fork
      blob 47e6a0108ec660c396bf6bfe8517ff028751ae41: |
        work on backport
      commit 480fe42cbca1ae41d9733d3d9872a0104313d87a: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218545 +0000
        committer Test <test@example.invalid> 1798218545 +0000

        Write .gitignore, shared.txt
      commit 50faea2f0f4cede935115d6317f89119d04e381d: |
        tree 09ccade04f141ba0d079860dda7861bef7539dd7
        parent 6736a35e62ea6562348508307b8d5a997327d304
        author Test <test@example.invalid> 1798218546 +0000
        committer Test <test@example.invalid> 1798218546 +0000

        Write plain.txt
      commit 6736a35e62ea6562348508307b8d5a997327d304: |
        tree 25646f4d8980065f5d324e3c2f38101cd897c768
        parent 480fe42cbca1ae41d9733d3d9872a0104313d87a
        author Test <test@example.invalid> 1798218545 +0000
        committer Test <test@example.invalid> 1798218545 +0000

        Write .coppice.toml
      commit 79ca517cb5aae190f9bef40d77c103ca1ded2e47: |
        tree 1d9f0f0da6688c8ba3b0e6903cbaceaa08ad53ab
        parent 6736a35e62ea6562348508307b8d5a997327d304
        author Test <test@example.invalid> 1798218546 +0000
        committer Test <test@example.invalid> 1798218546 +0000

        Write backport.txt
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      commit bea0f02baad85af27e6147f8ababde2098ae84d6: |
        tree ee4b6ae297fd95f38791fa40addc7cc57c1c445b
        parent 6736a35e62ea6562348508307b8d5a997327d304
        author Test <test@example.invalid> 1798218545 +0000
        committer Test <test@example.invalid> 1798218545 +0000

        Write kept.txt
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      blob e14fe1c38abf051a6213f5aab1faed3bea5a9a43: |
        work on plain
      tree ee4b6ae297fd95f38791fa40addc7cc57c1c445b: |
        100644 blob 3364a5992da0832525daa86699bf440116408928	.coppice.toml
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 104d50de417f71987d7ac10fe87dcd6faa1222b1	kept.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/coppice/: "755"
  repo/.git/refs/heads/backport: |
    79ca517cb5aae190f9bef40d77c103ca1ded2e47
  repo/.git/refs/heads/half-made: |
    6736a35e62ea6562348508307b8d5a997327d304
  repo/.git/refs/heads/kept: |
    bea0f02baad85af27e6147f8ababde2098ae84d6
  repo/.git/refs/heads/later: |
    6736a35e62ea6562348508307b8d5a997327d304
  repo/.git/refs/heads/main: |
    6736a35e62ea6562348508307b8d5a997327d304
  repo/.git/refs/heads/plain: |
    50faea2f0f4cede935115d6317f89119d04e381d
  repo/.git/refs/heads/pr-5: |
    39a0e60aa0308e199da794a91af0e052d6fed6a6
  repo/.git/refs/heads/release/1: |
    6736a35e62ea6562348508307b8d5a997327d304
  repo/.git/refs/remotes/origin/HEAD: |
    ref: refs/remotes/origin/main
  repo/.git/refs/remotes/origin/main: |
    6736a35e62ea6562348508307b8d5a997327d304
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/backport/HEAD: |
    ref: refs/heads/backport
  repo/.git/worktrees/backport/commondir: |
    ../..
  repo/.git/worktrees/backport/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[".env"],"port":24180,"needsSetup":false}
  repo/.git/worktrees/backport/gitdir: |
    {{dir}}/repo/trees/backport/.git
  repo/.git/worktrees/backport/index:
    index: |
      100644 3364a5992da0832525daa86699bf440116408928 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 47e6a0108ec660c396bf6bfe8517ff028751ae41 0	backport.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
  repo/.git/worktrees/backport/logs/HEAD: |
    0000000000000000000000000000000000000000 6736a35e62ea6562348508307b8d5a997327d304 Test <test@example.invalid> 1798218546 +0000
    6736a35e62ea6562348508307b8d5a997327d304 79ca517cb5aae190f9bef40d77c103ca1ded2e47 Test <test@example.invalid> 1798218546 +0000	commit: Write backport.txt
  repo/.git/worktrees/half-made/HEAD: |
    ref: refs/heads/half-made
  repo/.git/worktrees/half-made/commondir: |
    ../..
  repo/.git/worktrees/half-made/coppice.json:
    mode: "600"
    text: |
      {"ready":false,"version":1}
  repo/.git/worktrees/half-made/gitdir: |
    {{dir}}/repo/trees/half-made/.git
  repo/.git/worktrees/half-made/index:
    index: |
      100644 3364a5992da0832525daa86699bf440116408928 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
  repo/.git/worktrees/half-made/locked: |
    coppice is making this worktree
  repo/.git/worktrees/half-made/logs/HEAD: |
    0000000000000000000000000000000000000000 6736a35e62ea6562348508307b8d5a997327d304 Test <test@example.invalid> 1798218548 +0000
  repo/.git/worktrees/kept/HEAD: |
    ref: refs/heads/kept
  repo/.git/worktrees/kept/commondir: |
    ../..
  repo/.git/worktrees/kept/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[".env"],"port":27820,"needsSetup":false,"kept":true}
  repo/.git/worktrees/kept/gitdir: |
    {{dir}}/repo/trees/kept/.git
  repo/.git/worktrees/kept/index:
    index: |
      100644 3364a5992da0832525daa86699bf440116408928 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 104d50de417f71987d7ac10fe87dcd6faa1222b1 0	kept.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
  repo/.git/worktrees/kept/logs/HEAD: |
    0000000000000000000000000000000000000000 6736a35e62ea6562348508307b8d5a997327d304 Test <test@example.invalid> 1798218545 +0000
    6736a35e62ea6562348508307b8d5a997327d304 bea0f02baad85af27e6147f8ababde2098ae84d6 Test <test@example.invalid> 1798218545 +0000	commit: Write kept.txt
  repo/.git/worktrees/later/HEAD: |
    ref: refs/heads/later
  repo/.git/worktrees/later/commondir: |
    ../..
  repo/.git/worktrees/later/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[".env"],"needsSetup":true}
  repo/.git/worktrees/later/gitdir: |
    {{dir}}/repo/trees/later/.git
  repo/.git/worktrees/later/index:
    index: |
      100644 3364a5992da0832525daa86699bf440116408928 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
  repo/.git/worktrees/later/logs/HEAD: |
    0000000000000000000000000000000000000000 6736a35e62ea6562348508307b8d5a997327d304 Test <test@example.invalid> 1798218547 +0000
  repo/.git/worktrees/plain/HEAD: |
    ref: refs/heads/plain
  repo/.git/worktrees/plain/commondir: |
    ../..
  repo/.git/worktrees/plain/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[".env"],"port":20860,"needsSetup":false}
  repo/.git/worktrees/plain/gitdir: |
    {{dir}}/repo/trees/plain/.git
  repo/.git/worktrees/plain/index:
    index: |
      100644 3364a5992da0832525daa86699bf440116408928 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 e14fe1c38abf051a6213f5aab1faed3bea5a9a43 0	plain.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
  repo/.git/worktrees/plain/logs/HEAD: |
    0000000000000000000000000000000000000000 6736a35e62ea6562348508307b8d5a997327d304 Test <test@example.invalid> 1798218546 +0000
    6736a35e62ea6562348508307b8d5a997327d304 50faea2f0f4cede935115d6317f89119d04e381d Test <test@example.invalid> 1798218546 +0000	commit: Write plain.txt
  repo/.git/worktrees/pr-5/HEAD: |
    ref: refs/heads/pr-5
  repo/.git/worktrees/pr-5/commondir: |
    ../..
  repo/.git/worktrees/pr-5/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1}
  repo/.git/worktrees/pr-5/gitdir: |
    {{dir}}/repo/trees/pr-5/.git
  repo/.git/worktrees/pr-5/index:
    index: |
      100644 3364a5992da0832525daa86699bf440116408928 0	.coppice.toml
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 e14fe1c38abf051a6213f5aab1faed3bea5a9a43 0	plain.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
  repo/.git/worktrees/pr-5/logs/HEAD: |
    0000000000000000000000000000000000000000 39a0e60aa0308e199da794a91af0e052d6fed6a6 Test <test@example.invalid> 1798218547 +0000
  repo/.gitignore: |
    node_modules/
    .env
    *.db
  repo/shared.txt: |
    base
  repo/trees/backport/.coppice.toml: |
    version = 1
    dir = "trees"
    base = "main"
    branch_prefix = "bot/"
    include = [".env"]
    setup = "step setup-$COPPICE_BRANCH"
    teardown = "step teardown-$COPPICE_BRANCH"
    verify = "step verify"
    rebuildable = ["*.db"]
    protect = ["release/*"]

    [warm]
    enabled = true
    max_size = "1GiB"
    max_age = "3d"

    [run]
    max_parallel = 2
    max_retries = 0
    timeout = "10m"
    max_cost = 2.5
    rules = ["Keep it short."]
  repo/trees/backport/.env: |
    SECRET=1
  repo/trees/backport/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/backport
  repo/trees/backport/.gitignore: |
    node_modules/
    .env
    *.db
  repo/trees/backport/backport.txt: |
    work on backport
  repo/trees/backport/shared.txt: |
    base
  repo/trees/half-made/.coppice.toml: |
    version = 1
    dir = "trees"
    base = "main"
    branch_prefix = "bot/"
    include = [".env"]
    setup = "step setup-$COPPICE_BRANCH"
    teardown = "step teardown-$COPPICE_BRANCH"
    verify = "step verify"
    rebuildable = ["*.db"]
    protect = ["release/*"]

    [warm]
    enabled = true
    max_size = "1GiB"
    max_age = "3d"

    [run]
    max_parallel = 2
    max_retries = 0
    timeout = "10m"
    max_cost = 2.5
    rules = ["Keep it short."]
  repo/trees/half-made/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/half-made
  repo/trees/half-made/.gitignore: |
    node_modules/
    .env
    *.db
  repo/trees/half-made/shared.txt: |
    base
  repo/trees/kept/.coppice.toml: |
    version = 1
    dir = "trees"
    base = "main"
    branch_prefix = "bot/"
    include = [".env"]
    setup = "step setup-$COPPICE_BRANCH"
    teardown = "step teardown-$COPPICE_BRANCH"
    verify = "step verify"
    rebuildable = ["*.db"]
    protect = ["release/*"]

    [warm]
    enabled = true
    max_size = "1GiB"
    max_age = "3d"

    [run]
    max_parallel = 2
    max_retries = 0
    timeout = "10m"
    max_cost = 2.5
    rules = ["Keep it short."]
  repo/trees/kept/.env: |
    SECRET=1
  repo/trees/kept/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/kept
  repo/trees/kept/.gitignore: |
    node_modules/
    .env
    *.db
  repo/trees/kept/kept.txt: |
    work on kept
  repo/trees/kept/shared.txt: |
    base
  repo/trees/later/.coppice.toml: |
    version = 1
    dir = "trees"
    base = "main"
    branch_prefix = "bot/"
    include = [".env"]
    setup = "step setup-$COPPICE_BRANCH"
    teardown = "step teardown-$COPPICE_BRANCH"
    verify = "step verify"
    rebuildable = ["*.db"]
    protect = ["release/*"]

    [warm]
    enabled = true
    max_size = "1GiB"
    max_age = "3d"

    [run]
    max_parallel = 2
    max_retries = 0
    timeout = "10m"
    max_cost = 2.5
    rules = ["Keep it short."]
  repo/trees/later/.env: |
    SECRET=1
  repo/trees/later/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/later
  repo/trees/later/.gitignore: |
    node_modules/
    .env
    *.db
  repo/trees/later/shared.txt: |
    base
  repo/trees/plain/.coppice.toml: |
    version = 1
    dir = "trees"
    base = "main"
    branch_prefix = "bot/"
    include = [".env"]
    setup = "step setup-$COPPICE_BRANCH"
    teardown = "step teardown-$COPPICE_BRANCH"
    verify = "step verify"
    rebuildable = ["*.db"]
    protect = ["release/*"]

    [warm]
    enabled = true
    max_size = "1GiB"
    max_age = "3d"

    [run]
    max_parallel = 2
    max_retries = 0
    timeout = "10m"
    max_cost = 2.5
    rules = ["Keep it short."]
  repo/trees/plain/.env: |
    SECRET=1
  repo/trees/plain/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/plain
  repo/trees/plain/.gitignore: |
    node_modules/
    .env
    *.db
  repo/trees/plain/cache.db: |
    rebuildable
  repo/trees/plain/plain.txt: |
    work on plain
  repo/trees/plain/shared.txt: |
    base
  repo/trees/pr-5/.coppice.toml: |
    version = 1
    dir = "trees"
    base = "main"
    branch_prefix = "bot/"
    include = [".env"]
    setup = "step setup-$COPPICE_BRANCH"
    teardown = "step teardown-$COPPICE_BRANCH"
    verify = "step verify"
    rebuildable = ["*.db"]
    protect = ["release/*"]

    [warm]
    enabled = true
    max_size = "1GiB"
    max_age = "3d"

    [run]
    max_parallel = 2
    max_retries = 0
    timeout = "10m"
    max_cost = 2.5
    rules = ["Keep it short."]
  repo/trees/pr-5/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/pr-5
  repo/trees/pr-5/.gitignore: |
    node_modules/
    .env
    *.db
  repo/trees/pr-5/plain.txt: |
    work on plain
  repo/trees/pr-5/shared.txt: |
    base

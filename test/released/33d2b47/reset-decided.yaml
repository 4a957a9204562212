# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:09:00.472Z
reported:
  edited:
    path: "{{dir}}/repo/.claude/worktrees/edited"
    status: |-
      # branch.oid 0f923a8ebfd6dcb61b9b7d2a2bee76d0fa033321
      # branch.head edited
      1 .D N... 100644 100644 000000 bd43ee257c3927e4822337584186b2c17e535375 bd43ee257c3927e4822337584186b2c17e535375 doomed.txt
      1 MM N... 100644 100644 100644 df967b96a579e45a18b8251732d16804b2e56a55 19d9cc8584ac2c7dcf57d2680375e80f099dc481 shared.txt
      ? link
      ? "notes/run me \303\251.sh"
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
  home/.local/state/coppice/repositories/45b554ddcf38ae10.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  repo/.claude/worktrees/edited/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/edited
  repo/.claude/worktrees/edited/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/edited/edited.txt: |
    work on edited
  repo/.claude/worktrees/edited/local.db:
    mode: "600"
    base64: AP/+CoA=
  repo/.git/HEAD: |
    ref: refs/heads/main
  repo/.git/config: |
    [core]
    	repositoryformatversion = 0
    	filemode = true
    	bare = false
    	logallrefupdates = true
    [branch "edited"]
    	coppicebase = main
  repo/.git/coppice/: "700"
  repo/.git/coppice/journal.jsonl:
    mode: "600"
    text: |
      {"id":"my38w0x5ndyo9","operation":"my38w0u7sufum","at":1798218539177,"kind":"start","branch":"edited","path":"{{dir}}/repo/.claude/worktrees/edited","message":"Started edited in {{dir}}/repo/.claude/worktrees/edited.","version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/pending/my38w1dhx2g1p.json:
    mode: "600"
    text: |
      {"entry":{"id":"my38w1dhx2g1p","operation":"my38w18lxga6k","at":1798218539765,"kind":"reset","path":"{{dir}}/repo/.claude/worktrees/edited","metadata":"edited","branch":"edited","head":"0f923a8ebfd6dcb61b9b7d2a2bee76d0fa033321","resetTo":"7a7dd82855e9bccdee71dfab43f469f33f9b5230","pins":["0f923a8ebfd6dcb61b9b7d2a2bee76d0fa033321","73b1ec72aa990adc94f052a2c3222add401a854e"],"inProgress":true,"files":["shared.txt","link","notes"],"missing":["doomed.txt"],"bytes":42},"decided":true,"version":1}
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/saved/my38w1dhx2g1p/: "700"
  repo/.git/coppice/saved/my38w1dhx2g1p/files/: "700"
  repo/.git/coppice/saved/my38w1dhx2g1p/files/link:
    link: shared.txt
  repo/.git/coppice/saved/my38w1dhx2g1p/files/notes/run me é.sh:
    mode: "755"
    text: "#!/bin/sh\r\n"
  repo/.git/coppice/saved/my38w1dhx2g1p/files/shared.txt: |
    edited after staging
  repo/.git/coppice/saved/my38w1dhx2g1p/metadata/: "700"
  repo/.git/coppice/saved/my38w1dhx2g1p/metadata/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 f24e00a52c1c9db9667a36973062ebfb9b3ef80d 0	edited.txt
      100644 19d9cc8584ac2c7dcf57d2680375e80f099dc481 0	shared.txt
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 25a6ac3ac956bdacf80ea597dff430a870fd2d79 Test <test@example.invalid> 1798218538 +0000	commit (initial): Write .gitignore, shared.txt
    25a6ac3ac956bdacf80ea597dff430a870fd2d79 7a7dd82855e9bccdee71dfab43f469f33f9b5230 Test <test@example.invalid> 1798218538 +0000	commit: Write doomed.txt
  repo/.git/logs/refs/heads/edited: |
    0000000000000000000000000000000000000000 7a7dd82855e9bccdee71dfab43f469f33f9b5230 Test <test@example.invalid> 1798218539 +0000	branch: Created by coppice
    7a7dd82855e9bccdee71dfab43f469f33f9b5230 0f923a8ebfd6dcb61b9b7d2a2bee76d0fa033321 Test <test@example.invalid> 1798218539 +0000	commit: Write edited.txt
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 25a6ac3ac956bdacf80ea597dff430a870fd2d79 Test <test@example.invalid> 1798218538 +0000	commit (initial): Write .gitignore, shared.txt
    25a6ac3ac956bdacf80ea597dff430a870fd2d79 7a7dd82855e9bccdee71dfab43f469f33f9b5230 Test <test@example.invalid> 1798218538 +0000	commit: Write doomed.txt
  repo/.git/objects:
    objects:
      commit 0f923a8ebfd6dcb61b9b7d2a2bee76d0fa033321: |
        tree 82600f4ca2b586d43a5bdcf01dce758e7d0fc440
        parent 7a7dd82855e9bccdee71dfab43f469f33f9b5230
        author Test <test@example.invalid> 1798218539 +0000
        committer Test <test@example.invalid> 1798218539 +0000

        Write edited.txt
      blob 19d9cc8584ac2c7dcf57d2680375e80f099dc481: |
        staged
      commit 25a6ac3ac956bdacf80ea597dff430a870fd2d79: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218538 +0000
        committer Test <test@example.invalid> 1798218538 +0000

        Write .gitignore, shared.txt
      commit 73b1ec72aa990adc94f052a2c3222add401a854e: |
        tree b8335ac57e53e20a864520314855eacdf57064e5
        author coppice <> 1798218539 +0000
        committer coppice <> 1798218539 +0000

        Staged content, held for coppice restore
      commit 7a7dd82855e9bccdee71dfab43f469f33f9b5230: |
        tree 9ced0ac2773e1cdb510fcdd93fd64cffe6b55b95
        parent 25a6ac3ac956bdacf80ea597dff430a870fd2d79
        author Test <test@example.invalid> 1798218538 +0000
        committer Test <test@example.invalid> 1798218538 +0000

        Write doomed.txt
      tree 82600f4ca2b586d43a5bdcf01dce758e7d0fc440: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob f24e00a52c1c9db9667a36973062ebfb9b3ef80d	edited.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree 9ced0ac2773e1cdb510fcdd93fd64cffe6b55b95: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree b8335ac57e53e20a864520314855eacdf57064e5: |
        100644 blob 19d9cc8584ac2c7dcf57d2680375e80f099dc481	19d9cc8584ac2c7dcf57d2680375e80f099dc481
      blob bd43ee257c3927e4822337584186b2c17e535375: |
        doomed
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      blob f24e00a52c1c9db9667a36973062ebfb9b3ef80d: |
        work on edited
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/coppice/pins/my38w1dhx2g1p/0: |
    0f923a8ebfd6dcb61b9b7d2a2bee76d0fa033321
  repo/.git/refs/coppice/pins/my38w1dhx2g1p/1: |
    73b1ec72aa990adc94f052a2c3222add401a854e
  repo/.git/refs/heads/edited: |
    0f923a8ebfd6dcb61b9b7d2a2bee76d0fa033321
  repo/.git/refs/heads/main: |
    7a7dd82855e9bccdee71dfab43f469f33f9b5230
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/edited/HEAD: |
    ref: refs/heads/edited
  repo/.git/worktrees/edited/commondir: |
    ../..
  repo/.git/worktrees/edited/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[],"port":21500,"needsSetup":false}
  repo/.git/worktrees/edited/gitdir: |
    {{dir}}/repo/.claude/worktrees/edited/.git
  repo/.git/worktrees/edited/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 f24e00a52c1c9db9667a36973062ebfb9b3ef80d 0	edited.txt
      100644 19d9cc8584ac2c7dcf57d2680375e80f099dc481 0	shared.txt
  repo/.git/worktrees/edited/logs/HEAD: |
    0000000000000000000000000000000000000000 7a7dd82855e9bccdee71dfab43f469f33f9b5230 Test <test@example.invalid> 1798218539 +0000
    7a7dd82855e9bccdee71dfab43f469f33f9b5230 0f923a8ebfd6dcb61b9b7d2a2bee76d0fa033321 Test <test@example.invalid> 1798218539 +0000	commit: Write edited.txt
  repo/.gitignore: |
    node_modules/
    .env
    *.db
  repo/doomed.txt: |
    doomed
  repo/shared.txt: |
    base

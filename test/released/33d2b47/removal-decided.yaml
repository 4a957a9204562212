# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:08:53.559Z
reported:
  edited:
    path: "{{dir}}/repo/.claude/worktrees/edited"
    status: |-
      # branch.oid 7b10d3bb51c735697731cbebd62c5d9942b74576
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
  home/.local/state/coppice/repositories/5523fbeebbbed3ee.json:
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
    [branch "edited"]
    	coppicebase = main
  repo/.git/coppice/: "700"
  repo/.git/coppice/journal.jsonl:
    mode: "600"
    text: |
      {"id":"my38vvn9oynui","operation":"my38vvl1t1uln","at":1798218532341,"kind":"start","branch":"edited","path":"{{dir}}/repo/.claude/worktrees/edited","message":"Started edited in {{dir}}/repo/.claude/worktrees/edited.","version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/pending/my38vvztdrp9y.json:
    mode: "600"
    text: |
      {"entry":{"id":"my38vvztdrp9y","operation":"my38vvw9p6wqu","at":1798218532793,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/edited","metadata":"edited","branch":"edited","head":"7b10d3bb51c735697731cbebd62c5d9942b74576","pins":["7b10d3bb51c735697731cbebd62c5d9942b74576","53bcd759dc33afe485b3d52b1281651d0b358810"],"files":["shared.txt","link","notes","local.db"],"bytes":47,"missing":["doomed.txt"],"copies":[],"inProgress":true,"branchDeleted":true,"branchSettings":{"coppicebase":"main"}},"holding":"{{dir}}/repo/.git/coppice/saved/my38vvztdrp9y/checkout","decided":true,"version":1}
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/saved/my38vvztdrp9y/: "700"
  repo/.git/coppice/saved/my38vvztdrp9y/checkout/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/edited
  repo/.git/coppice/saved/my38vvztdrp9y/checkout/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.git/coppice/saved/my38vvztdrp9y/checkout/edited.txt: |
    work on edited
  repo/.git/coppice/saved/my38vvztdrp9y/files/: "700"
  repo/.git/coppice/saved/my38vvztdrp9y/files/link:
    link: shared.txt
  repo/.git/coppice/saved/my38vvztdrp9y/files/local.db:
    mode: "600"
    base64: AP/+CoA=
  repo/.git/coppice/saved/my38vvztdrp9y/files/notes/run me é.sh:
    mode: "755"
    text: "#!/bin/sh\r\n"
  repo/.git/coppice/saved/my38vvztdrp9y/files/shared.txt: |
    edited after staging
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 259f57db9817854892d7b2646de8bc082b5495c2 Test <test@example.invalid> 1798218531 +0000	commit (initial): Write .gitignore, shared.txt
    259f57db9817854892d7b2646de8bc082b5495c2 8087c241434b5ef12c232bc77903a20de2113988 Test <test@example.invalid> 1798218531 +0000	commit: Write doomed.txt
  repo/.git/logs/refs/heads/edited: |
    0000000000000000000000000000000000000000 8087c241434b5ef12c232bc77903a20de2113988 Test <test@example.invalid> 1798218532 +0000	branch: Created by coppice
    8087c241434b5ef12c232bc77903a20de2113988 7b10d3bb51c735697731cbebd62c5d9942b74576 Test <test@example.invalid> 1798218532 +0000	commit: Write edited.txt
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 259f57db9817854892d7b2646de8bc082b5495c2 Test <test@example.invalid> 1798218531 +0000	commit (initial): Write .gitignore, shared.txt
    259f57db9817854892d7b2646de8bc082b5495c2 8087c241434b5ef12c232bc77903a20de2113988 Test <test@example.invalid> 1798218531 +0000	commit: Write doomed.txt
  repo/.git/objects:
    objects:
      blob 19d9cc8584ac2c7dcf57d2680375e80f099dc481: |
        staged
      commit 259f57db9817854892d7b2646de8bc082b5495c2: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218531 +0000
        committer Test <test@example.invalid> 1798218531 +0000

        Write .gitignore, shared.txt
      commit 53bcd759dc33afe485b3d52b1281651d0b358810: |
        tree b8335ac57e53e20a864520314855eacdf57064e5
        author coppice <> 1798218532 +0000
        committer coppice <> 1798218532 +0000

        Staged content, held for coppice restore
      commit 7b10d3bb51c735697731cbebd62c5d9942b74576: |
        tree 82600f4ca2b586d43a5bdcf01dce758e7d0fc440
        parent 8087c241434b5ef12c232bc77903a20de2113988
        author Test <test@example.invalid> 1798218532 +0000
        committer Test <test@example.invalid> 1798218532 +0000

        Write edited.txt
      commit 8087c241434b5ef12c232bc77903a20de2113988: |
        tree 9ced0ac2773e1cdb510fcdd93fd64cffe6b55b95
        parent 259f57db9817854892d7b2646de8bc082b5495c2
        author Test <test@example.invalid> 1798218531 +0000
        committer Test <test@example.invalid> 1798218531 +0000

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
  repo/.git/refs/coppice/pins/my38vvztdrp9y/0: |
    7b10d3bb51c735697731cbebd62c5d9942b74576
  repo/.git/refs/coppice/pins/my38vvztdrp9y/1: |
    53bcd759dc33afe485b3d52b1281651d0b358810
  repo/.git/refs/heads/edited: |
    7b10d3bb51c735697731cbebd62c5d9942b74576
  repo/.git/refs/heads/main: |
    8087c241434b5ef12c232bc77903a20de2113988
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/edited/HEAD: |
    ref: refs/heads/edited
  repo/.git/worktrees/edited/commondir: |
    ../..
  repo/.git/worktrees/edited/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[],"port":30200,"needsSetup":false}
  repo/.git/worktrees/edited/gitdir: |
    {{dir}}/repo/.claude/worktrees/edited/.git
  repo/.git/worktrees/edited/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 f24e00a52c1c9db9667a36973062ebfb9b3ef80d 0	edited.txt
      100644 19d9cc8584ac2c7dcf57d2680375e80f099dc481 0	shared.txt
  repo/.git/worktrees/edited/logs/HEAD: |
    0000000000000000000000000000000000000000 8087c241434b5ef12c232bc77903a20de2113988 Test <test@example.invalid> 1798218532 +0000
    8087c241434b5ef12c232bc77903a20de2113988 7b10d3bb51c735697731cbebd62c5d9942b74576 Test <test@example.invalid> 1798218532 +0000	commit: Write edited.txt
  repo/.gitignore: |
    node_modules/
    .env
    *.db
  repo/doomed.txt: |
    doomed
  repo/shared.txt: |
    base

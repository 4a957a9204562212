# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:08:50.665Z
reported:
  edited:
    path: "{{dir}}/repo/.claude/worktrees/edited"
    status: |-
      # branch.oid 8581860f88cca53eba6a78b64e342718955f43f5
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
  home/.local/state/coppice/repositories/1d1c636d57f67339.json:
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
      {"id":"my38vtd7bnnra","operation":"my38vtazpbcz7","at":1798218529387,"kind":"start","branch":"edited","path":"{{dir}}/repo/.claude/worktrees/edited","message":"Started edited in {{dir}}/repo/.claude/worktrees/edited.","version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/pending/my38vtsjjlx7d.json:
    mode: "600"
    text: |
      {"entry":{"id":"my38vtsjjlx7d","operation":"my38vtp2zf4fr","at":1798218529940,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/edited","metadata":"edited","branch":"edited","head":"8581860f88cca53eba6a78b64e342718955f43f5","pins":["8581860f88cca53eba6a78b64e342718955f43f5","406903848b97b910e88c2cadf8dc117797d9b1bb"],"files":["shared.txt","link","notes","local.db"],"bytes":47,"missing":["doomed.txt"],"copies":[],"inProgress":true,"branchDeleted":true,"branchSettings":{"coppicebase":"main"}},"holding":"{{dir}}/repo/.git/coppice/saved/my38vtsjjlx7d/checkout","decided":false,"version":1}
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/saved/my38vtsjjlx7d/: "700"
  repo/.git/coppice/saved/my38vtsjjlx7d/checkout/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/edited
  repo/.git/coppice/saved/my38vtsjjlx7d/checkout/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.git/coppice/saved/my38vtsjjlx7d/checkout/edited.txt: |
    work on edited
  repo/.git/coppice/saved/my38vtsjjlx7d/files/: "700"
  repo/.git/coppice/saved/my38vtsjjlx7d/files/link:
    link: shared.txt
  repo/.git/coppice/saved/my38vtsjjlx7d/files/local.db:
    mode: "600"
    base64: AP/+CoA=
  repo/.git/coppice/saved/my38vtsjjlx7d/files/notes/run me é.sh:
    mode: "755"
    text: "#!/bin/sh\r\n"
  repo/.git/coppice/saved/my38vtsjjlx7d/files/shared.txt: |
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
    0000000000000000000000000000000000000000 fd0b7c8777db1e2cc1f53eab91d47f61c7ee66a9 Test <test@example.invalid> 1798218528 +0000	commit (initial): Write .gitignore, shared.txt
    fd0b7c8777db1e2cc1f53eab91d47f61c7ee66a9 80653ee38dcf0408d521cdcc7ea23e4f97d12e1e Test <test@example.invalid> 1798218529 +0000	commit: Write doomed.txt
  repo/.git/logs/refs/heads/edited: |
    0000000000000000000000000000000000000000 80653ee38dcf0408d521cdcc7ea23e4f97d12e1e Test <test@example.invalid> 1798218529 +0000	branch: Created by coppice
    80653ee38dcf0408d521cdcc7ea23e4f97d12e1e 8581860f88cca53eba6a78b64e342718955f43f5 Test <test@example.invalid> 1798218529 +0000	commit: Write edited.txt
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 fd0b7c8777db1e2cc1f53eab91d47f61c7ee66a9 Test <test@example.invalid> 1798218528 +0000	commit (initial): Write .gitignore, shared.txt
    fd0b7c8777db1e2cc1f53eab91d47f61c7ee66a9 80653ee38dcf0408d521cdcc7ea23e4f97d12e1e Test <test@example.invalid> 1798218529 +0000	commit: Write doomed.txt
  repo/.git/objects:
    objects:
      blob 19d9cc8584ac2c7dcf57d2680375e80f099dc481: |
        staged
      commit 406903848b97b910e88c2cadf8dc117797d9b1bb: |
        tree b8335ac57e53e20a864520314855eacdf57064e5
        author coppice <> 1798218529 +0000
        committer coppice <> 1798218529 +0000

        Staged content, held for coppice restore
      commit 80653ee38dcf0408d521cdcc7ea23e4f97d12e1e: |
        tree 9ced0ac2773e1cdb510fcdd93fd64cffe6b55b95
        parent fd0b7c8777db1e2cc1f53eab91d47f61c7ee66a9
        author Test <test@example.invalid> 1798218529 +0000
        committer Test <test@example.invalid> 1798218529 +0000

        Write doomed.txt
      tree 82600f4ca2b586d43a5bdcf01dce758e7d0fc440: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob bd43ee257c3927e4822337584186b2c17e535375	doomed.txt
        100644 blob f24e00a52c1c9db9667a36973062ebfb9b3ef80d	edited.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      commit 8581860f88cca53eba6a78b64e342718955f43f5: |
        tree 82600f4ca2b586d43a5bdcf01dce758e7d0fc440
        parent 80653ee38dcf0408d521cdcc7ea23e4f97d12e1e
        author Test <test@example.invalid> 1798218529 +0000
        committer Test <test@example.invalid> 1798218529 +0000

        Write edited.txt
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
      commit fd0b7c8777db1e2cc1f53eab91d47f61c7ee66a9: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218528 +0000
        committer Test <test@example.invalid> 1798218528 +0000

        Write .gitignore, shared.txt
  repo/.git/refs/coppice/pins/my38vtsjjlx7d/0: |
    8581860f88cca53eba6a78b64e342718955f43f5
  repo/.git/refs/coppice/pins/my38vtsjjlx7d/1: |
    406903848b97b910e88c2cadf8dc117797d9b1bb
  repo/.git/refs/heads/edited: |
    8581860f88cca53eba6a78b64e342718955f43f5
  repo/.git/refs/heads/main: |
    80653ee38dcf0408d521cdcc7ea23e4f97d12e1e
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/edited/HEAD: |
    ref: refs/heads/edited
  repo/.git/worktrees/edited/commondir: |
    ../..
  repo/.git/worktrees/edited/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[],"port":21450,"needsSetup":false}
  repo/.git/worktrees/edited/gitdir: |
    {{dir}}/repo/.claude/worktrees/edited/.git
  repo/.git/worktrees/edited/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 f24e00a52c1c9db9667a36973062ebfb9b3ef80d 0	edited.txt
      100644 19d9cc8584ac2c7dcf57d2680375e80f099dc481 0	shared.txt
  repo/.git/worktrees/edited/logs/HEAD: |
    0000000000000000000000000000000000000000 80653ee38dcf0408d521cdcc7ea23e4f97d12e1e Test <test@example.invalid> 1798218529 +0000
    80653ee38dcf0408d521cdcc7ea23e4f97d12e1e 8581860f88cca53eba6a78b64e342718955f43f5 Test <test@example.invalid> 1798218529 +0000	commit: Write edited.txt
  repo/.gitignore: |
    node_modules/
    .env
    *.db
  repo/doomed.txt: |
    doomed
  repo/shared.txt: |
    base

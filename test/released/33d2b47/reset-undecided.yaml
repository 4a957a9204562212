# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:08:57.050Z
reported:
  edited:
    path: "{{dir}}/repo/.claude/worktrees/edited"
    status: |-
      # branch.oid fe44f0e1844a2ee3ebd1e861183c4e64bc5bba52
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
  home/.local/state/coppice/repositories/b81851aabcdaf120.json:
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
  repo/.claude/worktrees/edited/link:
    link: shared.txt
  repo/.claude/worktrees/edited/local.db:
    mode: "600"
    base64: AP/+CoA=
  repo/.claude/worktrees/edited/notes/run me é.sh:
    mode: "755"
    text: "#!/bin/sh\r\n"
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
      {"id":"my38vyadci6xc","operation":"my38vy7z6b2j4","at":1798218535765,"kind":"start","branch":"edited","path":"{{dir}}/repo/.claude/worktrees/edited","message":"Started edited in {{dir}}/repo/.claude/worktrees/edited.","version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/pending/my38vyp9wk3wn.json:
    mode: "600"
    text: |
      {"entry":{"id":"my38vyp9wk3wn","operation":"my38vyl7gnpkh","at":1798218536301,"kind":"reset","path":"{{dir}}/repo/.claude/worktrees/edited","metadata":"edited","branch":"edited","head":"fe44f0e1844a2ee3ebd1e861183c4e64bc5bba52","resetTo":"3eeb3b84df7bc92c4f96a1f4c48f72cc27bcfa5a","pins":["fe44f0e1844a2ee3ebd1e861183c4e64bc5bba52","a003d11af5887549fed0bf7badb8c6e45d132ff5"],"inProgress":true,"files":["shared.txt","link","notes"],"missing":["doomed.txt"],"bytes":42},"decided":false,"version":1}
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/saved/my38vyp9wk3wn/: "700"
  repo/.git/coppice/saved/my38vyp9wk3wn/files/: "700"
  repo/.git/coppice/saved/my38vyp9wk3wn/files/shared.txt: |
    edited after staging
  repo/.git/coppice/saved/my38vyp9wk3wn/metadata/: "700"
  repo/.git/coppice/saved/my38vyp9wk3wn/metadata/index:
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
    0000000000000000000000000000000000000000 ba82b5f2e7b992c9e5bbde17ece58a3919847604 Test <test@example.invalid> 1798218535 +0000	commit (initial): Write .gitignore, shared.txt
    ba82b5f2e7b992c9e5bbde17ece58a3919847604 3eeb3b84df7bc92c4f96a1f4c48f72cc27bcfa5a Test <test@example.invalid> 1798218535 +0000	commit: Write doomed.txt
  repo/.git/logs/refs/heads/edited: |
    0000000000000000000000000000000000000000 3eeb3b84df7bc92c4f96a1f4c48f72cc27bcfa5a Test <test@example.invalid> 1798218535 +0000	branch: Created by coppice
    3eeb3b84df7bc92c4f96a1f4c48f72cc27bcfa5a fe44f0e1844a2ee3ebd1e861183c4e64bc5bba52 Test <test@example.invalid> 1798218535 +0000	commit: Write edited.txt
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 ba82b5f2e7b992c9e5bbde17ece58a3919847604 Test <test@example.invalid> 1798218535 +0000	commit (initial): Write .gitignore, shared.txt
    ba82b5f2e7b992c9e5bbde17ece58a3919847604 3eeb3b84df7bc92c4f96a1f4c48f72cc27bcfa5a Test <test@example.invalid> 1798218535 +0000	commit: Write doomed.txt
  repo/.git/objects:
    objects:
      blob 19d9cc8584ac2c7dcf57d2680375e80f099dc481: |
        staged
      commit 3eeb3b84df7bc92c4f96a1f4c48f72cc27bcfa5a: |
        tree 9ced0ac2773e1cdb510fcdd93fd64cffe6b55b95
        parent ba82b5f2e7b992c9e5bbde17ece58a3919847604
        author Test <test@example.invalid> 1798218535 +0000
        committer Test <test@example.invalid> 1798218535 +0000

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
      commit a003d11af5887549fed0bf7badb8c6e45d132ff5: |
        tree b8335ac57e53e20a864520314855eacdf57064e5
        author coppice <> 1798218536 +0000
        committer coppice <> 1798218536 +0000

        Staged content, held for coppice restore
      tree b8335ac57e53e20a864520314855eacdf57064e5: |
        100644 blob 19d9cc8584ac2c7dcf57d2680375e80f099dc481	19d9cc8584ac2c7dcf57d2680375e80f099dc481
      commit ba82b5f2e7b992c9e5bbde17ece58a3919847604: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218535 +0000
        committer Test <test@example.invalid> 1798218535 +0000

        Write .gitignore, shared.txt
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
      commit fe44f0e1844a2ee3ebd1e861183c4e64bc5bba52: |
        tree 82600f4ca2b586d43a5bdcf01dce758e7d0fc440
        parent 3eeb3b84df7bc92c4f96a1f4c48f72cc27bcfa5a
        author Test <test@example.invalid> 1798218535 +0000
        committer Test <test@example.invalid> 1798218535 +0000

        Write edited.txt
  repo/.git/refs/coppice/pins/my38vyp9wk3wn/0: |
    fe44f0e1844a2ee3ebd1e861183c4e64bc5bba52
  repo/.git/refs/coppice/pins/my38vyp9wk3wn/1: |
    a003d11af5887549fed0bf7badb8c6e45d132ff5
  repo/.git/refs/heads/edited: |
    fe44f0e1844a2ee3ebd1e861183c4e64bc5bba52
  repo/.git/refs/heads/main: |
    3eeb3b84df7bc92c4f96a1f4c48f72cc27bcfa5a
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/edited/HEAD: |
    ref: refs/heads/edited
  repo/.git/worktrees/edited/commondir: |
    ../..
  repo/.git/worktrees/edited/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[],"port":27420,"needsSetup":false}
  repo/.git/worktrees/edited/gitdir: |
    {{dir}}/repo/.claude/worktrees/edited/.git
  repo/.git/worktrees/edited/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 f24e00a52c1c9db9667a36973062ebfb9b3ef80d 0	edited.txt
      100644 19d9cc8584ac2c7dcf57d2680375e80f099dc481 0	shared.txt
  repo/.git/worktrees/edited/logs/HEAD: |
    0000000000000000000000000000000000000000 3eeb3b84df7bc92c4f96a1f4c48f72cc27bcfa5a Test <test@example.invalid> 1798218535 +0000
    3eeb3b84df7bc92c4f96a1f4c48f72cc27bcfa5a fe44f0e1844a2ee3ebd1e861183c4e64bc5bba52 Test <test@example.invalid> 1798218535 +0000	commit: Write edited.txt
  repo/.gitignore: |
    node_modules/
    .env
    *.db
  repo/doomed.txt: |
    doomed
  repo/shared.txt: |
    base

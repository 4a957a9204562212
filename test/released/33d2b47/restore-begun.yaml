# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:09:04.144Z
reported:
  edited:
    path: "{{dir}}/repo/.claude/worktrees/edited"
    status: |-
      # branch.oid 57b865594b5404ec7d37c57e6dc5934577160bac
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
  home/.local/state/coppice/repositories/a222c8c52faa4b69.json:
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
  repo/.claude/worktrees/edited/shared.txt: |
    edited after staging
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
      {"id":"my38w3f97vr49","operation":"my38w3ca6g23j","at":1798218542421,"kind":"start","branch":"edited","path":"{{dir}}/repo/.claude/worktrees/edited","message":"Started edited in {{dir}}/repo/.claude/worktrees/edited.","version":1}
      {"id":"my38w3v0jgaj3","operation":"my38w3rrlv19v","at":1798218542988,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/edited","metadata":"edited","branch":"edited","head":"57b865594b5404ec7d37c57e6dc5934577160bac","pins":["57b865594b5404ec7d37c57e6dc5934577160bac","6beb4590b17368806caa7d7c83036b7c48ccefe2"],"files":["shared.txt","link","notes","local.db"],"bytes":47,"missing":["doomed.txt"],"copies":[],"inProgress":true,"branchDeleted":true,"branchSettings":{"coppicebase":"main"},"version":1}
      {"id":"my38w45lypxhe","operation":"my38w44xeiqdm","at":1798218543369,"kind":"restoring","of":"my38w3v0jgaj3","branch":"edited","message":"Restoring edited.","version":1}
      {"id":"my38w46jbneum","operation":"my38w44xeiqdm","at":1798218543403,"kind":"restoring","of":"my38w3v0jgaj3","branch":"edited","path":"{{dir}}/repo/.claude/worktrees/edited","message":"Restoring into {{dir}}/repo/.claude/worktrees/edited.","version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/saved/my38w3v0jgaj3/: "700"
  repo/.git/coppice/saved/my38w3v0jgaj3/entry.json:
    mode: "600"
    text: |
      {"id":"my38w3v0jgaj3","operation":"my38w3rrlv19v","at":1798218542988,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/edited","metadata":"edited","branch":"edited","head":"57b865594b5404ec7d37c57e6dc5934577160bac","pins":["57b865594b5404ec7d37c57e6dc5934577160bac","6beb4590b17368806caa7d7c83036b7c48ccefe2"],"files":["shared.txt","link","notes","local.db"],"bytes":873,"missing":["doomed.txt"],"copies":[],"inProgress":true,"branchDeleted":true,"branchSettings":{"coppicebase":"main"},"version":1}
  repo/.git/coppice/saved/my38w3v0jgaj3/files/: "700"
  repo/.git/coppice/saved/my38w3v0jgaj3/metadata/HEAD: |
    ref: refs/heads/edited
  repo/.git/coppice/saved/my38w3v0jgaj3/metadata/commondir: |
    ../..
  repo/.git/coppice/saved/my38w3v0jgaj3/metadata/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[],"port":27850,"needsSetup":false}
  repo/.git/coppice/saved/my38w3v0jgaj3/metadata/gitdir: |
    {{dir}}/repo/.claude/worktrees/edited/.git
  repo/.git/coppice/saved/my38w3v0jgaj3/metadata/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 f24e00a52c1c9db9667a36973062ebfb9b3ef80d 0	edited.txt
      100644 19d9cc8584ac2c7dcf57d2680375e80f099dc481 0	shared.txt
  repo/.git/coppice/saved/my38w3v0jgaj3/metadata/logs/HEAD: |
    0000000000000000000000000000000000000000 501c692a6483d9af260304854a5e6e7a3eb8b724 Test <test@example.invalid> 1798218542 +0000
    501c692a6483d9af260304854a5e6e7a3eb8b724 57b865594b5404ec7d37c57e6dc5934577160bac Test <test@example.invalid> 1798218542 +0000	commit: Write edited.txt
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 0855571d737869709e723d47e07f84d5ebb74140 Test <test@example.invalid> 1798218541 +0000	commit (initial): Write .gitignore, shared.txt
    0855571d737869709e723d47e07f84d5ebb74140 501c692a6483d9af260304854a5e6e7a3eb8b724 Test <test@example.invalid> 1798218541 +0000	commit: Write doomed.txt
  repo/.git/logs/refs/heads/edited: |
    0000000000000000000000000000000000000000 57b865594b5404ec7d37c57e6dc5934577160bac Test <test@example.invalid> 1798218543 +0000	coppice: restored
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 0855571d737869709e723d47e07f84d5ebb74140 Test <test@example.invalid> 1798218541 +0000	commit (initial): Write .gitignore, shared.txt
    0855571d737869709e723d47e07f84d5ebb74140 501c692a6483d9af260304854a5e6e7a3eb8b724 Test <test@example.invalid> 1798218541 +0000	commit: Write doomed.txt
  repo/.git/objects:
    objects:
      commit 0855571d737869709e723d47e07f84d5ebb74140: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218541 +0000
        committer Test <test@example.invalid> 1798218541 +0000

        Write .gitignore, shared.txt
      blob 19d9cc8584ac2c7dcf57d2680375e80f099dc481: |
        staged
      commit 501c692a6483d9af260304854a5e6e7a3eb8b724: |
        tree 9ced0ac2773e1cdb510fcdd93fd64cffe6b55b95
        parent 0855571d737869709e723d47e07f84d5ebb74140
        author Test <test@example.invalid> 1798218541 +0000
        committer Test <test@example.invalid> 1798218541 +0000

        Write doomed.txt
      commit 57b865594b5404ec7d37c57e6dc5934577160bac: |
        tree 82600f4ca2b586d43a5bdcf01dce758e7d0fc440
        parent 501c692a6483d9af260304854a5e6e7a3eb8b724
        author Test <test@example.invalid> 1798218542 +0000
        committer Test <test@example.invalid> 1798218542 +0000

        Write edited.txt
      commit 6beb4590b17368806caa7d7c83036b7c48ccefe2: |
        tree b8335ac57e53e20a864520314855eacdf57064e5
        author coppice <> 1798218543 +0000
        committer coppice <> 1798218543 +0000

        Staged content, held for coppice restore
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
  repo/.git/refs/coppice/pins/my38w3v0jgaj3/0: |
    57b865594b5404ec7d37c57e6dc5934577160bac
  repo/.git/refs/coppice/pins/my38w3v0jgaj3/1: |
    6beb4590b17368806caa7d7c83036b7c48ccefe2
  repo/.git/refs/heads/edited: |
    57b865594b5404ec7d37c57e6dc5934577160bac
  repo/.git/refs/heads/main: |
    501c692a6483d9af260304854a5e6e7a3eb8b724
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/edited/HEAD: |
    ref: refs/heads/edited
  repo/.git/worktrees/edited/commondir: |
    ../..
  repo/.git/worktrees/edited/coppice.json:
    mode: "600"
    text: |
      {"ready":false,"version":1}
  repo/.git/worktrees/edited/gitdir: |
    {{dir}}/repo/.claude/worktrees/edited/.git
  repo/.git/worktrees/edited/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 bd43ee257c3927e4822337584186b2c17e535375 0	doomed.txt
      100644 f24e00a52c1c9db9667a36973062ebfb9b3ef80d 0	edited.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
  repo/.git/worktrees/edited/logs/HEAD: |
    0000000000000000000000000000000000000000 57b865594b5404ec7d37c57e6dc5934577160bac Test <test@example.invalid> 1798218543 +0000
  repo/.gitignore: |
    node_modules/
    .env
    *.db
  repo/doomed.txt: |
    doomed
  repo/shared.txt: |
    base

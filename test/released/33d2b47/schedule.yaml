# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:10:16.752Z
reported:
  status:
    schema: 1
    installed: true
    scheduler: cron
    every: 7200000
    log: "{{dir}}/home/.local/state/coppice/sweep.log"
    lastRun: null
    problem: null
files:
  bin/crontab:
    mode: "755"
    text: |
      #!/bin/sh
      if [ "$1" = -l ]; then cat "$T/crontab"; else cat >"$T/crontab"; fi
  bin/launchctl:
    mode: "755"
    text: |
      #!/bin/sh
      exit 1
  bin/step:
    mode: "755"
    text: |
      #!/bin/sh
      echo "$1" >>"$T/steps"
      while [ -e "$T/hold/$1" ]; do sleep 0.1; done
      [ -d "$T" ]
  bin/systemctl:
    mode: "755"
    text: |
      #!/bin/sh
      exit 1
  crontab: |
    0 0 * * * someone-elses-job
    17 */2 * * * /bin/sh {{dir}}/home/.local/state/coppice/scheduled-sweep.sh sweep --everywhere --conservative # coppice schedule, format 1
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
  home/.local/state/coppice/repositories/796c949f08be5764.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/second","version":1}
  home/.local/state/coppice/repositories/eec4dd227e8b4bf4.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  home/.local/state/coppice/schedule.json:
    mode: "600"
    text: |
      {"scheduler":"cron","every":7200000,"script":"{{coppice}}","version":1}
  home/.local/state/coppice/scheduled-sweep.sh: |
    #!/bin/sh
    # Written by coppice schedule, format 1.
    export PATH={{dir}}/bin:{{PATH}}
    export HOME={{dir}}/home
    log={{dir}}/home/.local/state/coppice/sweep.log
    [ -f "$log" ] && [ $(wc -c <"$log") -gt 1048576 ] && mv -f "$log" "$log.1"
    exec >>"$log" 2>&1 </dev/null
    date '+== %Y-%m-%d %H:%M:%S'
    cd /
    # An upgrade of Node may take this one away.
    node={{node}}
    [ -x "$node" ] || node=node
    exec "$node" {{coppice}} "$@"
  repo/.claude/worktrees/landed/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/landed
  repo/.claude/worktrees/landed/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/landed/landed.txt: |
    landed
  repo/.claude/worktrees/landed/shared.txt: |
    base
  repo/.git/HEAD: |
    ref: refs/heads/main
  repo/.git/ORIG_HEAD: |
    f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375
  repo/.git/config: |
    [core]
    	repositoryformatversion = 0
    	filemode = true
    	bare = false
    	logallrefupdates = true
    [branch "landed"]
    	coppicebase = main
  repo/.git/coppice/: "700"
  repo/.git/coppice/journal.jsonl:
    mode: "600"
    text: |
      {"id":"my38xnv29u8so","operation":"my38xntm9pjzo","at":1798218615566,"kind":"start","branch":"landed","path":"{{dir}}/repo/.claude/worktrees/landed","message":"Started landed in {{dir}}/repo/.claude/worktrees/landed.","version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 0e08268d47b67eaccbfbf1ebc786d21393ce2cb6 0	landed.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375 Test <test@example.invalid> 1798218614 +0000	commit (initial): Write .gitignore, shared.txt
    f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375 25d7474d2d43ebe9576e2fb1fbc7259ffcc35f71 Test <test@example.invalid> 1798218615 +0000	merge landed: Fast-forward
  repo/.git/logs/refs/heads/landed: |
    0000000000000000000000000000000000000000 f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375 Test <test@example.invalid> 1798218615 +0000	branch: Created by coppice
    f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375 25d7474d2d43ebe9576e2fb1fbc7259ffcc35f71 Test <test@example.invalid> 1798218615 +0000	commit: Write landed.txt
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375 Test <test@example.invalid> 1798218614 +0000	commit (initial): Write .gitignore, shared.txt
    f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375 25d7474d2d43ebe9576e2fb1fbc7259ffcc35f71 Test <test@example.invalid> 1798218615 +0000	merge landed: Fast-forward
  repo/.git/objects:
    objects:
      blob 0e08268d47b67eaccbfbf1ebc786d21393ce2cb6: |
        landed
      commit 25d7474d2d43ebe9576e2fb1fbc7259ffcc35f71: |
        tree 5493df8815c0e8fc8bca16d21895e73bb489ee73
        parent f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375
        author Test <test@example.invalid> 1798218615 +0000
        committer Test <test@example.invalid> 1798218615 +0000

        Write landed.txt
      tree 5493df8815c0e8fc8bca16d21895e73bb489ee73: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 0e08268d47b67eaccbfbf1ebc786d21393ce2cb6	landed.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      commit f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218614 +0000
        committer Test <test@example.invalid> 1798218614 +0000

        Write .gitignore, shared.txt
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/landed: |
    25d7474d2d43ebe9576e2fb1fbc7259ffcc35f71
  repo/.git/refs/heads/main: |
    25d7474d2d43ebe9576e2fb1fbc7259ffcc35f71
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/landed/HEAD: |
    ref: refs/heads/landed
  repo/.git/worktrees/landed/commondir: |
    ../..
  repo/.git/worktrees/landed/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[],"port":31390,"needsSetup":false}
  repo/.git/worktrees/landed/gitdir: |
    {{dir}}/repo/.claude/worktrees/landed/.git
  repo/.git/worktrees/landed/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 0e08268d47b67eaccbfbf1ebc786d21393ce2cb6 0	landed.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
  repo/.git/worktrees/landed/logs/HEAD: |
    0000000000000000000000000000000000000000 f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375 Test <test@example.invalid> 1798218615 +0000
    f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375 25d7474d2d43ebe9576e2fb1fbc7259ffcc35f71 Test <test@example.invalid> 1798218615 +0000	commit: Write landed.txt
  repo/.gitignore: |
    node_modules/
    .env
    *.db
  repo/landed.txt: |
    landed
  repo/shared.txt: |
    base
  second/.claude/worktrees/landed/.git: |
    gitdir: {{dir}}/second/.git/worktrees/landed
  second/.claude/worktrees/landed/.gitignore: |
    node_modules/
    .env
    *.db
  second/.claude/worktrees/landed/landed.txt: |
    landed
  second/.claude/worktrees/landed/shared.txt: |
    base
  second/.git/HEAD: |
    ref: refs/heads/main
  second/.git/ORIG_HEAD: |
    f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375
  second/.git/config: |
    [core]
    	repositoryformatversion = 0
    	filemode = true
    	bare = false
    	logallrefupdates = true
    [branch "landed"]
    	coppicebase = main
  second/.git/coppice/: "700"
  second/.git/coppice/journal.jsonl:
    mode: "600"
    text: |
      {"id":"my38xnmebysd1","operation":"my38xnk3unry5","at":1798218615254,"kind":"start","branch":"landed","path":"{{dir}}/second/.claude/worktrees/landed","message":"Started landed in {{dir}}/second/.claude/worktrees/landed.","version":1}
  second/.git/coppice/locks/: "700"
  second/.git/coppice/trash/: "700"
  second/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 0e08268d47b67eaccbfbf1ebc786d21393ce2cb6 0	landed.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
  second/.git/info/exclude: |
    /.claude/worktrees/
  second/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375 Test <test@example.invalid> 1798218614 +0000	clone: from {{dir}}/repo
    f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375 25d7474d2d43ebe9576e2fb1fbc7259ffcc35f71 Test <test@example.invalid> 1798218615 +0000	merge landed: Fast-forward
  second/.git/logs/refs/heads/landed: |
    0000000000000000000000000000000000000000 f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375 Test <test@example.invalid> 1798218615 +0000	branch: Created by coppice
    f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375 25d7474d2d43ebe9576e2fb1fbc7259ffcc35f71 Test <test@example.invalid> 1798218615 +0000	commit: Write landed.txt
  second/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375 Test <test@example.invalid> 1798218614 +0000	clone: from {{dir}}/repo
    f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375 25d7474d2d43ebe9576e2fb1fbc7259ffcc35f71 Test <test@example.invalid> 1798218615 +0000	merge landed: Fast-forward
  second/.git/logs/refs/remotes/: "755"
  second/.git/objects:
    objects:
      blob 0e08268d47b67eaccbfbf1ebc786d21393ce2cb6: |
        landed
      commit 25d7474d2d43ebe9576e2fb1fbc7259ffcc35f71: |
        tree 5493df8815c0e8fc8bca16d21895e73bb489ee73
        parent f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375
        author Test <test@example.invalid> 1798218615 +0000
        committer Test <test@example.invalid> 1798218615 +0000

        Write landed.txt
      tree 5493df8815c0e8fc8bca16d21895e73bb489ee73: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob 0e08268d47b67eaccbfbf1ebc786d21393ce2cb6	landed.txt
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      commit f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218614 +0000
        committer Test <test@example.invalid> 1798218614 +0000

        Write .gitignore, shared.txt
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  second/.git/packed-refs: |
    # pack-refs with: peeled fully-peeled sorted 
  second/.git/refs/heads/landed: |
    25d7474d2d43ebe9576e2fb1fbc7259ffcc35f71
  second/.git/refs/heads/main: |
    25d7474d2d43ebe9576e2fb1fbc7259ffcc35f71
  second/.git/refs/remotes/: "755"
  second/.git/refs/tags/: "755"
  second/.git/worktrees/landed/HEAD: |
    ref: refs/heads/landed
  second/.git/worktrees/landed/commondir: |
    ../..
  second/.git/worktrees/landed/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[],"port":21950,"needsSetup":false}
  second/.git/worktrees/landed/gitdir: |
    {{dir}}/second/.claude/worktrees/landed/.git
  second/.git/worktrees/landed/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 0e08268d47b67eaccbfbf1ebc786d21393ce2cb6 0	landed.txt
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
  second/.git/worktrees/landed/logs/HEAD: |
    0000000000000000000000000000000000000000 f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375 Test <test@example.invalid> 1798218615 +0000
    f7ffcdf71b712413ab0d9c06a5c1b16dbd81b375 25d7474d2d43ebe9576e2fb1fbc7259ffcc35f71 Test <test@example.invalid> 1798218615 +0000	commit: Write landed.txt
  second/.gitignore: |
    node_modules/
    .env
    *.db
  second/landed.txt: |
    landed
  second/shared.txt: |
    base

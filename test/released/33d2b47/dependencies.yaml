# Recorded from 33d2b47 by scripts/record-release.mjs.
recordedAt: 2026-12-25T17:10:14.053Z
reported:
  doctor:
    schema: 1
    healthy: true
    problems: []
    worktrees: 2
    store:
      entries: 0
      bytes: 0
      limit: 2147483648
    pins: 0
    spares:
      - id: a5621332f07013b7dbf2e928a725c1c0-my38xlv84heks
        label: npm
        bytes: 16384
        createdAt: 1798218612981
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
  home/.local/state/coppice/repositories/a6ed53a139e88439.json:
    mode: "600"
    text: |
      {"root":"{{dir}}/repo","version":1}
  home/.npmrc: |
    offline=true
    audit=false
    fund=false
    update-notifier=false
  repo/.claude/worktrees/immovable/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/immovable
  repo/.claude/worktrees/immovable/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/immovable/.npmrc: |
    install-links=true
  repo/.claude/worktrees/immovable/node_modules/.package-lock.json: |
    {
      "name": "app",
      "lockfileVersion": 3,
      "requires": true,
      "packages": {
        "node_modules/tiny": {
          "version": "2.0.0",
          "resolved": "file:tiny",
          "hasInstallScript": true
        }
      }
    }
  repo/.claude/worktrees/immovable/node_modules/tiny/index.js: |
    module.exports = "tiny";
  repo/.claude/worktrees/immovable/node_modules/tiny/outside:
    link: "{{dir}}/bin"
  repo/.claude/worktrees/immovable/node_modules/tiny/package.json: |
    {"name":"tiny","version":"2.0.0","scripts":{"postinstall":"ln -s \"$T/bin\" outside"}}
  repo/.claude/worktrees/immovable/package-lock.json: |
    {
      "name": "app",
      "lockfileVersion": 3,
      "requires": true,
      "packages": {
        "": {
          "name": "app",
          "dependencies": {
            "tiny": "file:tiny"
          }
        },
        "node_modules/tiny": {
          "version": "2.0.0",
          "resolved": "file:tiny",
          "hasInstallScript": true
        }
      }
    }
  repo/.claude/worktrees/immovable/package.json: |
    {"name":"app","dependencies":{"tiny":"file:tiny"}}
  repo/.claude/worktrees/immovable/shared.txt: |
    base
  repo/.claude/worktrees/immovable/tiny/index.js: |
    module.exports = "tiny";
  repo/.claude/worktrees/immovable/tiny/package.json: |
    {"name":"tiny","version":"2.0.0","scripts":{"postinstall":"ln -s \"$T/bin\" outside"}}
  repo/.claude/worktrees/installed/.git: |
    gitdir: {{dir}}/repo/.git/worktrees/installed
  repo/.claude/worktrees/installed/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.claude/worktrees/installed/.npmrc: |
    install-links=true
  repo/.claude/worktrees/installed/node_modules/.package-lock.json: |
    {
      "name": "app",
      "lockfileVersion": 3,
      "requires": true,
      "packages": {
        "node_modules/tiny": {
          "version": "1.0.0",
          "resolved": "file:tiny"
        }
      }
    }
  repo/.claude/worktrees/installed/node_modules/tiny/index.js: |
    module.exports = "tiny";
  repo/.claude/worktrees/installed/node_modules/tiny/package.json: |
    {"name":"tiny","version":"1.0.0"}
  repo/.claude/worktrees/installed/package-lock.json: |
    {
      "name": "app",
      "lockfileVersion": 3,
      "requires": true,
      "packages": {
        "": {
          "name": "app",
          "dependencies": {
            "tiny": "file:tiny"
          }
        },
        "node_modules/tiny": {
          "version": "1.0.0",
          "resolved": "file:tiny"
        }
      }
    }
  repo/.claude/worktrees/installed/package.json: |
    {"name":"app","dependencies":{"tiny":"file:tiny"}}
  repo/.claude/worktrees/installed/shared.txt: |
    base
  repo/.claude/worktrees/installed/tiny/index.js: |
    module.exports = "tiny";
  repo/.claude/worktrees/installed/tiny/package.json: |
    {"name":"tiny","version":"1.0.0"}
  repo/.git/HEAD: |
    ref: refs/heads/main
  repo/.git/config: |
    [core]
    	repositoryformatversion = 0
    	filemode = true
    	bare = false
    	logallrefupdates = true
    [branch "installed"]
    	coppicebase = main
    [branch "immovable"]
    	coppicebase = main
  repo/.git/coppice/: "700"
  repo/.git/coppice/immovable.json:
    mode: "600"
    text: |
      {"keys":{"67b75e95bb1d6816a6dbc02a42a2175c":1798218612590},"version":1}
  repo/.git/coppice/installing/: "700"
  repo/.git/coppice/journal.jsonl:
    mode: "600"
    text: |
      {"id":"my38xiva8mggd","operation":"my38xitrx1a2l","at":1798218609094,"kind":"start","branch":"installed","path":"{{dir}}/repo/.claude/worktrees/installed","message":"Started installed in {{dir}}/repo/.claude/worktrees/installed.","version":1}
      {"id":"my38xju7xs03y","operation":"my38xjssmfaac","at":1798218610351,"kind":"start","branch":"immovable","path":"{{dir}}/repo/.claude/worktrees/immovable","message":"Started immovable in {{dir}}/repo/.claude/worktrees/immovable.","version":1}
      {"id":"my38xluxrswve","operation":"my38xlpnnu4kd","at":1798218612969,"kind":"remove","path":"{{dir}}/repo/.claude/worktrees/_warm-my38xlpyu7ytv","metadata":"_warm-my38xlpyu7ytv","detachedAt":"6717f9e75a0547c3025a9179c9bac94492fa7d54","pins":[],"files":[],"bytes":0,"missing":[],"inProgress":false,"branchDeleted":false,"routine":true,"version":1}
  repo/.git/coppice/locks/: "700"
  repo/.git/coppice/logs/: "700"
  repo/.git/coppice/pending/: "700"
  repo/.git/coppice/saved/: "700"
  repo/.git/coppice/spares/: "700"
  repo/.git/coppice/spares/a5621332f07013b7dbf2e928a725c1c0-my38xlv84heks/0/.package-lock.json: |
    {
      "name": "app",
      "lockfileVersion": 3,
      "requires": true,
      "packages": {
        "node_modules/tiny": {
          "version": "1.0.0",
          "resolved": "file:tiny"
        }
      }
    }
  repo/.git/coppice/spares/a5621332f07013b7dbf2e928a725c1c0-my38xlv84heks/0/tiny/index.js: |
    module.exports = "tiny";
  repo/.git/coppice/spares/a5621332f07013b7dbf2e928a725c1c0-my38xlv84heks/0/tiny/package.json: |
    {"name":"tiny","version":"1.0.0"}
  repo/.git/coppice/spares/a5621332f07013b7dbf2e928a725c1c0-my38xlv84heks/seal.json:
    mode: "600"
    text: |
      {"tool":"npm","key":"a5621332f07013b7dbf2e928a725c1c0","path":"{{dir}}/repo/.claude/worktrees/_warm-my38xlpyu7ytv","trees":["node_modules"],"entries":["node_modules/.package-lock.json","node_modules/tiny"],"hollow":[],"outputs":[],"survey":{"rewrites":[],"twins":[],"bytes":16384,"weight":237},"sealedAt":1798218612926,"version":1}
  repo/.git/coppice/spares/a5621332f07013b7dbf2e928a725c1c0-my38xlv84heks/spare.json:
    mode: "600"
    text: |
      {"label":"npm","bytes":16384,"createdAt":1798218612981,"version":1}
  repo/.git/coppice/trash/: "700"
  repo/.git/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 c7d351733b3be766847fabaa08cad86a2e746c5c 0	.npmrc
      100644 89ce149969e55564452874f1ea29fa2b0caa708d 0	package-lock.json
      100644 61100ba2f5399ba7130a90ccf87ae8cf2bbcbbe6 0	package.json
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 b99438bcb89e9eff10ade41d6713167c109782bb 0	tiny/index.js
      100644 e8526894588babefb9913c5f40faf6b435bde8f5 0	tiny/package.json
  repo/.git/info/exclude: |
    /.claude/worktrees/
  repo/.git/logs/HEAD: |
    0000000000000000000000000000000000000000 029c159e61b546d220da862e574158e144887bc2 Test <test@example.invalid> 1798218607 +0000	commit (initial): Write .gitignore, shared.txt
    029c159e61b546d220da862e574158e144887bc2 cf65859bc8db936673886c1449fd3fe90493e511 Test <test@example.invalid> 1798218607 +0000	commit: Write .npmrc, package.json, tiny/package.json, tiny/index.js
    cf65859bc8db936673886c1449fd3fe90493e511 6717f9e75a0547c3025a9179c9bac94492fa7d54 Test <test@example.invalid> 1798218608 +0000	commit: Lock the dependencies
  repo/.git/logs/refs/heads/immovable: |
    0000000000000000000000000000000000000000 6717f9e75a0547c3025a9179c9bac94492fa7d54 Test <test@example.invalid> 1798218610 +0000	branch: Created by coppice
    6717f9e75a0547c3025a9179c9bac94492fa7d54 7c68f8355892ceecbe4788322de6b1fda1e6d635 Test <test@example.invalid> 1798218610 +0000	commit: Write .npmrc, package.json, tiny/package.json, tiny/index.js
    7c68f8355892ceecbe4788322de6b1fda1e6d635 5e3da680fa8913325e9885e7f7e919b3facbbc1d Test <test@example.invalid> 1798218611 +0000	commit: Lock the dependencies
  repo/.git/logs/refs/heads/installed: |
    0000000000000000000000000000000000000000 6717f9e75a0547c3025a9179c9bac94492fa7d54 Test <test@example.invalid> 1798218609 +0000	branch: Created by coppice
  repo/.git/logs/refs/heads/main: |
    0000000000000000000000000000000000000000 029c159e61b546d220da862e574158e144887bc2 Test <test@example.invalid> 1798218607 +0000	commit (initial): Write .gitignore, shared.txt
    029c159e61b546d220da862e574158e144887bc2 cf65859bc8db936673886c1449fd3fe90493e511 Test <test@example.invalid> 1798218607 +0000	commit: Write .npmrc, package.json, tiny/package.json, tiny/index.js
    cf65859bc8db936673886c1449fd3fe90493e511 6717f9e75a0547c3025a9179c9bac94492fa7d54 Test <test@example.invalid> 1798218608 +0000	commit: Lock the dependencies
  repo/.git/objects:
    objects:
      commit 029c159e61b546d220da862e574158e144887bc2: |
        tree 91dcee630cf3471b640a747afdc8065c820cf212
        author Test <test@example.invalid> 1798218607 +0000
        committer Test <test@example.invalid> 1798218607 +0000

        Write .gitignore, shared.txt
      tree 23a892bdacb22e96af37c09314bb8587dd50eb41: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob c7d351733b3be766847fabaa08cad86a2e746c5c	.npmrc
        100644 blob 89ce149969e55564452874f1ea29fa2b0caa708d	package-lock.json
        100644 blob 61100ba2f5399ba7130a90ccf87ae8cf2bbcbbe6	package.json
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        040000 tree 8e63ace91e42cebf01b71aefb5d4944e4cb0b81c	tiny
      blob 520d62e21a8d44eb55d6ffe9e7b5cd57d286b45e: |
        {"name":"tiny","version":"2.0.0","scripts":{"postinstall":"ln -s \"$T/bin\" outside"}}
      tree 522fb342212f7d55716a1d5d2b16c3e3b1388857: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob c7d351733b3be766847fabaa08cad86a2e746c5c	.npmrc
        100644 blob f015890b8a4706349e2cf6730178c386816849a3	package-lock.json
        100644 blob 61100ba2f5399ba7130a90ccf87ae8cf2bbcbbe6	package.json
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        040000 tree e9d2c1e94acda3a61b0f96bdfb6385c78563768b	tiny
      commit 5e3da680fa8913325e9885e7f7e919b3facbbc1d: |
        tree 522fb342212f7d55716a1d5d2b16c3e3b1388857
        parent 7c68f8355892ceecbe4788322de6b1fda1e6d635
        author Test <test@example.invalid> 1798218611 +0000
        committer Test <test@example.invalid> 1798218611 +0000

        Lock the dependencies
      blob 61100ba2f5399ba7130a90ccf87ae8cf2bbcbbe6: |
        {"name":"app","dependencies":{"tiny":"file:tiny"}}
      commit 6717f9e75a0547c3025a9179c9bac94492fa7d54: |
        tree 23a892bdacb22e96af37c09314bb8587dd50eb41
        parent cf65859bc8db936673886c1449fd3fe90493e511
        author Test <test@example.invalid> 1798218608 +0000
        committer Test <test@example.invalid> 1798218608 +0000

        Lock the dependencies
      commit 7c68f8355892ceecbe4788322de6b1fda1e6d635: |
        tree f346ec1bca464997ad103d8a574e1e38df564ed1
        parent 6717f9e75a0547c3025a9179c9bac94492fa7d54
        author Test <test@example.invalid> 1798218610 +0000
        committer Test <test@example.invalid> 1798218610 +0000

        Write .npmrc, package.json, tiny/package.json, tiny/index.js
      blob 89ce149969e55564452874f1ea29fa2b0caa708d: |
        {
          "name": "app",
          "lockfileVersion": 3,
          "requires": true,
          "packages": {
            "": {
              "name": "app",
              "dependencies": {
                "tiny": "file:tiny"
              }
            },
            "node_modules/tiny": {
              "version": "1.0.0",
              "resolved": "file:tiny"
            }
          }
        }
      tree 8e63ace91e42cebf01b71aefb5d4944e4cb0b81c: |
        100644 blob b99438bcb89e9eff10ade41d6713167c109782bb	index.js
        100644 blob e8526894588babefb9913c5f40faf6b435bde8f5	package.json
      tree 8f7ed95e13c540fcf89a299ca7271bb3b5ea021e: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob c7d351733b3be766847fabaa08cad86a2e746c5c	.npmrc
        100644 blob 61100ba2f5399ba7130a90ccf87ae8cf2bbcbbe6	package.json
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        040000 tree 8e63ace91e42cebf01b71aefb5d4944e4cb0b81c	tiny
      tree 91dcee630cf3471b640a747afdc8065c820cf212: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
      blob b99438bcb89e9eff10ade41d6713167c109782bb: |
        module.exports = "tiny";
      blob c7d351733b3be766847fabaa08cad86a2e746c5c: |
        install-links=true
      commit cf65859bc8db936673886c1449fd3fe90493e511: |
        tree 8f7ed95e13c540fcf89a299ca7271bb3b5ea021e
        parent 029c159e61b546d220da862e574158e144887bc2
        author Test <test@example.invalid> 1798218607 +0000
        committer Test <test@example.invalid> 1798218607 +0000

        Write .npmrc, package.json, tiny/package.json, tiny/index.js
      blob df967b96a579e45a18b8251732d16804b2e56a55: |
        base
      blob e8526894588babefb9913c5f40faf6b435bde8f5: |
        {"name":"tiny","version":"1.0.0"}
      tree e9d2c1e94acda3a61b0f96bdfb6385c78563768b: |
        100644 blob b99438bcb89e9eff10ade41d6713167c109782bb	index.js
        100644 blob 520d62e21a8d44eb55d6ffe9e7b5cd57d286b45e	package.json
      blob f015890b8a4706349e2cf6730178c386816849a3: |
        {
          "name": "app",
          "lockfileVersion": 3,
          "requires": true,
          "packages": {
            "": {
              "name": "app",
              "dependencies": {
                "tiny": "file:tiny"
              }
            },
            "node_modules/tiny": {
              "version": "2.0.0",
              "resolved": "file:tiny",
              "hasInstallScript": true
            }
          }
        }
      tree f346ec1bca464997ad103d8a574e1e38df564ed1: |
        100644 blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4	.gitignore
        100644 blob c7d351733b3be766847fabaa08cad86a2e746c5c	.npmrc
        100644 blob 89ce149969e55564452874f1ea29fa2b0caa708d	package-lock.json
        100644 blob 61100ba2f5399ba7130a90ccf87ae8cf2bbcbbe6	package.json
        100644 blob df967b96a579e45a18b8251732d16804b2e56a55	shared.txt
        040000 tree e9d2c1e94acda3a61b0f96bdfb6385c78563768b	tiny
      blob fbd5b6f5c538a886d809cca91e32fbce71ddb5c4: |
        node_modules/
        .env
        *.db
  repo/.git/refs/heads/immovable: |
    5e3da680fa8913325e9885e7f7e919b3facbbc1d
  repo/.git/refs/heads/installed: |
    6717f9e75a0547c3025a9179c9bac94492fa7d54
  repo/.git/refs/heads/main: |
    6717f9e75a0547c3025a9179c9bac94492fa7d54
  repo/.git/refs/tags/: "755"
  repo/.git/worktrees/immovable/HEAD: |
    ref: refs/heads/immovable
  repo/.git/worktrees/immovable/commondir: |
    ../..
  repo/.git/worktrees/immovable/coppice-deps.json:
    mode: "600"
    text: |
      {"seals":[{"tool":"npm","key":"67b75e95bb1d6816a6dbc02a42a2175c","path":"{{dir}}/repo/.claude/worktrees/immovable","trees":["node_modules"],"entries":["node_modules/.package-lock.json","node_modules/tiny"],"hollow":[],"outputs":[],"sealedAt":1798218612590}],"version":1}
  repo/.git/worktrees/immovable/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[],"needsSetup":false,"port":27400}
  repo/.git/worktrees/immovable/gitdir: |
    {{dir}}/repo/.claude/worktrees/immovable/.git
  repo/.git/worktrees/immovable/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 c7d351733b3be766847fabaa08cad86a2e746c5c 0	.npmrc
      100644 f015890b8a4706349e2cf6730178c386816849a3 0	package-lock.json
      100644 61100ba2f5399ba7130a90ccf87ae8cf2bbcbbe6 0	package.json
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 b99438bcb89e9eff10ade41d6713167c109782bb 0	tiny/index.js
      100644 520d62e21a8d44eb55d6ffe9e7b5cd57d286b45e 0	tiny/package.json
  repo/.git/worktrees/immovable/logs/HEAD: |
    0000000000000000000000000000000000000000 6717f9e75a0547c3025a9179c9bac94492fa7d54 Test <test@example.invalid> 1798218610 +0000
    6717f9e75a0547c3025a9179c9bac94492fa7d54 7c68f8355892ceecbe4788322de6b1fda1e6d635 Test <test@example.invalid> 1798218610 +0000	commit: Write .npmrc, package.json, tiny/package.json, tiny/index.js
    7c68f8355892ceecbe4788322de6b1fda1e6d635 5e3da680fa8913325e9885e7f7e919b3facbbc1d Test <test@example.invalid> 1798218611 +0000	commit: Lock the dependencies
  repo/.git/worktrees/installed/HEAD: |
    ref: refs/heads/installed
  repo/.git/worktrees/installed/commondir: |
    ../..
  repo/.git/worktrees/installed/coppice-deps.json:
    mode: "600"
    text: |
      {"seals":[{"tool":"npm","key":"a5621332f07013b7dbf2e928a725c1c0","path":"{{dir}}/repo/.claude/worktrees/installed","trees":["node_modules"],"entries":["node_modules/.package-lock.json","node_modules/tiny"],"hollow":[],"outputs":[],"survey":{"rewrites":[],"twins":[],"bytes":16384,"weight":237},"sealedAt":1798218610066}],"version":1}
  repo/.git/worktrees/installed/coppice.json:
    mode: "600"
    text: |
      {"ready":true,"version":1,"included":[],"port":27020,"needsSetup":false}
  repo/.git/worktrees/installed/gitdir: |
    {{dir}}/repo/.claude/worktrees/installed/.git
  repo/.git/worktrees/installed/index:
    index: |
      100644 fbd5b6f5c538a886d809cca91e32fbce71ddb5c4 0	.gitignore
      100644 c7d351733b3be766847fabaa08cad86a2e746c5c 0	.npmrc
      100644 89ce149969e55564452874f1ea29fa2b0caa708d 0	package-lock.json
      100644 61100ba2f5399ba7130a90ccf87ae8cf2bbcbbe6 0	package.json
      100644 df967b96a579e45a18b8251732d16804b2e56a55 0	shared.txt
      100644 b99438bcb89e9eff10ade41d6713167c109782bb 0	tiny/index.js
      100644 e8526894588babefb9913c5f40faf6b435bde8f5 0	tiny/package.json
  repo/.git/worktrees/installed/logs/HEAD: |
    0000000000000000000000000000000000000000 6717f9e75a0547c3025a9179c9bac94492fa7d54 Test <test@example.invalid> 1798218609 +0000
  repo/.gitignore: |
    node_modules/
    .env
    *.db
  repo/.npmrc: |
    install-links=true
  repo/package-lock.json: |
    {
      "name": "app",
      "lockfileVersion": 3,
      "requires": true,
      "packages": {
        "": {
          "name": "app",
          "dependencies": {
            "tiny": "file:tiny"
          }
        },
        "node_modules/tiny": {
          "version": "1.0.0",
          "resolved": "file:tiny"
        }
      }
    }
  repo/package.json: |
    {"name":"app","dependencies":{"tiny":"file:tiny"}}
  repo/shared.txt: |
    base
  repo/tiny/index.js: |
    module.exports = "tiny";
  repo/tiny/package.json: |
    {"name":"tiny","version":"1.0.0"}

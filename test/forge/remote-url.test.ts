import { expect, test } from "vitest";
import { compareUrl } from "../../src/forge/remote-url.js";

const github = "https://github.com/o/r/compare/main...fix/a%231?expand=1";
const gitlab =
  "-/merge_requests/new?merge_request%5Bsource_branch%5D=fix%2Fa%231&merge_request%5Btarget_branch%5D=main";
const azure = "_git/r/pullrequestcreate?sourceRef=fix%2Fa%231&targetRef=main";

test.each([
  ["git@github.com:o/r.git", github],
  ["git@github.com-work:o/r", github],
  ["ssh://git@ssh.github.com:443/o/r.git", github],
  ["git://GitHub.com/o/r.git/", github],
  ["https://user:s3cr@t@github.com/o/r.git?token=s3cret#s3cret", github],
  ["git@gitlab.com:g/sub/r.git", `https://gitlab.com/g/sub/r/${gitlab}`],
  ["ssh://git@gitlab.example.com:2222/g/r.git", `https://gitlab.example.com/g/r/${gitlab}`],
  ["http://oauth2:s3cret@gitlab.example.com:8080/g/r", `http://gitlab.example.com:8080/g/r/${gitlab}`],
  ["https://me@bitbucket.org/o/r.git", "https://bitbucket.org/o/r/pull-requests/new?source=fix%2Fa%231&dest=main"],
  ["git@codeberg.org:o/r.git", "https://codeberg.org/o/r/compare/main...fix/a%231"],
  ["https://gitea.example.com/o/r", "https://gitea.example.com/o/r/compare/main...fix/a%231"],
  ["git@ssh.dev.azure.com:v3/o/my%20p/r", `https://dev.azure.com/o/my%20p/${azure}`],
  ["https://o@dev.azure.com/o/p/_git/r", `https://dev.azure.com/o/p/${azure}`],
  ["https://o.visualstudio.com/p/_git/r", `https://o.visualstudio.com/p/${azure}`],
  ["git@github-work:o/r.git", undefined],
  ["git@example.com:o/r.git", undefined],
  ["/srv/github.com/o/r.git", undefined],
  ["file:///srv/o/r.git", undefined],
  ["C:/repos/o/r", undefined],
  ["", undefined],
])("the page for %s", (remote, page) => {
  expect(compareUrl(remote, "main", "fix/a#1")).toBe(page);
});

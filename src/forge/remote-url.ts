// What a remote's URL suggests. It serves links, messages and the check of a URL that the user gave, and never
// chooses the forge.

interface RemoteUrl {
  /** Where its web pages are: a scheme, a host and perhaps a port, never a user or a password. */
  webOrigin: string;
  host: string;
  path: string[];
}

/** Hosts that serve only SSH, each with the host of its web pages. */
const sshHosts: Record<string, string> = {
  "ssh.github.com": "github.com",
  "altssh.gitlab.com": "gitlab.com",
  "altssh.bitbucket.org": "bitbucket.org",
  "ssh.dev.azure.com": "dev.azure.com",
  "vs-ssh.visualstudio.com": "dev.azure.com",
};

function parseRemote(remoteUrl: string): RemoteUrl | undefined {
  const text = remoteUrl.trim();
  const scp = text.includes("://") ? undefined : /^([^/:]{2,}):\/?(.+)$/.exec(text);
  const spelled = scp ? `ssh://${scp[1]}/${scp[2]}` : text;
  if (!URL.canParse(spelled)) return undefined;
  const url = new URL(spelled);
  const isWeb = /^https?:$/.test(url.protocol);
  // "github.com-work" is the usual name for a second account in ~/.ssh/config.
  const name = url.hostname.toLowerCase().replace(/^(github\.com|gitlab\.com|bitbucket\.org)[-_][\w-]+$/, "$1");
  const host = isWeb ? url.hostname : (sshHosts[name] ?? name);
  const path = url.pathname
    .replace(/\.git\/*$/, "")
    .split("/")
    .filter(Boolean);
  if (host === "" || path.length < 2) return undefined;
  return { webOrigin: isWeb ? url.origin : `https://${host}`, host, path };
}

/** Undefined for a local path. */
export function hostOf(remoteUrl: string): string | undefined {
  return parseRemote(remoteUrl)?.host;
}

/** Whether two URLs name one repository. An SSH alias could stand for any host. */
export function sameRepository(one: string, other: string): boolean {
  const [a, b] = [one, other].map((url) => parseRemote(url.toLowerCase()));
  if (!a || !b || a.path.join("/") !== b.path.join("/")) return false;
  return a.host === b.host || !a.host.includes(".") || !b.host.includes(".");
}

/** A guess from the name alone, for when gh cannot be asked. */
export function isGitHubHost(host: string): boolean {
  return /(^|\.)github[.-]|\.ghe\.com$/.test(host) || host === process.env.GH_HOST?.toLowerCase();
}

function encodeBranch(branch: string): string {
  return branch.split("/").map(encodeURIComponent).join("/");
}

/** The page that opens a pull request from `branch`. Undefined for a local path or a forge that its host does not name. */
export function compareUrl(remoteUrl: string, base: string, branch: string): string | undefined {
  const remote = parseRemote(remoteUrl);
  // A name without a dot is an SSH alias, which no browser knows.
  if (!remote?.host.includes(".")) return undefined;
  const { webOrigin, host, path } = remote;
  const repositoryPage = `${webOrigin}/${path.join("/")}`;
  const query = (from: string, to: string): URLSearchParams => new URLSearchParams({ [from]: branch, [to]: base });
  const compare = `${repositoryPage}/compare/${encodeBranch(base)}...${encodeBranch(branch)}`;
  if (isGitHubHost(host)) return `${compare}?expand=1`;
  if (/gitea|forgejo|^codeberg\.org$/.test(host)) return compare;
  if (host.includes("gitlab")) {
    return `${repositoryPage}/-/merge_requests/new?${query("merge_request[source_branch]", "merge_request[target_branch]")}`;
  }
  if (host === "bitbucket.org") return `${repositoryPage}/pull-requests/new?${query("source", "dest")}`;
  if (host === "dev.azure.com" || host.endsWith(".visualstudio.com")) {
    // Over SSH the path is v3/organisation/project/repository.
    const page = path.includes("_git")
      ? repositoryPage
      : [webOrigin, ...path.slice(1, -1), "_git", path.at(-1)].join("/");
    return `${page}/pullrequestcreate?${query("sourceRef", "targetRef")}`;
  }
  return undefined;
}

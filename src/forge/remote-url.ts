interface Remote {
  /** Where its web pages are: a scheme, a host and perhaps a port, never a user or a password. */
  site: string;
  host: string;
  path: string[];
}

/** Hosts that serve only SSH, and the site each belongs to. */
const sshHosts: Record<string, string> = {
  "ssh.github.com": "github.com",
  "altssh.gitlab.com": "gitlab.com",
  "altssh.bitbucket.org": "bitbucket.org",
  "ssh.dev.azure.com": "dev.azure.com",
  "vs-ssh.visualstudio.com": "dev.azure.com",
};

function parseRemote(remoteUrl: string): Remote | undefined {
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
  return { site: isWeb ? url.origin : `https://${host}`, host, path };
}

function isGitHubHost(host: string): boolean {
  return /(^|\.)github[.-]|\.ghe\.com$/.test(host) || host === process.env.GH_HOST?.toLowerCase();
}

/** Whether gh is the way to open a pull request for this remote. `GH_REPO` makes it so for any. */
export function isGitHub(remoteUrl: string): boolean {
  return Boolean(process.env.GH_REPO) || isGitHubHost(parseRemote(remoteUrl)?.host ?? "");
}

/** A GitHub remote as gh names it: `HOST/OWNER/NAME`. */
export function gitHubName(remoteUrl: string): string | undefined {
  const remote = parseRemote(remoteUrl);
  return remote && isGitHubHost(remote.host) ? [remote.host, ...remote.path].join("/") : undefined;
}

function inPath(branch: string): string {
  return branch.split("/").map(encodeURIComponent).join("/");
}

/** The page that opens a pull request from `branch`. Undefined for a local path or a forge that its host does not name. */
export function compareUrl(remoteUrl: string, base: string, branch: string): string | undefined {
  const remote = parseRemote(remoteUrl);
  if (!remote) return undefined;
  const { site, host, path } = remote;
  const home = `${site}/${path.join("/")}`;
  const query = (from: string, to: string): URLSearchParams => new URLSearchParams({ [from]: branch, [to]: base });
  const compare = `${home}/compare/${inPath(base)}...${inPath(branch)}`;
  if (isGitHubHost(host)) return `${compare}?expand=1`;
  if (/gitea|forgejo|^codeberg\.org$/.test(host)) return compare;
  if (host.includes("gitlab")) {
    return `${home}/-/merge_requests/new?${query("merge_request[source_branch]", "merge_request[target_branch]")}`;
  }
  if (host === "bitbucket.org") return `${home}/pull-requests/new?${query("source", "dest")}`;
  if (host === "dev.azure.com" || host.endsWith(".visualstudio.com")) {
    // Over SSH the path is v3/organisation/project/repository.
    const page = path.includes("_git") ? home : [site, ...path.slice(1, -1), "_git", path.at(-1)].join("/");
    return `${page}/pullrequestcreate?${query("sourceRef", "targetRef")}`;
  }
  return undefined;
}

// The credentials for git and the forges, and the ways to ask a program outside to act, which confined code does not get.

import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Environment } from "../../base/subprocess.js";
import { git, splitRecords } from "../../git/git.js";
import type { Project } from "../../repo/project.js";

const FORGE_TOKENS =
  /^((GH|GITHUB|GITLAB|GLAB|GITEA|BITBUCKET|GIT)_(\w+_)?(TOKEN|PAT|PASSWORD)|(OAUTH|CI_JOB)_TOKEN|CI_REPOSITORY_URL)$/;
/** Settings in the environment reach confined git through its own config, without their secrets. */
const GIT_HELPERS = /^(SSH_(AUTH_SOCK|AGENT_PID|ASKPASS)|GIT_(ASKPASS|CONFIG_(COUNT|KEY_\d+|VALUE_\d+|PARAMETERS)))$/;
const DESKTOP = /^(DBUS_SESSION_BUS_ADDRESS|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|VSCODE_(GIT|IPC)_\w+)$/;

/** The changes that take those variables out of an environment. A pane gives its program tmux's two only later. */
export function withoutCredentials(env: Environment): Environment {
  const names = Object.keys(env).filter((name) => [FORGE_TOKENS, GIT_HELPERS, DESKTOP].some((kind) => kind.test(name)));
  return Object.fromEntries([...names, "TMUX", "TMUX_PANE"].map((name) => [name, undefined]));
}

export function credentialPaths({ settings }: Project): string[] {
  const { XDG_CONFIG_HOME, XDG_DATA_HOME, GH_CONFIG_DIR, GLAB_CONFIG_DIR, GNUPGHOME, XAUTHORITY } = process.env;
  const home = homedir();
  const inHome = [".ssh", ".git-credentials", ".netrc", ".gnupg", ".password-store", ".gcm", ".Xauthority"];
  const inConfig = ["git/credentials", "gh", "glab-cli", "hub"];
  const named = [...settings].flatMap(([key, value]) => {
    if (/^http\.(.+\.)?(cookiefile|sslkey)$/.test(key)) return value;
    return /^credential\.|^core\.sshcommand$/.test(key)
      ? (/(?:--file[= ]|-i )["']?([^\s"']+)/.exec(value)?.[1] ?? [])
      : [];
  });
  return [
    ...[...inHome, ".git-credential-cache", ".cache/git/credential"].map((name) => join(home, name)),
    ...inConfig.map((name) => join(XDG_CONFIG_HOME || join(home, ".config"), name)),
    join(XDG_DATA_HOME || join(home, ".local/share"), "keyrings"),
    ...[GH_CONFIG_DIR, GLAB_CONFIG_DIR, GNUPGHOME, XAUTHORITY].flatMap((path) => path || []),
    ...named.map((path) => resolve(home, path.replace(/^~\//, ""))),
  ];
}

const LOGIN_IN_URL = /(?<=\bhttps?:\/\/)[^/@\s]+@/g;

export const withoutLogin = (text: string): string => text.replace(LOGIN_IN_URL, "");

/** Whether a git setting is a secret as a whole. Another may still have a login in its value. */
export function isSecretSetting(key: string, value: string): boolean {
  if (key.startsWith("credential.")) return /password|token/i.test(value);
  return /\.(extraheader|[^.]*(token|password|secret)|smtppass)$/.test(key) || withoutLogin(key) !== key;
}

const holdsSecret = (key: string, value: string): boolean =>
  isSecretSetting(key, value) || withoutLogin(value) !== value;

/** Git's config files that hold a token or a password. */
export async function configFilesWithSecrets(project: Project): Promise<string[]> {
  if (![...project.settings].some(([key, value]) => holdsSecret(key, value))) return [];
  const records = splitRecords(await git(project, ["config", "--list", "--show-origin", "-z"]), "\0");
  return records.flatMap((origin, at) => {
    const [key = "", ...lines] = records[at + 1]?.split("\n") ?? [];
    const isSecret = at % 2 === 0 && origin.startsWith("file:") && holdsSecret(key, lines.join("\n"));
    return isSecret ? resolve(project.workTree ?? project.gitDir, origin.slice("file:".length)) : [];
  });
}

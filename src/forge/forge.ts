// A forge is the service that keeps a remote's pull requests and issues. Each has a folder here, and no code outside
// this one knows which it is talking to. Every call goes through the user's own command for that forge, so coppice
// holds no token and works with any host that they are signed in to. That command also says whose a remote is
// (`find.ts`): a URL does not tell, since it may be an SSH alias or a company's own host.
//
// A call that fails throws a `CoppiceError`, as a rule `forge-failed`, which names the cause and a fix.
import type { Context } from "../base/events.js";

export interface Remote {
  name: string;
  /** The URL that git uses and, if `insteadOf` rewrote it, the one in the config. */
  urls: string[];
}

export interface ForgePlace {
  /** A checkout of the repository. */
  cwd: string;
  context: Context;
  /** All of the repository's remotes. */
  remotes: Remote[];
  /** The remote that the user's branches are pushed to. */
  own: Remote | undefined;
  /** The base's remote, if that is not `own`. Pull requests and issues are then its repository's. */
  upstream?: Remote | undefined;
  /** A repository that the user named, such as `OWNER/NAME`. It comes before the remotes. */
  repo?: string | undefined;
}

export interface PullRequest {
  number: number;
  url: string;
  title: string;
  state: "open" | "merged" | "closed";
  draft: boolean;
  /** The branch that it comes from. */
  branch: string;
  /** The branch that it targets. */
  base: string;
  /** The commit that the forge has for `branch`. */
  head: string;
  /** `branch` is in another repository than `base`. */
  fromFork: boolean;
}

export interface NewPullRequest {
  /** Already pushed to the user's own remote. */
  branch: string;
  base: string;
  title: string;
  body: string;
  draft?: boolean | undefined;
}

/** A pull request, and where its commits can be fetched. */
export interface FetchablePullRequest extends PullRequest {
  /** The ref that the forge keeps its head at. */
  ref: string;
  /** The name of the remote that has that ref, if any is known to. */
  remote: string | undefined;
}

/** The checks of a pull request's head. One that failed makes it `failing`, even while others run. */
export interface Checks {
  state: "passing" | "failing" | "pending" | "none";
  passed: number;
  failed: number;
  pending: number;
}

export interface PullRequestStatus extends PullRequest {
  checks: Checks;
  /** `required` means that it cannot be merged until someone approves. */
  review: "approved" | "changes-requested" | "required" | "none";
}

export interface FailedCheck {
  name: string;
  url: string | null;
  /** What the check said of its failure. It may be empty. */
  summary: string;
}

export interface PullRequestComment {
  author: string;
  /** The author is one of the repository's own people. Anyone else's text must not reach an agent. */
  collaborator: boolean;
  /** Null for a comment on the pull request as a whole. */
  file: string | null;
  line: number | null;
  body: string;
  url: string;
}

/** What stands between a pull request and its merge. All of its text is other people's, and is as they wrote it. */
export interface Feedback {
  failedChecks: FailedCheck[];
  /** The comments of unresolved threads, each thread's in order, and the reviews that still ask for changes. */
  comments: PullRequestComment[];
}

export interface Issue {
  number: number;
  title: string;
  body: string;
}

/** One repository on a forge. A branch's pull request is one from the user's own remote, never a stranger's. */
export interface Forge {
  /** For messages: `GitHub`. */
  readonly name: string;
  /** Its own word, for messages: `pull request` or `merge request`. */
  readonly noun: string;
  /** The user's branches are in a fork, so a pull request cannot target one of them. */
  readonly forked: boolean;

  /** The open pull request from a branch. */
  findPullRequest(branch: string): Promise<PullRequest | undefined>;
  /** Opens a pull request, or returns the one that is open already. */
  openPullRequest(request: NewPullRequest): Promise<{ url: string; existed: boolean }>;
  /** Undefined if there is none with that number. */
  viewPullRequest(number: number): Promise<FetchablePullRequest | undefined>;
  /** Changes the branch that a pull request targets. */
  retarget(number: number, base: string): Promise<void>;
  /**
   * Each branch's open pull request, else its latest, in batched calls. A branch with none is left out.
   * The checks and review of one that has ended may be given as `none`.
   */
  statuses(branches: readonly string[]): Promise<Map<string, PullRequestStatus>>;
  feedback(number: number): Promise<Feedback>;
  /** The text that the forge would put in a new pull request, from the files of a checkout. */
  template(checkout: string): string | undefined;

  /** Every open issue with the label, oldest first. With no label to vouch for them, only collaborators' issues. */
  listIssues(label?: string): Promise<Issue[]>;
  /** Leaves an issue that is closed already as it is, with no second comment. */
  closeIssue(number: number, comment: string): Promise<void>;

  /** Commands for hints, which the user can paste. */
  readonly commands: {
    listPullRequests(): string;
    retarget(number: number, base: string): string;
    closeIssue(number: number): string;
  };
}

/** Undefined if the forge's command is not installed, or does not know the remote. Throws if it does, but fails. */
export type ForgeFinder = (place: ForgePlace) => Promise<Forge | undefined>;

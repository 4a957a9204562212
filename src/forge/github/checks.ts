import type { Checks, FailedCheck } from "../forge.js";
import type { GhRepository } from "./gh.js";
import { firstPage, type List, type Page, wholeList } from "./graphql.js";

/** GitHub has two kinds of check: an app's check run, and the older commit status. The query gives both one shape. */
export interface CheckJson {
  name: string;
  /** A check run's is null until it ends. */
  conclusion?: string | null;
  state?: string;
  /** Null while a check run waits for its turn. A commit status has none: a new one replaces the old. */
  startedAt?: string | null;
  checkSuite?: { app: { slug: string } | null; workflowRun: { event: string; workflow: { name: string } } | null };
  url?: string | null;
  title?: string | null;
  summary?: string | null;
  annotations?: { nodes: AnnotationJson[] } | null;
}

interface AnnotationJson {
  annotationLevel: string | null;
  path: string;
  location: { start: { line: number } };
  message: string;
}

export interface WithChecks {
  commits: { nodes: { commit: { statusCheckRollup: { id: string; contexts: Page<CheckJson> } | null } }[] };
}

function checkList(ofRun: string, ofStatus: string): List {
  const suite = "checkSuite { app { slug } workflowRun { event workflow { name } } }";
  const item = `... on CheckRun { name conclusion startedAt ${suite} ${ofRun} }
    ... on StatusContext { name: context state ${ofStatus} }`;
  return { type: "StatusCheckRollup", field: "contexts", item };
}

export const CHECK_STATES: List = checkList("", "");

/** A job of GitHub Actions has no summary. Its errors are annotations. */
export const CHECK_DETAILS: List = checkList(
  "url: detailsUrl title summary annotations(first: 20) { nodes { annotationLevel path location { start { line } } message } }",
  "url: targetUrl summary: description",
);

/** The part of a query that reads the checks of a pull request's head. */
export function checksField(list: List): string {
  return `commits(last: 1) { nodes { commit { statusCheckRollup { id ${firstPage(list)} } } } }`;
}

function nameOf({ name, checkSuite }: CheckJson): string {
  return checkSuite?.workflowRun ? `${checkSuite.workflowRun.workflow.name} / ${name}` : name;
}

/** A commit keeps the checks of a workflow that was cancelled or run again. Only each check's latest run counts. */
export async function latestChecks(
  repository: GhRepository,
  action: string,
  list: List,
  { commits }: WithChecks,
): Promise<CheckJson[]> {
  const rollup = commits.nodes[0]?.commit.statusCheckRollup;
  const all = rollup ? await wholeList(repository, action, list, rollup.id, rollup.contexts) : [];
  const began = ({ startedAt }: CheckJson): number => (startedAt ? Date.parse(startedAt) : Number.MAX_SAFE_INTEGER);
  const key = (check: CheckJson): string =>
    JSON.stringify([nameOf(check), check.checkSuite?.app?.slug, check.checkSuite?.workflowRun?.event]);
  return [...new Map(all.sort((a, b) => began(a) - began(b)).map((check) => [key(check), check])).values()];
}

function outcomeOf({ conclusion, state }: CheckJson): "passed" | "failed" | "pending" {
  const word = conclusion ?? state ?? "PENDING";
  if (["SUCCESS", "NEUTRAL", "SKIPPED"].includes(word)) return "passed";
  return ["PENDING", "EXPECTED", "STALE"].includes(word) ? "pending" : "failed";
}

export function countChecks(checks: readonly CheckJson[]): Checks {
  const counts = { passed: 0, failed: 0, pending: 0 };
  for (const check of checks) counts[outcomeOf(check)]++;
  if (counts.failed > 0) return { state: "failing", ...counts };
  if (counts.pending > 0) return { state: "pending", ...counts };
  return { state: counts.passed > 0 ? "passing" : "none", ...counts };
}

export function failedChecks(checks: readonly CheckJson[]): FailedCheck[] {
  return checks
    .filter((check) => outcomeOf(check) === "failed")
    .map((check) => {
      const errors = (check.annotations?.nodes ?? [])
        .filter(({ annotationLevel }) => annotationLevel === "FAILURE")
        .map(({ path, location, message }) => `${path}:${location.start.line}: ${message}`);
      const summary = [check.title, check.summary, ...errors].filter(Boolean).join("\n");
      return { name: nameOf(check), url: check.url ?? null, summary };
    });
}

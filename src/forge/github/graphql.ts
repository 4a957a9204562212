import { api, type GhRepository } from "./gh.js";

/** One page of a list. */
export interface Page<T> {
  nodes: T[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export const PAGE_INFO = "pageInfo { hasNextPage endCursor }";

/** Sends a query that takes `$owner` and `$name`, and returns the `repository` of the answer. */
export async function queryRepository<T>(
  repository: GhRepository,
  action: string,
  query: string,
  variables: Record<string, unknown>,
): Promise<T> {
  const { owner, name } = repository;
  const answer = await api(repository, action, ["graphql"], { query, variables: { owner, name, ...variables } });
  return JSON.parse(answer).data.repository;
}

/** The items of `first` and of every page after it. */
export async function allPages<T>(first: Page<T>, next: (after: string | null) => Promise<Page<T>>): Promise<T[]> {
  const items = [...first.nodes];
  for (let page = first; page.pageInfo.hasNextPage; ) {
    page = await next(page.pageInfo.endCursor);
    items.push(...page.nodes);
  }
  return items;
}

/** A list within an object, as in `reviewThreads` of a `PullRequest`. */
export interface List {
  type: string;
  field: string;
  /** What is read of each item. */
  item: string;
}

/** The part of a query that reads a list's first page. The object's `id` must be read beside it. */
export function firstPage({ field, item }: List): string {
  return `${field}(first: 100) { nodes { ${item} } ${PAGE_INFO} }`;
}

/** The whole list of the object with that id, given its first page. */
export function wholeList<T>(
  repository: GhRepository,
  action: string,
  { type, field, item }: List,
  id: string,
  first: Page<T>,
): Promise<T[]> {
  const query = `query NextPage($id: ID!, $after: String) {
    node(id: $id) { ... on ${type} { ${field}(first: 100, after: $after) { nodes { ${item} } ${PAGE_INFO} } } }
  }`;
  return allPages(first, async (after) => {
    const answer = await api(repository, action, ["graphql"], { query, variables: { id, after } });
    return JSON.parse(answer).data.node[field];
  });
}

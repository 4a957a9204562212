// Puts the branches of a stack below their parents, with the lines that join them.

export interface TreeRow<Row> {
  row: Row;
  /** Such as `│ └ `. It is empty for a row that has no parent among the rows. */
  prefix: string;
}

/** A stack stands where the first of its rows stood. Rows whose parents form a cycle are drawn as if they had none. */
export function asTree<Row>(rows: readonly Row[], parentOf: (row: Row) => Row | undefined): TreeRow<Row>[] {
  const children = new Map<Row | undefined, Set<Row>>();
  const isInCycle = (row: Row): boolean => {
    const seen = new Set<Row>();
    for (let at = parentOf(row); at && !seen.has(at); at = parentOf(at)) seen.add(at);
    return seen.has(row);
  };
  const parents = new Map(rows.map((row) => [row, isInCycle(row) ? undefined : parentOf(row)]));
  for (const row of rows)
    for (let at: Row | undefined = row; at; at = parents.get(at))
      children.set(parents.get(at), (children.get(parents.get(at)) ?? new Set<Row>()).add(at));
  const below = (parent: Row, indent: string): TreeRow<Row>[] =>
    [...(children.get(parent) ?? [])].flatMap((row, at, { length }) => {
      const isLast = at === length - 1;
      return [{ row, prefix: indent + (isLast ? "└ " : "├ ") }, ...below(row, indent + (isLast ? "  " : "│ "))];
    });
  return [...(children.get(undefined) ?? [])].flatMap((row) => [{ row, prefix: "" }, ...below(row, "")]);
}

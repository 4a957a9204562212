// Suggestions for a name that was mistyped. A far-fetched one misleads, so there is often none.

/** Longer names are cut, which bounds the cost of comparing them. */
const LONGEST = 100;

/** Too many names contain any one or two letters for that to mean anything. */
const SHORTEST_PART = 3;

/** How many letters must be added, dropped, changed or swapped with their neighbour to turn `a` into `b`. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  const at = (i: number, j: number): number => rows[i]?.[j] ?? Infinity;
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    rows.push(row);
    for (let j = 1; j <= b.length; j++) {
      const changed = at(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]);
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? at(i - 2, j - 2) + 1 : Infinity;
      row.push(Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, changed, swapped));
    }
  }
  return at(a.length, b.length);
}

/** The closest of the candidates that contain `word`, make up half of it, or differ in at most a third of its letters. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.slice(0, LONGEST).toLowerCase();
  const mostEdits = Math.min(3, Math.floor(typed.length / 3));
  let best: { candidate: string; distance: number } | undefined;
  for (const candidate of candidates) {
    const name = candidate.slice(0, LONGEST).toLowerCase();
    const distance = editDistance(typed, name);
    const containsTyped = typed.length >= SHORTEST_PART && name.includes(typed);
    const isMostOfTyped = 2 * name.length >= typed.length && typed.includes(name);
    const plausible = distance <= mostEdits || containsTyped || isMostOfTyped;
    if (plausible && (!best || distance < best.distance)) best = { candidate, distance };
  }
  return best?.candidate;
}

/** A sentence to append to a message, with its leading space, or nothing if there is no guess. */
export function didYouMean(guess: string | undefined): string {
  return guess === undefined ? "" : ` Did you mean "${guess}"?`;
}

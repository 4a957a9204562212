/** An entry that `init` suggests for `[env]` or `[services]`. */
export interface Proposal {
  name: string;
  value: string;
  /** False if it is written as a comment, because it needs something that only the user can do. */
  enabled: boolean;
  /** What the user should know or do about it. */
  note: string | null;
}

export interface Proposals {
  env: Proposal[];
  services: Proposal[];
}

export const enabled = (name: string, value: string, note?: string): Proposal => ({
  name,
  value,
  enabled: true,
  note: note ?? null,
});

export const commentedOut = (name: string, value: string, note: string): Proposal => ({
  name,
  value,
  enabled: false,
  note,
});

/** A table's entries: those carried over from another tool, but for any that a proposal replaces, then the proposals. */
export function tableEntries(carried: Record<string, string> | undefined, proposed: Proposal[]): Proposal[] {
  const kept = Object.entries(carried ?? {}).filter(
    ([name]) => !proposed.some((entry) => entry.enabled && entry.name === name),
  );
  return [...kept.map(([name, value]) => enabled(name, value)), ...proposed];
}

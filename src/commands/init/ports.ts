/** The placeholders of a worktree's ten ports, in order. */
export const PORT_PLACEHOLDERS: readonly string[] = Array.from({ length: 10 }, (_, offset) =>
  offset === 0 ? "{port}" : `{port+${offset}}`,
);

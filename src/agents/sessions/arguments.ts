/**
 * Arguments without some options and their values. A user's choice of a conversation holds for the first launch only,
 * so a resume leaves it out.
 */
export function withoutOptions(
  args: readonly string[],
  valued: readonly string[],
  bare: readonly string[] = [],
): string[] {
  const isOption = (word: string): boolean => [...valued, ...bare].includes(word.split("=")[0] ?? "");
  const isValue = (word: string, before = ""): boolean => valued.includes(before) && !word.startsWith("-");
  return args.filter((word, at) => !isOption(word) && !isValue(word, args[at - 1]));
}

/** Makes users' text safe to show: one line that cannot move the cursor, repaint the terminal or reorder its own letters. */
export function printable(text: string): string {
  return text.replace(/[\t\n\r\u2028\u2029]+/g, " ").replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "");
}

/** Makes a line of a file safe to show. Tabs stay, and other control characters are spelled out, so that none is hidden. */
export function printableCode(line: string): string {
  return line.replace(
    /[^\P{Cc}\t]|[\u2028-\u202e\u2066-\u2069]/gu,
    (character) => `<U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
  );
}

/** Quotes text as one shell word, for a command that is shown to the user or written to a file a shell reads. */
export function shellWord(text: string): string {
  return /^[\p{L}\p{N}_@+:,./-][\p{L}\p{N}_@+=:,./-]*$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A 64-bit FNV-1a hash, to name a file after any text. Loading node:crypto would cost every command 5 ms. */
export function shortHash(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}

/** A short id that sorts by time. */
export function newId(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 7).padEnd(5, "0");
}

/** Letters and digits of any script, joined by hyphens: valid as a branch or a directory, at most 160 bytes. */
export function slug(text: string): string {
  const words = text
    .slice(0, 400)
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu);
  return words ? [...words.join("-")].slice(0, 40).join("").replace(/-$/, "") : "task";
}

/** The first of `name`, `name-2`, `name-3`… that is not taken. */
export function firstFree(name: string, taken: (candidate: string) => boolean): string {
  let candidate = name;
  for (let n = 2; taken(candidate); n++) candidate = `${name}-${n}`;
  return candidate;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** The first few items, and how many are left. */
export function someOf(items: readonly string[], shown = 3): string {
  const rest = items.length - shown;
  return items.slice(0, shown).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export const SECOND = 1000;
export const MINUTE: number = 60 * SECOND;
export const HOUR: number = 60 * MINUTE;
export const DAY: number = 24 * HOUR;

const durations: Record<string, number> = { ms: 1, s: SECOND, m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };

/** Milliseconds in `90s`, `1h30m` or `0`. Any other bare number is ambiguous and gives undefined. */
export function parseDuration(text: string): number | undefined {
  const compact = text.toLowerCase().replaceAll(" ", "");
  if (compact === "0") return 0;
  const parts = [...compact.matchAll(/(\d+(?:\.\d+)?)(ms|[smhdw])/gy)];
  if (parts.length === 0 || parts.map((part) => part[0]).join("") !== compact) return undefined;
  return parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (durations[unit] ?? 0), 0);
}

/** Bytes in `500MB`, `2 GiB` or `0`. */
export function parseSize(text: string): number | undefined {
  const match = /^(\d+(?:\.\d+)?) *(?:([kmgt])(i?))?b?$/.exec(text.trim().toLowerCase());
  if (!match) return undefined;
  const [, amount, prefix, binary] = match;
  return Math.round(Number(amount) * (binary ? 1024 : 1000) ** (prefix ? "kmgt".indexOf(prefix) + 1 : 0));
}

export function formatBytes(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${(bytes / 1024 ** power).toFixed(power === 0 ? 0 : 1)} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

/** In its largest whole unit: `40s`, `3h`. */
export function formatDuration(ms: number): string {
  const [unit, size] = Object.entries({ d: DAY, h: HOUR, m: MINUTE }).find(([, size]) => ms >= size) ?? ["s", SECOND];
  return `${Math.max(0, Math.floor(ms / size))}${unit}`;
}

/** In the largest unit that holds it without rounding, for a flag's value: 90 minutes is `90m`, not `1h`. */
export function exactDuration(ms: number): string {
  const units = Object.entries({ d: DAY, h: HOUR, m: MINUTE, s: SECOND });
  const [unit, size] = ms === 0 ? ["s", SECOND] : (units.find(([, size]) => ms % size === 0) ?? ["ms", 1]);
  return `${ms / size}${unit}`;
}

export const formatDollars = (dollars: number): string => `$${dollars.toFixed(2)}`;

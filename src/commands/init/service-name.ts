import { firstFree } from "../../base/text.js";

/** A name that `[services]` allows, made from any text, and not among those taken. */
export function serviceName(wanted: string, taken: readonly string[]): string {
  const name = wanted.replace(/[^\w-]+/g, "-").replace(/^[-_]+|-+$/g, "") || "web";
  return firstFree(name, (candidate) => taken.includes(candidate));
}

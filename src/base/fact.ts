import { messageOf } from "./errors.js";

/** Something that could not be established, and why. The rules read it as "keep". */
export interface Unknown {
  readonly unknown: string;
}

export type Fact<T> = T | Unknown;

export function isUnknown<T>(fact: Fact<T>): fact is Unknown {
  return typeof fact === "object" && fact !== null && "unknown" in fact;
}

/** Turns any failure of `find` into an unknown. */
export async function establish<T>(find: () => T | Promise<T>): Promise<Fact<T>> {
  try {
    return await find();
  } catch (error) {
    return { unknown: messageOf(error) };
  }
}

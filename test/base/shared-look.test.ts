import { expect, test } from "vitest";
import { sharedLook } from "../../src/base/shared-look.js";

test("callers of one turn share a look, which begins after the last of them has asked", async () => {
  let [state, looks] = ["early", 0];
  const look = sharedLook(() => `${state} ${++looks}`);
  const first = look(undefined);
  state = "late";
  expect(await Promise.all([first, look(undefined)])).toEqual(["late 1", "late 1"]);
});

test("nobody joins a look that has begun", async () => {
  let looks = 0;
  let latecomer: Promise<number> | undefined;
  const look = sharedLook(async (): Promise<number> => {
    const number = ++looks;
    latecomer ??= look(undefined);
    return number;
  });
  expect([await look(undefined), await latecomer]).toEqual([1, 2]);
});

test("a look that fails, fails all who share it and nobody later", async () => {
  const look = sharedLook((fails: boolean) => (fails ? Promise.reject(new Error("unreadable")) : "seen"));
  const settled = await Promise.allSettled([look(true), look(true)]);
  expect([...settled.map(({ status }) => status), await look(false)]).toEqual(["rejected", "rejected", "seen"]);
});

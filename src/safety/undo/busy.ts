import { CoppiceError } from "../../base/errors.js";

/** For a restore of the entry `id` that could not get the lease of the checkout at `path`. */
export const busyCheckout = (path: string, id: string): CoppiceError =>
  new CoppiceError(
    "preserved",
    `Another coppice command is working in ${path}.`,
    `When it is done: coppice restore ${id}`,
  );

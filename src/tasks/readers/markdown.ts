import { readChecklist } from "../checklist.js";
import type { Reader } from "./reader.js";

export const reader: Reader = {
  open: () => ({ parse: (source, warnAt) => readChecklist(source, warnAt, { asides: true }) }),
};

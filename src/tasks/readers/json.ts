import { parseJson } from "../structured.js";
import type { Reader } from "./reader.js";

export const reader: Reader = { open: () => ({ parse: parseJson }) };

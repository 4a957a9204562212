// ralphy's YAML with named sections under `tasks`. `structured.ts` parses it, so that `--yaml FILE` reads it too.

import { parseYaml } from "../structured.js";
import type { Reader } from "./reader.js";

export const reader: Reader = {
  recognises(_, source) {
    const lines = (source?.text ?? "").split(/[\r\n]+/).filter((line) => !/^\s*(#|$)/.test(line));
    const at = lines.findIndex((line) => /^tasks:\s*(#.*)?$/i.test(line));
    return at >= 0 && /^\s+[^\s[{-][^:]*:\s*(\[.*|#.*)?$/.test(lines[at + 1] ?? "");
  },
  open: () => ({ parse: parseYaml }),
};

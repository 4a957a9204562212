// The editors that `open` knows by name. The help and completion list them, without loading the rest of `open`.

export const JETBRAINS: readonly string[] = [
  "idea",
  "webstorm",
  "pycharm",
  "goland",
  "rustrover",
  "rubymine",
  "clion",
  "phpstorm",
  "rider",
];

/** The programs that each name may mean, in the order that they are looked for. */
export const EDITORS: ReadonlyMap<string, readonly string[]> = new Map([
  ["vscode", ["code", "code-insiders", "codium"]],
  ["cursor", ["cursor"]],
  ["zed", ["zed", "zeditor"]],
  ["jetbrains", JETBRAINS],
]);

export const editorNames: readonly string[] = [...EDITORS.keys(), "tmux"];

/** The words that start this same coppice again, whatever is on `PATH`. */
export function ownCommand(): [node: string, script: string] {
  return [process.execPath, process.argv[1] ?? "coppice"];
}

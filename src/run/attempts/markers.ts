import { type GitPlace, runGit } from "../../git/git.js";

const MARKER = "^(<{7,} |>{7,} |\\|{7,} |(<{7}|={7}|>{7})\r?$)";

/** How many lines like conflict markers `to` adds to `from`. */
export async function addedMarkers(place: GitPlace, from: string, to: string): Promise<number> {
  const isMarker = new RegExp(MARKER);
  let count = 0;
  let partial = "";
  const onStdout = (chunk: string): void => {
    const lines = (partial + chunk).split("\n");
    partial = lines.pop()?.slice(0, 200) ?? "";
    count += lines.filter((line) => line[0] === "+" && isMarker.test(line.slice(1))).length;
  };
  await runGit(place, ["diff-tree", "-r", "-p", "-U0", "-M", "--text", `-G${MARKER}`, from, to], { onStdout });
  return count;
}

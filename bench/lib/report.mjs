const duration = (ms) => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`);
const verdict = (met) => (met ? "met" : "**missed**");

/** The row of a figure that has no peer. */
export function limitRow({ title, value, unit, under }) {
  const shown = value < 10 ? Number(value.toFixed(1)) : Math.round(value);
  return [title, "", `${shown}${unit}`, "", "", `under ${under}${unit}`, verdict(value < under)];
}

/** A job's row, and one more for a target for disk or memory. */
export function rowsOf({ title, peer, target }, { ours, theirs, disk, megabytes }) {
  const ratio =
    target.faster && ours < theirs ? `${(theirs / ours).toFixed(1)}× faster` : `${(ours / theirs).toFixed(2)}×`;
  const judged = target.faster
    ? [ratio, `${target.faster}× faster`, verdict(theirs / ours >= target.faster)]
    : [ratio, `within ${target.within}×`, verdict(ours / theirs <= target.within)];
  const rows = [[title, peer, duration(ours), duration(theirs), ...judged]];
  if (target.disk) {
    const sizes = [disk.ours, disk.theirs].map((bytes) => `${(bytes / 1e6).toFixed(1)} MB`);
    const share = disk.ours / disk.theirs;
    const limit = [`within ${target.disk}×`, verdict(share <= target.disk)];
    rows.push(["The same, disk", "", ...sizes, `${share.toFixed(2)}×`, ...limit]);
  }
  if (target.megabytes)
    rows.push(limitRow({ title: "The same, peak memory", value: megabytes, unit: " MB", under: target.megabytes }));
  return rows;
}

export function table(rows) {
  const head = ["Job", "Peer", "coppice", "The peer", "Ratio", "Target", "Result"];
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

const duration = (ms) => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`);
const verdict = (met) => (met ? "met" : "**missed**");

/** A job's row, and one more if it has a target for memory. */
export function rowsOf({ title, peer, target }, { ours, theirs, megabytes }) {
  const judged = target.faster
    ? [`${(theirs / ours).toFixed(1)}× faster`, `${target.faster}× faster`, verdict(theirs / ours >= target.faster)]
    : [`${(ours / theirs).toFixed(2)}×`, `within ${target.within}×`, verdict(ours / theirs <= target.within)];
  const rows = [[title, peer, duration(ours), duration(theirs), ...judged]];
  if (target.megabytes) {
    const limit = [`under ${target.megabytes} MB`, verdict(megabytes < target.megabytes)];
    rows.push(["The same, peak memory", "", `${Math.round(megabytes)} MB`, "", "", ...limit]);
  }
  return rows;
}

export function table(rows) {
  const head = ["Job", "Peer", "coppice", "The peer", "Ratio", "Target", "Result"];
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

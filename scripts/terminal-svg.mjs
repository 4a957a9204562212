// Draws a terminal's lines as SVG. Every character must be one column wide.
const [CELL, ROW, MARGIN] = [8.4, 20, 18];
const COLOURS = { 31: "#ff7b72", 32: "#7ee787", 33: "#e3b341", 34: "#79c0ff", 36: "#56d4dd" };
const FONT = "ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace";
/** The sides of its cell that a line-drawing character reaches. A font's own would leave gaps between the rows. */
const STROKES = { "─": "we", "│": "ns", "┃": "ns", "╭": "se", "╮": "sw", "╰": "ne", "╯": "nw" };
const REACH = { n: `v${-ROW / 2}`, s: `v${ROW / 2}`, w: `h${-CELL / 2}`, e: `h${CELL / 2}` };
const ESCAPE = "\x1b";

const escaped = (text) => text.replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`);

function restyled(style, code) {
  if (code === 0) return {};
  if (code === 1 || code === 2 || code === 22) return { ...style, weight: code };
  if (code === 7 || code === 27) return { ...style, inverse: code === 7 };
  return code === 39 || COLOURS[code] ? { ...style, colour: COLOURS[code] } : style;
}

function drawShapes(text, from, row, isInverse) {
  const [left, top] = [(column) => MARGIN + (from + column) * CELL, MARGIN + row * ROW];
  const strokes = [...text.matchAll(/─+|[│┃╭╮╰╯]/g)].flatMap(({ 0: run, index }) => {
    const middle = `M${(left(index) + CELL / 2).toFixed(1)} ${top + ROW / 2}`;
    const rest = run.length > 1 ? `h${((run.length - 1) * CELL).toFixed(1)}` : "";
    return [...STROKES[run[0]]].map((side) => middle + REACH[side] + (side === "e" ? rest : ""));
  });
  const size = `width="${(text.length * CELL).toFixed(1)}" height="${ROW}"`;
  const highlight = isInverse && text ? `<rect x="${left(0).toFixed(1)}" y="${top}" ${size} fill="#30476b"/>` : "";
  return highlight + (strokes.length > 0 ? `<path d="${strokes.join("")}" stroke="#484f58"/>` : "");
}

/** Each word is placed by its column, so that the table stays aligned in any font. */
function drawLines(lines) {
  let style = {};
  return lines.map((line, row) => {
    let [column, shapes] = [0, ""];
    const words = line.split(ESCAPE).flatMap((piece) => {
      const [, codes, text] = /^(?:\[([\d;]*)m)?(.*)$/s.exec(piece);
      for (const code of codes?.split(";") ?? []) style = restyled(style, Number(code));
      const fill = style.colour ?? (style.weight === 2 ? "#8b949e" : undefined);
      const look = `${fill ? ` fill="${fill}"` : ""}${style.weight === 1 ? ' font-weight="bold"' : ""}`;
      const from = column;
      column += text.length;
      shapes += drawShapes(text, from, row, style.inverse);
      return [...text.matchAll(/[^\s─│┃╭╮╰╯]+/g)].map(
        ({ 0: word, index }) =>
          `<tspan x="${(MARGIN + (from + index) * CELL).toFixed(1)}"${look}>${escaped(word)}</tspan>`,
      );
    });
    return `${shapes}<text y="${MARGIN + row * ROW + 14}">${words.join("")}</text>`;
  });
}

export function terminalSvg(command, lines, columns) {
  const rows = drawLines([`${ESCAPE}[2m$${ESCAPE}[0m ${command}`, ...lines]);
  const [width, height] = [Math.ceil(2 * MARGIN + columns * CELL), 2 * MARGIN + rows.length * ROW];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">
<title>The output of ${command}</title>
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
<g font-family="${FONT}" font-size="14" fill="#e6edf3">
${rows.join("\n")}
</g>
</svg>
`;
}

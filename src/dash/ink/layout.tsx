// The entry of dist/dash/, the only bundle with ink and React in it.
//
// ink lays a frame out, and terminal.ts paints it. ink's own painter would erase the user's scrollback for a frame as
// high as the terminal, and would draw nothing where CI is set.

import { Box, renderToString, Text } from "ink";
import type { ReactElement } from "react";
import type { LayOut, Panel } from "../frame.js";

function PanelBox({ title, lines, width, height }: Panel): ReactElement {
  return (
    <Box width={width} height={height} flexShrink={0} flexDirection="column" borderStyle="round" borderDimColor>
      <Box position="absolute" marginTop={-1} marginLeft={1}>
        <Text wrap="truncate">{title}</Text>
      </Box>
      {lines.map((line, row) => (
        <Text key={row} wrap="truncate">{` ${line}`}</Text>
      ))}
    </Box>
  );
}

let drawn = new Map<string, string[]>();

/** Most frames change one panel, so the others are taken from the last frame. */
export const layOut: LayOut = ({ header, bands, footer }) => {
  const before = drawn;
  drawn = new Map();
  const linesOf = (panel: Panel): string[] => {
    const key = JSON.stringify(panel);
    const lines = before.get(key) ?? renderToString(<PanelBox {...panel} />, { columns: panel.width }).split("\n");
    drawn.set(key, lines);
    return lines;
  };
  const body = bands.flatMap((band) =>
    band.map(linesOf).reduce((left, right) => left.map((line, row) => line + (right[row] ?? ""))),
  );
  return [header, ...body, footer];
};

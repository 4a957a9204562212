/** A titled box. Its lines are ready for the terminal, and fit inside its border. */
export interface Panel {
  title: string;
  lines: string[];
  width: number;
  height: number;
}

/** One whole screen. */
export interface Frame {
  header: string;
  /** From top to bottom. The panels of one band stand side by side. */
  bands: Panel[][];
  footer: string;
}

/** Gives a frame's lines, from the top. */
export type LayOut = (frame: Frame) => string[];

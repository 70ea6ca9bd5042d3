/** In fractions of the page as it is shown, from its top left corner. */
export type Box = { x: number; y: number; width: number; height: number };
export type TextRange = { start: number; end: number };

/** A page that can be shown without pdf.js. `image` is a data URL. */
export type PageImage = {
  page: number;
  pageCount: number;
  width: number;
  height: number;
  image: string;
  ranges: (TextRange & { boxes: Box[] })[];
};

/** Text drawn in one go. `x` runs along the text and `y`, its baseline, down across it, whichever way it is turned. */
export type Run = {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  /** Clockwise, in whole degrees. */
  angle: number;
  font: string;
  isRightToLeft: boolean;
  followsSpace: boolean;
};

/** Each run with its offset in `text`. */
export type PageText = { text: string; runs: { run: Run; start: number }[]; width: number; height: number };

export function turn(x: number, y: number, degrees: number): [x: number, y: number] {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * cos - y * sin, x * sin + y * cos];
}

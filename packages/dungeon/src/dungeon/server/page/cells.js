// Cells that a message names, such as 18,10. The board has no coordinates, so each is a button.

import { button } from "./dom.js";

const CELL_NAME = /(?<![\d,])(\d+,(?:0|[1-9]\d*))(?!,?\d)/;

// Splits a text into words and cells. A number such as 30,000 lies on no map, and stays a word.
function pieces(text, [width, height]) {
  return text.split(CELL_NAME).map((piece, index) => {
    const [x, y] = piece.split(",").map(Number);
    return index % 2 && x < width && y < height ? [x, y] : piece;
  });
}

export const cellsIn = (text, size) => pieces(text, size).filter(Array.isArray);

export function linked(text, size, show) {
  const link = (cell) => button(String(cell), () => show(cell), { type: "button", className: "cell" });
  return pieces(text, size).map((piece) => (Array.isArray(piece) ? link(piece) : piece));
}

// The picture of the game, with marks for the player, for targets and for a map that goes on.

import { $, CELL, element, frame, picture, shape } from "../dom.js";

const CELL_PIXELS = 38;
const LARGEST_CELL_PIXELS = 72;
const FEWEST_CELLS = 7;
const WHOLE_MAP = 1e6;
const CHEVRONS = { up: "▲", down: "▼", left: "◀", right: "▶" };

let drawnFor = "";

const room = () => `${$("board").clientWidth} by ${$("board").clientHeight}`;

export const isOutgrown = () => room() !== drawnFor;
export const showsWholeMap = () => $("whole").ariaPressed === "true";

export function windowSize() {
  const pixels = Math.min(CELL_PIXELS, $("board").clientWidth / 11);
  const cells = (side) => (showsWholeMap() ? WHOLE_MAP : Math.max(FEWEST_CELLS, Math.round(side / pixels) || 0));
  return { columns: cells($("board").clientWidth), rows: cells($("board").clientHeight) };
}

export function drawBoard(game, hurt) {
  drawnFor = room();
  const map = picture(game.picture);
  const [columns, rows] = ["width", "height"].map((side) => map.getAttribute(side) / CELL);
  const { clientWidth, clientHeight } = $("board");
  const pixels = Math.min(LARGEST_CELL_PIXELS, clientWidth / columns, clientHeight / rows);
  map.setAttribute("width", columns * pixels);
  map.setAttribute("height", rows * pixels);

  const ready = new Set(game.targets.map(({ action }) => action));
  for (const { cell, action } of game.things) {
    if (action) map.append(frame(cell, ready.has(action) ? "target ready" : "target"));
  }
  if (game.cell && (showsWholeMap() || game.status === "lost")) {
    const [cx, cy] = game.cell.map((place) => (place + 0.5) * CELL);
    map.append(shape("circle", { cx, cy, r: CELL * Math.max(0.7, 14 / pixels), class: "you" }));
  }
  const edges = Object.keys(CHEVRONS)
    .filter((side) => game.beyond[side])
    .map((side) => element("span", { className: `beyond ${side}`, title: "The map goes on" }, `${CHEVRONS[side]}\ufe0e`));
  $("board").replaceChildren(element("div", { className: hurt ? "hurt" : "" }, map, ...edges));
}

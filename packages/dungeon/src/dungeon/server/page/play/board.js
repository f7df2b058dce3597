// The picture of the game, with marks for the player, targets, named cells and a map that goes on.

import { $, CELL, element, frame, picture, shape } from "../dom.js";

const CELL_PIXELS = 38;
const LARGEST_CELL_PIXELS = 72;
const FEWEST_CELLS = 7;
const WHOLE_MAP = 1e6;
const CHEVRONS = { up: "▲", down: "▼", left: "◀", right: "▶" };

const named = shape("g", {});

let drawnFor = "";
let reach = [0, 0]; // How far from the player the view must go, to hold the cells that were asked for.

const map = () => $("board").querySelector("svg");

export const isOutgrown = () => String(Object.values(windowSize())) !== drawnFor;
export const showsWholeMap = () => $("whole").ariaPressed === "true";

export function reachFor(cells, from) {
  reach = [0, 1].map((axis) => Math.max(0, ...cells.map((cell) => Math.abs(cell[axis] - from[axis]) + 1)));
}

export function isInView([x, y]) {
  const seen = map().viewBox.baseVal;
  return x * CELL >= seen.x && x * CELL < seen.x + seen.width && y * CELL >= seen.y && y * CELL < seen.y + seen.height;
}

// It goes by the stage, so that a banner there makes the picture smaller and hides none of it.
export function windowSize() {
  const { clientWidth, clientHeight } = $("stage");
  const pixels = Math.min(CELL_PIXELS, clientWidth / 11);
  const cells = (side, far) => (showsWholeMap() ? WHOLE_MAP : Math.max(FEWEST_CELLS, 2 * far + 1, Math.round(side / pixels) || 0));
  return { columns: cells(clientWidth, reach[0]), rows: cells(clientHeight, reach[1]) };
}

export function fitBoard() {
  if (!map()) return;
  const { width, height } = map().viewBox.baseVal;
  const scale = Math.min(LARGEST_CELL_PIXELS / CELL, $("board").clientWidth / width, $("board").clientHeight / height);
  map().setAttribute("width", width * scale);
  map().setAttribute("height", height * scale);
  map().querySelector(".you")?.setAttribute("r", Math.max(0.7 * CELL, 14 / (scale || 1)));
}

export function markCells(cells) {
  named.replaceChildren(...cells.map((cell) => frame(cell, "named")));
}

export function drawBoard(game, hurt) {
  drawnFor = String(Object.values(windowSize()));
  const fresh = picture(game.picture);
  const ready = new Set(game.targets.map(({ action }) => action));
  for (const { cell, action } of game.things) {
    if (action) fresh.append(frame(cell, ready.has(action) ? "target ready" : "target"));
  }
  if (showsWholeMap() || reach[0] || game.status === "lost") {
    const [cx, cy] = game.cell.map((place) => (place + 0.5) * CELL);
    fresh.append(shape("circle", { cx, cy, class: "you" }));
  }
  fresh.append(named);
  const edges = Object.keys(CHEVRONS)
    .filter((side) => game.beyond[side])
    .map((side) => element("span", { className: `beyond ${side}`, title: "The map goes on" }, `${CHEVRONS[side]}\ufe0e`));
  $("board").replaceChildren(element("div", { className: hurt ? "hurt" : "" }, fresh, ...edges));
  fitBoard();
}

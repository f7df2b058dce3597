// The picture of the draft, with its zoom, its marks and the strokes on it.

import { $, CELL, cellAt, finishTyping, frame, picture, shape, spriteUrl } from "../dom.js";
import { draft, edit } from "./draft.js";
import { onGestures } from "./gestures.js";
import { distinct, erased, line, painted, rectangle } from "./painting.js";
import { brush, choose, entryOf, tool } from "./palette.js";

const CELL_PIXELS = { least: 2, legible: 28, fitted: 56, most: 96 };
const MOST_PREVIEWED = 3000;

// Fresh paint shows here until the server's picture of it arrives.
const wet = shape("g", {});
const marks = shape("g", {});
const selection = shape("g", {});

let zoom = 1;
let stroke = null;

const map = () => $("canvas").firstChild;

const cellPixels = () => (map().getAttribute("width") * CELL) / map().viewBox.baseVal.width;

function fit() {
  const room = $("easel").getBoundingClientRect();
  if (!map() || !room.width) return;
  const { width, height } = map().viewBox.baseVal;
  const whole = Math.min(((room.width - 18) * CELL) / width, ((room.height - 18) * CELL) / height);
  const fitted = Math.max(CELL_PIXELS.least, Math.min(CELL_PIXELS.fitted, whole));
  zoom = Math.max(1, Math.min(zoom, CELL_PIXELS.most / fitted));
  map().setAttribute("width", (width / CELL) * fitted * zoom);
  map().setAttribute("height", (height / CELL) * fitted * zoom);
  $("zoom-in").disabled = zoom === CELL_PIXELS.most / fitted;
  $("zoom-out").disabled = zoom === 1;
}

function easelMiddle() {
  const { x, y, width, height } = $("easel").getBoundingClientRect();
  return { clientX: x + width / 2, clientY: y + height / 2 };
}

// What is under the given point stays there.
function zoomBy(factor, { clientX, clientY } = easelMiddle()) {
  if (!map()) return;
  const held = new DOMPoint(clientX, clientY).matrixTransform(map().getScreenCTM().inverse());
  zoom *= factor;
  fit();
  const { x, y } = held.matrixTransform(map().getScreenCTM());
  $("easel").scrollBy(x - clientX, y - clientY);
}

export const zoomOut = () => zoomBy(0);

// On a map that all fits, a swipe scrolls the page, to the settings below.
function pan(right, down, isSwipe) {
  const { scrollWidth, scrollHeight, clientWidth, clientHeight } = $("easel");
  const fits = scrollWidth <= clientWidth && scrollHeight <= clientHeight;
  $(isSwipe && fits ? "edit-view" : "easel").scrollBy(right, down);
}

export function showPicture(svg) {
  const fresh = picture(svg);
  const { scrollLeft, scrollTop } = $("easel");
  wet.replaceChildren(...(stroke ? [stroke.preview] : []));
  fresh.append(wet, marks, selection);
  $("canvas").replaceChildren(fresh);
  fit();
  $("easel").scrollTo(scrollLeft, scrollTop);
}

export function markWarnings(warnings) {
  const flag = (cell, text) => {
    const mark = frame(cell, "flag");
    mark.appendChild(shape("title", {})).textContent = text;
    return mark;
  };
  marks.replaceChildren(...warnings.flatMap(({ cells, text }) => cells.map((cell) => flag(cell, text))));
}

function select(cell) {
  choose("select", cell);
  selection.replaceChildren(frame(cell, "selected"));
}

export function reveal(cell) {
  select(cell);
  zoomBy(Math.max(1, CELL_PIXELS.legible / cellPixels()));
  selection.scrollIntoView({ block: "center", inline: "center" });
  $("edit-view").scrollTo(0, 0);
}

function isOnMap(event) {
  const [x, y] = map() ? cellAt(map(), event) : [];
  return x >= 0 && y >= 0 && x < draft.width && y < draft.height;
}

function cellUnder(event) {
  const [x, y] = cellAt(map(), event);
  const within = (place, size) => Math.max(0, Math.min(size - 1, place));
  return [within(x, draft.width), within(y, draft.height)];
}

function extend(event) {
  const { kind, first, last, cells, preview } = stroke;
  const cell = cellUnder(event);
  if (cells.length && String(cell) === String(last)) return;
  stroke.cells = distinct(kind === "fill" ? rectangle(first, cell) : [...cells, ...line(last, cell)]);
  stroke.last = cell;
  if (kind !== "erase" && brush().type === "player") stroke.cells = [cell];
  const href = spriteUrl(kind === "erase" ? "floor" : entryOf(brush().type).sprite);
  const dab = ([x, y]) => shape("image", { href, x: x * CELL, y: y * CELL, width: CELL, height: CELL });
  preview.replaceChildren(...stroke.cells.slice(-MOST_PREVIEWED).map(dab));
}

function begin(event) {
  if (tool === "select" || !isOnMap(event)) return false;
  finishTyping();
  const cell = cellUnder(event);
  const preview = wet.appendChild(shape("g", {}));
  stroke = { kind: event.button === 2 ? "erase" : tool, first: cell, last: cell, cells: [], preview };
  extend(event);
  return true;
}

function finish(counts) {
  if (!stroke) return;
  const { kind, cells, preview } = stroke;
  stroke = null;
  const layerOf = (type) => entryOf(type)?.layer;
  const entities = () =>
    kind === "erase" ? erased(draft.entities, cells) : painted(draft.entities, cells, brush(), layerOf, $("stack").checked);
  if (!counts || !edit({ entities: entities() })) preview.remove();
}

function tap(event) {
  if (begin(event)) finish(true);
  else if (isOnMap(event)) select(cellUnder(event));
}

export function setUpCanvas() {
  onGestures($("easel"), { begin, extend, finish, tap, pan, zoom: zoomBy });
  $("zoom-in").onclick = () => zoomBy(1.5);
  $("zoom-out").onclick = () => zoomBy(1 / 1.5);
  new ResizeObserver(fit).observe($("easel"), { box: "border-box" });
}

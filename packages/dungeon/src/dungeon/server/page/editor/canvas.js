// The picture of the draft, and strokes on it by mouse, pen or finger.

import { $, CELL, cellAt, frame, picture, shape, spriteUrl } from "../dom.js";
import { draft, edit } from "./draft.js";
import { distinct, erased, line, painted, rectangle } from "./painting.js";
import { brush, choose, entryOf, selected, tool } from "./palette.js";

const CELL_PIXELS = { least: 2, fitted: 56, most: 96 };
const MOST_PREVIEWED = 3000;

// Fresh paint shows here until the server's picture of it arrives.
const wet = shape("g", {});
const marks = shape("g", {});

let zoom = 1;
let stroke = null;

const map = () => $("canvas").firstChild;

export function fit() {
  if (!map()) return;
  const { width, height } = map().viewBox.baseVal;
  const room = $("easel").getBoundingClientRect();
  const fitted = Math.min(CELL_PIXELS.fitted, ((room.width - 18) * CELL) / width, ((room.height - 18) * CELL) / height);
  const pixels = Math.max(CELL_PIXELS.least, fitted * zoom);
  map().setAttribute("width", (width / CELL) * pixels);
  map().setAttribute("height", (height / CELL) * pixels);
  $("zoom-in").disabled = pixels >= CELL_PIXELS.most;
  $("zoom-out").disabled = zoom === 1;
}

export function zoomBy(factor) {
  const easel = $("easel");
  const middle = (scrolled, seen) => (scrolled + seen / 2) * factor - seen / 2;
  const [left, top] = [middle(easel.scrollLeft, easel.clientWidth), middle(easel.scrollTop, easel.clientHeight)];
  zoom = Math.max(1, zoom * factor);
  fit();
  easel.scrollTo(left, top);
}

export function showPicture(svg) {
  const fresh = picture(svg);
  const { scrollLeft, scrollTop } = $("easel");
  wet.replaceChildren(...(stroke ? [stroke.preview] : []));
  fresh.append(wet, marks);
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
  if (selected) select(selected);
}

export function select(cell) {
  choose("select", cell);
  marks.querySelector(".selected")?.remove();
  return marks.appendChild(frame(cell, "selected"));
}

function cellUnder(event) {
  const [x, y] = cellAt(map(), event);
  const within = (place, size) => Math.max(0, Math.min(size - 1, place));
  return [within(x, draft.width), within(y, draft.height)];
}

function extend(cell) {
  const { kind, first, last, cells, preview } = stroke;
  stroke.cells = distinct(kind === "fill" ? rectangle(first, cell) : [...cells, ...line(last, cell)]);
  stroke.last = cell;
  if (kind !== "erase" && brush().type === "player") stroke.cells = [cell];
  const href = spriteUrl(kind === "erase" ? "floor" : entryOf(brush().type).sprite);
  const dab = ([x, y]) => shape("image", { href, x: x * CELL, y: y * CELL, width: CELL, height: CELL });
  preview.replaceChildren(...stroke.cells.slice(-MOST_PREVIEWED).map(dab));
}

function begin(event) {
  if (!map() || stroke || tool === "select" || event.button === 1) return;
  document.activeElement.blur(); // A number that was just typed must count for this stroke.
  const cell = cellUnder(event);
  const preview = wet.appendChild(shape("g", {}));
  stroke = { kind: event.button === 2 ? "erase" : tool, first: cell, last: cell, cells: [], preview };
  $("canvas").setPointerCapture(event.pointerId);
  extend(cell);
}

function end(event) {
  if (!stroke || !event.isPrimary) return;
  const { kind, cells, preview } = stroke;
  stroke = null;
  const layerOf = (type) => entryOf(type)?.layer;
  const entities =
    kind === "erase" ? erased(draft.entities, cells) : painted(draft.entities, cells, brush(), layerOf, $("stack").checked);
  if (event.type === "pointercancel" || !edit({ entities })) preview.remove();
}

export function setUpCanvas() {
  const canvas = $("canvas");
  canvas.onpointerdown = begin;
  canvas.onpointermove = (event) => {
    if (stroke && event.isPrimary && String(cellUnder(event)) !== String(stroke.last)) extend(cellUnder(event));
  };
  canvas.onpointerup = canvas.onpointercancel = end;
  canvas.onclick = (event) => tool === "select" && map() && select(cellUnder(event));
  canvas.oncontextmenu = (event) => event.preventDefault();
  $("zoom-in").onclick = () => zoomBy(1.5);
  $("zoom-out").onclick = () => zoomBy(1 / 1.5);
  addEventListener("resize", fit);
}

// The tools, the entities to paint with, and the fields for a key's number, a colour or logic.

import { $, button, capital, element, options, sprite } from "../dom.js";
import { draft, edit } from "./draft.js";

let kit;
const chosenDetails = {}; // By name, so that a key and its door share a number.

export let tool = "paint";
export let selected = null; // The cell that the Select tool is on.
let brushType = "wall";
let isTyping = false; // An edit made in a field must not replace that field, or the one after it.

export const entryOf = (type) => kit.palette.find((entry) => entry.type === type);

export function brush() {
  const name = entryOf(brushType).detail;
  return name ? { type: brushType, detail: chosenDetails[name] } : { type: brushType };
}

function detailField(name, value, onChange) {
  const { label, first, least, choices, suggestions } = kit.details[name];
  const isNumber = typeof first === "number";
  const field = choices
    ? element("select", {}, new Option("none", ""), ...options(choices))
    : element("input", isNumber ? { type: "number", min: least ?? -1e9, max: 1e9, required: least !== undefined } : {});
  field.value = value ?? "";
  field.onchange = () => {
    if (field.reportValidity()) onChange(field.value === "" ? null : isNumber ? Number(field.value) : field.value);
  };
  if (suggestions) field.setAttribute("list", `${name}-suggestions`);
  return element("label", {}, label, field);
}

function describe({ sprite: image, name }, ...more) {
  return element("div", { className: "row" }, sprite(image), element("b", {}, capital(name)), ...more);
}

function selectedRow(entity) {
  const entry = entryOf(entity.type) ?? { sprite: "none", name: entity.type };
  const index = draft.entities.indexOf(entity);
  const replace = (...others) => edit({ entities: draft.entities.toSpliced(index, 1, ...others) });
  const setDetail = (detail) => {
    isTyping = true;
    replace({ ...entity, detail });
    isTyping = false;
  };
  const row = describe(entry);
  if (entry.detail) row.append(detailField(entry.detail, entity.detail, setDetail));
  if (entity.type !== "player") row.append(button("×", () => replace(), { ariaLabel: `Remove ${entry.name}` }));
  return row;
}

export function drawBrush() {
  if (isTyping) return;
  const quiet = (text) => element("p", { className: "quiet" }, text);
  for (const key of $("tools").children) key.ariaPressed = String(key.dataset.tool === tool);
  const paints = tool === "paint" || tool === "fill";
  for (const key of $("palette").querySelectorAll("button")) key.ariaPressed = String(paints && key.value === brushType);
  $("easel").dataset.tool = tool;
  if (paints) {
    const entry = entryOf(brushType);
    const row = describe(entry);
    const name = entry.detail;
    if (name) row.append(detailField(name, chosenDetails[name], (detail) => (chosenDetails[name] = detail)));
    $("brush").replaceChildren(row, quiet(entry.about));
  } else if (tool === "select" && selected) {
    const here = draft.entities.filter(({ x, y }) => x === selected[0] && y === selected[1]);
    $("brush").replaceChildren(...here.map(selectedRow), quiet(`Cell ${selected}${here.length ? "" : " is empty"}.`));
  } else {
    $("brush").replaceChildren(quiet($("tools").querySelector(`[data-tool=${tool}]`).title));
  }
}

export function choose(nextTool, cell = null) {
  [tool, selected] = [nextTool, cell];
  drawBrush();
}

export function setUpPalette(given) {
  kit = given;
  for (const [name, { first, suggestions }] of Object.entries(kit.details)) {
    chosenDetails[name] = first;
    if (suggestions) document.body.append(element("datalist", { id: `${name}-suggestions` }, ...options(suggestions)));
  }
  const swatch = ({ type, name, sprite: image }) => {
    const pick = () => {
      brushType = type;
      choose(tool === "fill" ? "fill" : "paint");
    };
    return button(sprite(image, { loading: "lazy" }), pick, { className: "tile", value: type, title: name, ariaLabel: name });
  };
  for (const family of new Set(kit.palette.map((entry) => entry.family))) {
    $("palette").append(element("h3", {}, family), ...kit.palette.filter((entry) => entry.family === family).map(swatch));
  }
  for (const key of $("tools").children) key.onclick = () => choose(key.dataset.tool);
}

// The fields for the level as a whole: name, hint, comments, goal and size.

import { $, button, element } from "../dom.js";
import { ask, tell } from "../messages.js";
import { get, inTurn } from "../server.js";
import { draft, edit, rename } from "./draft.js";
import { cutBy, resized } from "./painting.js";
import { entryOf } from "./palette.js";
import * as shelf from "./shelf.js";

const SIDES = ["width", "height"];
const MOST_NAMED = 8;

let kit;
let toggled = {}; // The last press of a goal's button, which a second press takes back exactly.

export function drawSettings() {
  for (const name of ["name", "hint", "goal", ...SIDES]) $(`draft-${name}`).value = draft[name];
  $("draft-comments").value = draft.comments.map(({ text }) => text).join("\n");
  const named = draft.goal.toLowerCase().match(/\w+/g) ?? [];
  for (const key of $("objectives").children) key.ariaPressed = String(named.includes(key.value));
}

async function toggleObjective(toggle) {
  const before = draft.goal;
  const isSecond = toggled.toggle === toggle && toggled.after === before;
  const after = isSecond ? toggled.before : await get("editor/goal", { goal: before, toggle });
  toggled = { toggle, before, after };
  if (draft.goal === before) edit({ goal: after });
}

async function setName(name) {
  const isFree = async () => !shelf.kept(name) || ask(`You have another draft of ${name}. Replace it?`, "Replace");
  if (name && name !== draft.name && (await isFree())) rename(name);
  else drawSettings();
}

// A line keeps its place in the file. A new one goes with the line before it.
function setComments(typed) {
  const unused = [...draft.comments];
  const lines = typed ? typed.split("\n") : [];
  let place = { section: "map", entry: "" };
  const comment = (text) => {
    let index = unused.findIndex((old) => old.text === text);
    if (index < 0 && unused.length && !lines.includes(unused[0].text)) index = 0;
    if (index >= 0) [place] = unused.splice(index, 1);
    return { ...place, text };
  };
  edit({ comments: lines.map(comment) });
}

function losses(width, height) {
  const cut = cutBy(draft, width, height);
  const isVital = ({ type }) => type === "exit" || type === "player";
  const things = cut.filter(({ type }) => type !== "wall").sort((a, b) => isVital(b) - isVital(a));
  const name = ({ type, x, y }) => `The ${entryOf(type)?.name ?? type} at ${x},${y}${type === "player" ? ", who is moved inside" : ""}`;
  const count = (number, what) => (number > 0 ? [`${number} ${what}${number > 1 ? "s" : ""}`] : []);
  return [...things.slice(0, MOST_NAMED).map(name), ...count(things.length - MOST_NAMED, "more thing"), ...count(cut.length - things.length, "wall")];
}

async function resize() {
  if (!SIDES.every((side) => $(`draft-${side}`).reportValidity())) return;
  const [width, height] = SIDES.map((side) => Number($(`draft-${side}`).value));
  if (width * height > kit.maxArea) {
    tell(`A map can have at most ${kit.maxArea.toLocaleString("en")} cells.`, "error");
    return drawSettings();
  }
  const body = losses(width, height).map((loss) => element("p", {}, loss));
  if (body.length && !(await ask(`A map of ${width} by ${height} would cut these`, "Cut them", { body }))) return drawSettings();
  edit({ width, height, entities: resized(draft, width, height) });
}

export function setUpSettings(given) {
  kit = given;
  $("draft-name").onchange = ({ target }) => setName(target.value.trim());
  $("draft-comments").onchange = ({ target }) => setComments(target.value);
  for (const name of ["hint", "goal"]) $(`draft-${name}`).onchange = ({ target }) => edit({ [name]: target.value.trim() });
  for (const side of SIDES) $(`draft-${side}`).onchange = resize;
  $("objectives").append(...kit.objectives.map((value) => button(value, () => inTurn(() => toggleObjective(value)), { value })));
  // A field fires no change when its page is reloaded or closed.
  document.addEventListener("visibilitychange", () => {
    if (document.activeElement.matches("textarea, #draft-goal, #rules input")) document.activeElement.dispatchEvent(new Event("change"));
  });
}

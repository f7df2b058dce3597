// The fields for the level as a whole: name, hint, goal, size and rules.

import { $, button, element } from "../dom.js";
import { tell } from "../messages.js";
import { draft, edit } from "./draft.js";
import { resized } from "./painting.js";

const TEXTS = ["name", "hint", "goal"];
const SIDES = ["width", "height"];

let kit;

const words = (name) => name.replaceAll("_", " ");
const setRule = (name, value) => edit({ rules: { ...draft.rules, [name]: value } });
const goalWords = () => draft.goal.toLowerCase().match(/\w+/g) ?? [];

function ruleRow([name, value]) {
  const isSwitch = typeof kit.rules[name] === "boolean";
  const field = element("input", isSwitch ? { type: "checkbox", checked: value } : { type: "number", step: "any", value, required: true });
  field.onchange = () => field.reportValidity() && setRule(name, isSwitch ? field.checked : Number(field.value));
  const reset = () => edit({ rules: Object.fromEntries(Object.entries(draft.rules).filter(([other]) => other !== name)) });
  const label = element("label", { title: `Usually ${kit.rules[name]}` }, words(name), field);
  return element("div", { className: "row" }, label, button("×", reset, { ariaLabel: `Reset ${words(name)}` }));
}

export function drawSettings() {
  for (const name of [...TEXTS, ...SIDES]) $(`draft-${name}`).value = draft[name];
  for (const key of $("objectives").children) key.ariaPressed = String(goalWords().includes(key.value));
  $("own-rules").replaceChildren(...Object.entries(draft.rules).map(ruleRow));
}

// The buttons write a goal that asks for all of them. Anything else is typed.
function toggleObjective(name) {
  const wanted = kit.objectives.filter((other) => goalWords().includes(other) !== (other === name));
  edit({ goal: wanted.join(" AND ") });
}

function resize() {
  if (!SIDES.every((side) => $(`draft-${side}`).reportValidity())) return;
  const [width, height] = SIDES.map((side) => Number($(`draft-${side}`).value));
  if (width * height <= kit.maxArea) return edit({ width, height, entities: resized(draft, width, height) });
  tell(`A map can have at most ${kit.maxArea.toLocaleString("en")} cells.`, "error");
  drawSettings();
}

export function setUpSettings(given) {
  kit = given;
  for (const name of TEXTS) $(`draft-${name}`).onchange = ({ target }) => edit({ [name]: target.value.trim() });
  for (const side of SIDES) $(`draft-${side}`).onchange = resize;
  $("objectives").append(...kit.objectives.map((value) => button(value, () => toggleObjective(value), { value })));
  $("add-rule").append(new Option("Change a rule…", ""), ...Object.keys(kit.rules).sort().map((name) => new Option(words(name), name)));
  $("add-rule").onchange = ({ target }) => {
    setRule(target.value, draft.rules[target.value] ?? kit.rules[target.value]);
    target.value = "";
  };
}

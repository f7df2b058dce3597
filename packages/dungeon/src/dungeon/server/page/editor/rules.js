// The level's rules, in groups. The fields are made once, so that none loses the focus to an edit.

import { $, button, capital, element } from "../dom.js";
import { draft, edit } from "./draft.js";

const groups = [];

function set(rule, value) {
  const rules = { ...draft.rules, [rule.name]: value };
  if (value === rule.default) delete rules[rule.name];
  edit({ rules });
}

function row(rule) {
  const words = capital(rule.name.replaceAll("_", " "));
  const isFlag = typeof rule.default === "boolean";
  const field = element("input", isFlag ? { type: "checkbox" } : { type: "number", min: 0, step: rule.whole ? 1 : "any" });
  const draw = () => {
    field[isFlag ? "checked" : "value"] = draft.rules[rule.name] ?? rule.default;
    item.classList.toggle("changed", rule.name in draft.rules);
  };
  field.onchange = () => {
    if (!field.reportValidity()) return;
    set(rule, isFlag ? field.checked : field.value === "" ? rule.default : Number(field.value));
    draw();
  };
  // Tab goes from field to field. On a keyboard, emptying one resets it.
  const reset = button("×", () => set(rule, rule.default), { ariaLabel: `Reset ${words}`, title: "Reset", tabIndex: -1 });
  const usual = isFlag ? (rule.default ? "on" : "off") : rule.default;
  const about = element("p", { className: "quiet" }, `${rule.about} Default: ${usual}.`);
  const item = element("li", {}, element("label", {}, words, field), reset, about);
  return { item, draw, text: [rule.name, words, rule.group, rule.about].join(" ").toLowerCase() };
}

export function drawRules() {
  for (const { name, part, rows } of groups) {
    for (const { draw } of rows) draw();
    const changed = part.querySelectorAll(".changed").length;
    part.firstChild.textContent = changed ? `${name}: ${changed} changed` : name;
  }
}

function search() {
  const wanted = $("find-rule").value.toLowerCase().split(" ").filter(Boolean);
  for (const { part, rows } of groups) {
    for (const { item, text } of rows) item.hidden = !wanted.every((word) => text.includes(word));
    part.hidden = rows.every(({ item }) => item.hidden);
    part.open = wanted.length > 0;
  }
  $("find-rule").scrollIntoView(); // What it finds is below it.
}

export function setUpRules(rules) {
  for (const name of new Set(rules.map((rule) => rule.group))) {
    const rows = rules.filter((rule) => rule.group === name).map(row);
    const part = element("details", {}, element("summary", {}), element("ul", {}, ...rows.map(({ item }) => item)));
    groups.push({ name, part, rows });
    $("rules").append(part);
  }
  $("find-rule").oninput = search;
}

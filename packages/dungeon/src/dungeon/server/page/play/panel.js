// The words around the board: health, goal, news, legend, and the banner at the end.

import { $, capital, element, sprite } from "../dom.js";

export function say(text, kind = "") {
  Object.assign($("news"), { textContent: capital(text), className: kind, scrollTop: 0 });
}

export const about = (game, type) => game.legend.find((entry) => entry.type === type)?.about ?? "";

const entry = (thing) =>
  element("li", {}, sprite(thing.sprite), element("p", {}, element("b", {}, `${capital(thing.name)}.`), ` ${thing.about}`));

export function drawPanel(game) {
  const full = game.fullHealth;
  $("name").textContent = game.name;
  Object.assign($("health-bar"), { max: full, low: full / 4, high: full / 2, optimum: full, value: game.health });
  $("health").textContent = `${Number(game.health.toFixed(2))} / ${full}`;
  $("goals").textContent = game.goals;
  $("effects").textContent = game.effects.join(", ");
  $("level-hint").textContent = game.hint;
  $("details").textContent = `Tick ${game.tick}, ${game.mode} mode, seed ${game.seed}`;
  $("legend").replaceChildren(...game.legend.map(entry));
  $("recipes").replaceChildren(...game.recipes.map(entry));
  $("log").replaceChildren(...game.log.map((line) => element("li", {}, line)));
  $("undo").disabled = !game.undoable;
  for (const control of [...$("pad").querySelectorAll("[data-move]"), $("hint"), $("solution")]) {
    control.disabled = game.status !== "playing";
  }
  if (game.undoable) say(game.events.join(" "));
  else say(game.hint || "Tap anything to learn what it is.", "quiet");
}

export function showBanner(kind, title, text, buttons) {
  Object.assign($("ending"), { className: kind, hidden: false });
  $("ending-title").textContent = title;
  $("ending-text").textContent = text;
  $("ending-buttons").replaceChildren(...buttons);
  buttons[0].classList.add("primary");
}

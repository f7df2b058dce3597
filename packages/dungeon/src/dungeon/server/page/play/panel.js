// The words around the board: health, goal, news and legend.

import { cellsIn, linked } from "../cells.js";
import { $, capital, element, sprite } from "../dom.js";
import { inTurn } from "../server.js";
import { isInView, markCells, reachFor } from "./board.js";
import { game, refresh } from "./game.js";

// Marks the cells, and widens the view if they are outside it.
async function showCells(cells) {
  if (!cells.every(isInView)) {
    reachFor(cells, game.cell);
    await inTurn(refresh);
  }
  markCells(cells);
  $("board").scrollIntoView({ block: "nearest" });
}

export const showCellsIn = (text) => showCells(cellsIn(text, game.size));

const withLinks = (text) => linked(text, game.size, (cell) => showCells([cell]));

// The cells that the latest message names are marked on the board.
export function write(part, text) {
  part.replaceChildren(element("span", {}, ...withLinks(text)));
  markCells(cellsIn(text, game.size));
}

export function say(text, kind = "") {
  write($("news"), capital(text));
  Object.assign($("news"), { className: kind, scrollTop: 0 });
}

export const about = (type) => game.legend.find((entry) => entry.type === type)?.about ?? "";

const entry = (thing) =>
  element("li", {}, sprite(thing.sprite), element("p", {}, element("b", {}, `${capital(thing.name)}.`), ` ${thing.about}`));

export function drawPanel() {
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
  $("log").replaceChildren(...game.log.map((line) => element("li", {}, ...withLinks(line))));
  $("undo").disabled = !game.undoable;
  for (const control of [...$("pad").querySelectorAll("[data-move]"), $("hint"), $("solution")]) {
    control.disabled = game.status !== "playing";
  }
  if (game.undoable) say(game.events.join(" "));
  else say(game.hint || "Tap anything to learn what it is.", "quiet");
}

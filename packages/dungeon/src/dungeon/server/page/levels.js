// The list of levels, generated levels and saved games.

import { $, button, capital, element, options } from "./dom.js";
import { editMap } from "./editor/files.js";
import { tell } from "./messages.js";
import { peek, start, wonLevels } from "./play/game.js";
import { attempt, get } from "./server.js";
import * as views from "./views.js";

const POLL_MILLISECONDS = 2000;
const FILTER_FROM = 13;

let game = null;
let shown = "";
let poll;

async function list() {
  const listing = await get("levels");
  const fresh = JSON.stringify([listing, game?.name, game?.save, wonLevels()]);
  if (fresh === shown) return;
  shown = fresh;
  const { levels, leftOut, saves } = listing;
  $("cards").replaceChildren(...levels.map(card));
  $("left-out").replaceChildren(...leftOut.map((note) => element("li", {}, note)));
  $("filter").hidden = levels.length < FILTER_FROM && !$("filter").value;
  filter();
  const chosen = $("saves").value;
  $("saves").replaceChildren(...options(saves));
  $("saves").value = [game?.save, chosen, ...saves].find((name) => saves.includes(name));
  $("saved").hidden = saves.length === 0;
}

function card({ name, hint, size, warnings, fault, version }) {
  const src = `/api/levels/picture/?${new URLSearchParams({ name, version })}`;
  const face = fault
    ? element("span", { className: "thumbnail" }, "This file cannot be read. Tap to see why.")
    : element("img", { loading: "lazy", src, alt: "", className: "thumbnail" });
  const title = element("b", {}, name);
  if (wonLevels().includes(name)) title.append(element("span", { className: "won" }, "won"));
  const open = () => (fault ? tell(fault, "file") : start("new", { name }));
  const main = element("button", { className: "level", ariaLabel: name, onclick: open }, face, title, element("span", { className: "hint" }, hint));
  const foot = element("div", { className: "row quiet" }, element("span", {}, size?.join(" × ") ?? ""));
  if (warnings.length) {
    const label = `${warnings.length} warning${warnings.length > 1 ? "s" : ""}`;
    foot.append(button(label, () => tell(warnings.join("\n"), "file"), { className: "warning" }));
  }
  if (!fault) foot.append(button("Edit", () => editMap(name), { ariaLabel: `Edit ${name}` }));
  return element("li", { ariaCurrent: name === game?.name ? "true" : null }, main, foot);
}

function filter() {
  const wanted = $("filter").value.trim().toLowerCase();
  for (const item of $("cards").children) item.hidden = !item.firstChild.ariaLabel.toLowerCase().includes(wanted);
}

// Files that are added or changed outside the page appear by themselves.
function watch() {
  const again = async () => {
    if (!document.hidden) await list().catch(() => {}); // The next click reports a dead server.
    if (views.current === "levels") watch();
  };
  clearTimeout(poll);
  poll = setTimeout(again, POLL_MILLISECONDS);
}

// The lists follow the game in play.
async function enter() {
  game = await peek();
  if (game) $("mode").value = game.mode;
  await list();
}

export function setUpLevels({ modes, difficulties, mechanisms }) {
  const boxes = mechanisms.map((value) => element("input", { type: "checkbox", value }));
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value).join(",");
  const generate = (difficulty) =>
    button(capital(difficulty), () => start("generate", { difficulty, with: ticked() }), { className: "primary" });
  $("mode").append(...options(modes));
  $("mechanisms").append(...boxes.map((box) => element("label", { className: "check" }, box, box.value)));
  $("difficulties").append(...difficulties.map(generate));
  $("maze").onclick = () => start("maze");
  $("filter").oninput = filter;
  $("load-game").onsubmit = (event) => {
    event.preventDefault();
    start("load", { name: $("saves").value });
  };
  views.define("levels", ["levels-view"], () => attempt(enter).then(watch), () => clearTimeout(poll));
}

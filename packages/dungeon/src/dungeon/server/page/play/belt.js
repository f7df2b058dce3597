// What the player holds and can do now, as buttons.

import { $, button, capital, element, picture, sprite } from "../dom.js";
import { about, say } from "./panel.js";

// The item to use with the next step. It goes by name, as time travel gives items new ids.
let readied = null;

export function takeReadied() {
  const name = readied;
  readied = null;
  return name;
}

const verb = (word) => element("span", { className: "verb" }, word);

function tile({ picture: svg, label, durability }, onclick, ariaLabel) {
  const count = element("span", { className: "count" }, label.match(/^\d+/)?.[0] ?? "");
  const wear = element("span", { className: "wear" }, durability ?? "");
  return element("button", { className: "tile", title: label, ariaLabel, onclick }, picture(svg), count, wear);
}

// `act` takes an action. `use` takes the name of an item to use at once.
export function drawBelt(game, act, use) {
  if (!game.inventory.some(({ name }) => name === readied)) readied = null;

  const usable = (item) => {
    const toggle = () => {
      readied = readied === item.name ? null : item.name;
      drawBelt(game, act, use);
      say(readied ? `You will use the ${item.name} with your next step.` : "");
    };
    const now = tile(item, () => use(item.name), `Use ${item.name}`);
    now.append(verb("Use"));
    const pressed = String(readied === item.name);
    const later = button("Next step", toggle, { ariaLabel: `Use ${item.name} on the next step`, ariaPressed: pressed });
    return element("span", { className: "usable" }, now, later);
  };
  const kept = (item) => tile(item, () => say(`${item.label}. ${about(item.type)}`), item.label);
  const deed = (word, title, { type, action }) =>
    element("button", { className: "tile", title, ariaLabel: title, onclick: () => act(action) }, sprite(type), verb(word));
  const build = (item) => deed("Build", `Build ${item.label}`, item);
  const interact = (target) => deed(capital(target.label.split(" the ")[0]), capital(target.label), target);

  $("usables").replaceChildren(...game.inventory.filter((item) => item.usable).map(usable));
  $("deeds").replaceChildren(...game.buildables.map(build), ...game.targets.map(interact));
  $("inventory").replaceChildren(...game.inventory.filter((item) => !item.usable).map(kept));
  $("rewind").hidden = !game.canRewind;
}

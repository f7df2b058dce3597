// Which of the page's views is shown. The address holds it, so Back and a reload work.

import { $, finishTyping } from "./dom.js";
import { hush } from "./messages.js";

const views = new Map();

export let current = null;

// `parts` are the ids of the elements that show with the view.
export function define(name, parts, enter, leave = () => {}) {
  views.set(name, { parts, enter, leave });
}

export function go(name, { replace = false } = {}) {
  if (location.hash !== `#${name}`) history[replace ? "replaceState" : "pushState"](null, "", `#${name}`);
  show(name);
}

function show(name) {
  const view = views.get(name);
  if (!view) return go("play", { replace: true });
  finishTyping();
  views.get(current)?.leave();
  current = name;
  document.body.dataset.view = name;
  for (const { parts } of views.values()) for (const id of parts) $(id).hidden = !view.parts.includes(id);
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  hush();
  $(view.parts[0]).scrollTo(0, 0);
  view.enter();
}

export function showFirstView() {
  addEventListener("popstate", () => show(location.hash.slice(1)));
  if (!current) show(location.hash.slice(1));
}

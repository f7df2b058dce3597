// This tab's game: starting it, acting in it and saving it. A draft on trial is a second game.

import { $, element } from "../dom.js";
import { ask, hushIf, tell, writeAsking } from "../messages.js";
import { get, inTurn, post } from "../server.js";
import { forBrowser } from "../storage.js";
import * as views from "../views.js";
import { windowSize } from "./board.js";

const listeners = [];

export let game = null; // The server's latest account of the game that is shown.

export const onChange = (listener) => listeners.push(listener);
export const wonLevels = () => forBrowser.get("won") ?? [];
export const isTrial = () => views.current === "trial";

// Every request about the game says which game it means, and how much of the map fits.
export const where = () => ({ trial: isTrial(), ...windowSize() });

// The tab's real game, wherever the page is, with next to no picture.
export const peek = () => get("play", { columns: 1, rows: 1 });

export function adopt(state) {
  const before = game;
  game = state;
  if (!game) return;
  for (const listener of listeners) listener(before);
}

export function noteWin() {
  if (!isTrial()) forBrowser.set("won", [...new Set([...wonLevels(), game.name])]);
}

export async function refresh() {
  adopt(await get("play", where()));
}

// Changes the game, and resolves to the refusal's message if there was one.
// `query` is called when its turn comes, so that it sees the game as it is by then.
export function change(path, query) {
  const view = views.current; // A key pressed in a trial must never reach the real game.
  return inTurn(async () => {
    const asked = game && views.current === view && query();
    if (!asked) return;
    try {
      adopt(await post(`play/${path}`, { ...asked, ...where() }));
      hushIf("error");
    } catch (error) {
      await refresh();
      if (game) return error.message;
      views.go("levels");
      throw error;
    }
  });
}

// Starts another game in place of this one, after asking if that would lose play.
export async function start(path, query = {}) {
  const trial = isTrial();
  const mode = $("mode").value;
  const old = trial ? null : await inTurn(peek);
  if (old?.unsaved) {
    const body = [`Your game of ${old.name} is not saved, and will be lost.`];
    if (!(await ask("Leave this game?", "Leave it", { body }))) return;
  }
  await inTurn(async () => {
    if (path === "generate") tell("Making a level…", "working");
    const { view, faults } = await post(`play/${path}`, { mode, ...query, trial, columns: 1, rows: 1 });
    views.go(view ?? (trial ? "trial" : "play"));
    if (faults?.length) tell(faults.join("\n"), "file");
  });
}

export async function save() {
  const value = await inTurn(() => get("play/save-name"));
  if (value === undefined) return;
  const field = element("input", { value, required: true, ariaLabel: "Name of the save" });
  const answer = ask("Save the game", "Save", { body: [field] });
  field.select();
  if (!(await answer)) return;
  const name = field.value;
  if (await writeAsking((replace) => inTurn(() => post("play/save", { name, replace })))) tell(`Saved as ${name}`);
}

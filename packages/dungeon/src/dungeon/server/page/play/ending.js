// The banner under the board: a win, a death or a dead end, each with a way on.

import { $, button } from "../dom.js";
import { inTurn } from "../server.js";
import * as views from "../views.js";
import { change, game, isTrial, noteWin, refresh, start } from "./game.js";
import { retreat, stuck, takeOver } from "./helper.js";
import { write } from "./panel.js";

export function undo(steps = 1) {
  takeOver();
  change("undo", () => game.undoable && { steps });
}

export const restart = () => start("restart", { mode: game.mode });

function show(kind, title, text, buttons) {
  Object.assign($("ending"), { className: kind, hidden: false });
  $("ending-title").textContent = title;
  write($("ending-text"), text);
  $("ending-buttons").replaceChildren(...buttons.filter(Boolean));
  $("ending-buttons").firstChild.classList.add("primary");
}

function onward() {
  if (isTrial()) return button("Back to editor", () => views.go("edit"));
  if (!game.following) return button("Choose a level", () => views.go("levels"));
  const { path, ...query } = game.following;
  return button("Next level", () => start(path, { ...query, mode: game.mode }));
}

// A win is the player's only if they played all of it.
function showWin() {
  const buttons = [onward(), button("Play again", restart)];
  const took = `It took ${game.tick} tick${game.tick === 1 ? "" : "s"}.`;
  if (game.sinceShown) {
    const back = game.sinceShown <= game.undoable && button("Take it back", () => undo(game.sinceShown));
    show("won", "That is one way", "Now it is your turn.", [back, ...buttons]);
  } else if (game.undoable) {
    noteWin();
    show("won", "You win!", took, buttons);
  } else {
    show("won", "This game is already won", took, buttons);
  }
}

function playOn() {
  takeOver();
  inTurn(refresh);
}

export function drawEnding() {
  const again = button("Try again", restart);
  $("ending").hidden = true;
  if (game.status === "won") showWin();
  else if (game.status === "lost") show("lost", "You died", game.death ?? "", [game.undoable && button("Undo", () => undo()), again]);
  else if (stuck) show("lost", stuck.stuck, stuck.advice, [stuck.canRetreat && button("Undo", retreat), again, button("Play on", playOn)]);
}

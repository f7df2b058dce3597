// The play view: what each key, button, tap and swipe does.

import { $, button, capital, cellAt, onKey } from "../dom.js";
import { editGame } from "../editor/files.js";
import { inTurn, isBehind } from "../server.js";
import * as views from "../views.js";
import { drawBelt, takeReadied } from "./belt.js";
import { drawBoard, isOutgrown, showsWholeMap } from "./board.js";
import { change, game, isTrial, noteWin, onChange, refresh, save, start } from "./game.js";
import { hint, showSolution, shownSteps, stopHelping, takeOver } from "./helper.js";
import { about, drawPanel, say, showBanner } from "./panel.js";

const SWIPE_PIXELS = 24;
const MOVES = {
  arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right",
  w: "up", s: "down", a: "left", d: "right", " ": "wait", ".": "wait",
};

const focusBoard = () => $("board").focus({ preventScroll: true });

// `action` is called when its turn comes. `explanation` is added to a refusal.
async function play(action, explanation = "") {
  takeOver();
  focusBoard();
  const refusal = await change("act", () => game.status === "playing" && { action: action() });
  if (refusal) say(`${refusal}. ${explanation}`, "refusal");
}

const act = (action, explanation) => play(() => action, explanation);
const use = (name) => step("wait", name);

function step(way, name = takeReadied()) {
  play(() => {
    const item = game.inventory.find((held) => held.name === name);
    return item ? `${way}+${item.action}` : way;
  });
}

function undo(steps = 1) {
  takeOver();
  change("undo", () => game.undoable && { steps });
}

const restart = () => start("restart", { mode: game.mode });

function tapCell([x, y]) {
  stopHelping();
  const things = game.things.filter(({ cell }) => cell[0] === x && cell[1] === y);
  const target = game.status === "playing" && things.find(({ action }) => action);
  if (target) act(target.action, about(game, target.type));
  else if (things.length) say(things.map((it) => `${capital(it.label)}. ${about(game, it.type)}`).join(" "));
}

function toggleWholeMap() {
  $("whole").ariaPressed = String(!showsWholeMap());
  inTurn(refresh);
}

function stuck(advice) {
  showBanner("lost", "A dead end", advice, [
    ...(game.undoable ? [button("Undo", () => undo()), button("Try again", restart)] : []),
    button("Play on", () => ($("ending").hidden = true)),
  ]);
}

function drawEnding() {
  $("ending").hidden = true;
  if (game.status === "lost") {
    const back = game.undoable ? [button("Undo", () => undo())] : [];
    showBanner("lost", "You died", game.death ?? "", [...back, button("Try again", restart)]);
  } else if (game.status === "won") {
    const { path, ...query } = game.following ?? {};
    let onward = button("Choose a level", () => views.go("levels"));
    if (path) onward = button("Next level", () => start(path, { ...query, mode: game.mode }));
    if (isTrial()) onward = button("Back to editor", () => views.go("edit"));
    const buttons = [onward, button("Play again", restart)];
    if (shownSteps) {
      const steps = shownSteps;
      showBanner("won", "That is one way", "Now it is your turn.", [button("Take it back", () => undo(steps)), ...buttons]);
    } else {
      noteWin();
      showBanner("won", "You win!", `It took ${game.tick} tick${game.tick === 1 ? "" : "s"}.`, buttons);
    }
  }
}

function draw(before) {
  drawPanel(game);
  drawBelt(game, act, use);
  drawBoard(game, game.tick === before?.tick + 1 && game.health < before.health);
  drawEnding();
}

function enter() {
  takeOver();
  takeReadied();
  $("ending").hidden = true;
  $("board").replaceChildren();
  focusBoard();
  inTurn(async () => {
    await refresh();
    if (!game && !$("play-view").hidden) views.go(isTrial() ? "edit" : "levels", { replace: true });
  });
}

function listenToBoard() {
  let down = null;
  $("board").onpointerdown = (event) => (down = event);
  $("board").onpointerup = (event) => {
    if (!down || event.pointerType === "mouse") return;
    const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
    if (Math.hypot(dx, dy) < SWIPE_PIXELS) return;
    if (Math.abs(dx) > Math.abs(dy)) step(dx > 0 ? "right" : "left");
    else step(dy > 0 ? "down" : "up");
  };
  $("board").onclick = (event) => {
    const map = $("board").querySelector("svg");
    if (map) tapCell(cellAt(map, event));
  };
}

function listenToKeys() {
  const commands = { z: undo, "ctrl+z": undo, h: () => hint(stuck), m: toggleWholeMap };
  onKey($("play-view"), (key, event) => {
    if (key === "enter" && event.target === $("board") && !$("ending").hidden) {
      $("ending-buttons").firstChild.click();
      return true;
    }
    const command = MOVES[key] ? () => step(MOVES[key]) : commands[key];
    // A held key must not run on after it is let go.
    if (command && !(event.repeat && isBehind())) command();
    return command;
  });
}

export function setUpControls() {
  onChange(draw);
  listenToBoard();
  listenToKeys();
  for (const key of $("pad").querySelectorAll("[data-move]")) key.onclick = () => step(key.dataset.move);
  // After a click, Space must wait a tick and not press that button again.
  $("pad").onmousedown = (event) => event.preventDefault();
  $("undo").onclick = () => undo();
  $("hint").onclick = () => hint(stuck);
  $("whole").onclick = toggleWholeMap;
  $("help").onclick = () => {
    $("keys-part").open = $("legend-part").open = true;
    $("keys-part").scrollIntoView({ behavior: "smooth" });
  };
  $("solution").onclick = () => {
    scrollTo(0, 0);
    focusBoard();
    showSolution(stuck);
  };
  $("game-buttons").onclick = stopHelping;
  $("restart").onclick = restart;
  $("save").onclick = () => save().then(focusBoard);
  $("edit-level").onclick = editGame;
  $("rewind").onsubmit = (event) => {
    event.preventDefault();
    act(`rewind:${$("ticks").value}`);
  };
  addEventListener("resize", () => game && !$("play-view").hidden && isOutgrown() && !isBehind() && inTurn(refresh));
  views.define("play", ["play-view", "game-buttons"], enter, stopHelping);
  views.define("trial", ["play-view", "back"], enter, stopHelping);
}

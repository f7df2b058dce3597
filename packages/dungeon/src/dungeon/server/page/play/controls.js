// The play view: what each key, button, tap and swipe does.

import { $, capital, cellAt, onKey, preventFlings } from "../dom.js";
import { editGame } from "../editor/files.js";
import { inTurn, isBehind } from "../server.js";
import * as views from "../views.js";
import { drawBelt, takeReadied } from "./belt.js";
import { drawBoard, fitBoard, isOutgrown, showsWholeMap } from "./board.js";
import { drawEnding, restart, undo } from "./ending.js";
import { change, game, isTrial, onChange, refresh, save } from "./game.js";
import { hint, showSolution, stopHelping, takeOver } from "./helper.js";
import { drawPanel, say } from "./panel.js";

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
  if (refusal && game) say(`${refusal}. ${explanation}`, "refusal");
}

const act = (action, explanation) => play(() => action, explanation);
const use = (name) => step("wait", name);

function step(way, name = takeReadied()) {
  play(() => {
    const item = game.inventory.find((held) => held.name === name);
    return item ? `${way}+${item.action}` : way;
  });
}

function tapCell([x, y]) {
  stopHelping();
  const things = game.things.filter(({ cell }) => cell[0] === x && cell[1] === y);
  const target = game.status === "playing" && things.find(({ action }) => action);
  if (target) act(target.action, target.about);
  else if (things.length) say(things.map((it) => `${capital(it.label)}. ${it.about}`).join(" "));
}

function toggleWholeMap() {
  $("whole").ariaPressed = String(!showsWholeMap());
  inTurn(refresh);
}

function draw(before) {
  drawPanel();
  drawBelt(game, act, use);
  drawEnding();
  drawBoard(game, game.tick === before?.tick + 1 && game.health < before.health);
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
  preventFlings($("board"));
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
  const commands = { z: undo, "ctrl+z": undo, h: hint, m: toggleWholeMap };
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
  $("hint").onclick = hint;
  $("whole").onclick = toggleWholeMap;
  $("help").onclick = () => {
    $("keys-part").open = $("legend-part").open = true;
    $("keys-part").scrollIntoView({ behavior: "smooth" });
  };
  $("solution").onclick = () => {
    $("play-view").scrollTo(0, 0);
    focusBoard();
    showSolution();
  };
  $("game-buttons").onclick = stopHelping;
  $("restart").onclick = restart;
  $("save").onclick = () => save().then(focusBoard);
  $("edit-level").onclick = editGame;
  $("rewind").onsubmit = (event) => {
    event.preventDefault();
    act(`rewind:${$("ticks").value}`);
  };
  new ResizeObserver(fitBoard).observe($("board"));
  addEventListener("resize", () => game && !$("play-view").hidden && isOutgrown() && !isBehind() && inTurn(refresh));
  views.define("play", ["play-view", "game-buttons"], enter, stopHelping);
  views.define("trial", ["play-view", "back"], enter, stopHelping);
}

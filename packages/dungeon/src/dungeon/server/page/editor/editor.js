// The editor view: it joins the parts, and goes to a trial of the draft and back.

import { $, onKey, options } from "../dom.js";
import { attempt, inTurn } from "../server.js";
import * as views from "../views.js";
import { setUpCanvas } from "./canvas.js";
import { check, review, send, stopChecking } from "./checks.js";
import { canRedo, canUndo, onEdit, redo, undo } from "./draft.js";
import { followFormat, listDrafts, listMaps, setUpFiles } from "./files.js";
import { drawBrush, setUpPalette } from "./palette.js";
import { drawRules, setUpRules } from "./rules.js";
import { drawSettings, setUpSettings } from "./settings.js";

function draw() {
  if (views.current !== "edit") return;
  $("edit-undo").disabled = !canUndo();
  $("edit-redo").disabled = !canRedo();
  drawBrush();
  drawSettings();
  drawRules();
  listDrafts();
  check();
}

function enter() {
  draw();
  followFormat();
  attempt(listMaps);
}

function tryDraft() {
  stopChecking();
  inTurn(async () => {
    await send("try", { trial: true, columns: 1, rows: 1 }).catch((error) => {
      check();
      throw error;
    });
    views.go("trial");
  });
}

export function setUpEditor({ modes, difficulties }, kit) {
  setUpPalette(kit);
  setUpCanvas();
  setUpSettings(kit);
  setUpRules(kit.rules);
  setUpFiles(difficulties, kit.writable);
  onEdit(draw);
  $("edit-mode").append(...options(modes));
  $("edit-mode").onchange = check;
  $("edit-undo").onclick = undo;
  $("edit-redo").onclick = redo;
  $("review").onclick = review;
  $("show-route").onchange = ({ target }) => $("canvas").classList.toggle("no-route", !target.checked);
  $("try").onclick = tryDraft;
  $("back").onclick = () => views.go("edit");
  onKey($("edit-view"), (key, { shiftKey, repeat }) => {
    const back = shiftKey ? redo : undo;
    const command = { z: back, "ctrl+z": back, y: redo, "ctrl+y": redo, p: !repeat && tryDraft }[key];
    if (command) command();
    return command;
  });
  onKey($("back"), (key, { repeat }) => key === "p" && !repeat && views.go("edit"));
  views.define("edit", ["edit-view", "try"], enter, stopChecking);
}

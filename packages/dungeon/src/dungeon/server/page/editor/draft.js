// The level being edited, with its undo history. A draft is never changed: an edit makes a new one.

import { tell } from "../messages.js";
import { forBrowser, forTab } from "../storage.js";
import { framed } from "./painting.js";

const MOST_UNDONE = 200;
const listeners = [];

let past = [];
let future = [];

export let draft = forTab.get("draft") ?? forBrowser.get("draft") ?? blank();

export const onEdit = (listener) => listeners.push(listener);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

export function blank(width = 13, height = 9) {
  const ends = [{ type: "player", x: 1, y: 1 }, { type: "exit", x: width - 2, y: height - 2 }];
  const entities = framed(ends, width, height);
  return { name: "my-level", hint: "", width, height, goal: "exit", rules: {}, entities };
}

function become(next) {
  draft = next;
  forBrowser.set("draft", draft);
  if (!forTab.set("draft", draft)) tell("This browser cannot keep the draft: download it before you leave.", "error");
  for (const listener of listeners) listener();
}

export function edit(changes) {
  const next = { ...draft, ...changes };
  if (JSON.stringify(next) === JSON.stringify(draft)) return false;
  past = [...past.slice(1 - MOST_UNDONE), draft];
  future = [];
  become(next);
  return true;
}

export function undo() {
  if (!canUndo()) return;
  future.push(draft);
  become(past.pop());
}

export function redo() {
  if (!canRedo()) return;
  past.push(draft);
  become(future.pop());
}

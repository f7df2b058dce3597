// The level being edited, with its undo history. A draft is never changed: an edit makes a new one.

import { tell } from "../messages.js";
import { forTab } from "../storage.js";
import { framed } from "./painting.js";
import * as shelf from "./shelf.js";

const MOST_UNDONE = 200;
const listeners = [];
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

let past = [];
let future = [];
let unkept = null; // The draft for which the browser had no room, until a file holds it.

export let draft = shelf.upgraded(forTab.get("draft")) ?? shelf.latest() ?? blank();

// Each draft as this tab last had it. If the shelf has another, then another tab has been at work.
const lastHad = new Map([[draft.name, draft]]);

export const onEdit = (listener) => listeners.push(listener);
export const isAtRisk = () => unkept === draft;
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const wouldReplace = (other) => shelf.kept(other.name) && !same(shelf.kept(other.name), other);

export function blank(width = 13, height = 9) {
  const ends = [{ type: "player", x: 1, y: 1 }, { type: "exit", x: width - 2, y: height - 2 }];
  const notes = { hint: "", comments: [], symbols: [] };
  return { name: shelf.freeName("my-level"), ...notes, width, height, goal: "exit", rules: {}, entities: framed(ends, width, height) };
}

const isOvertaken = (name) => shelf.kept(name) && !same(shelf.kept(name), lastHad.get(name));

// The history follows a new name, so that Undo never writes over another draft.
function renamed(old, name) {
  const follow = (each) => (each.name === old.name ? { ...each, name } : each);
  [past, future] = [past.map(follow), future.map(follow)];
  lastHad.delete(old.name);
  return follow(old);
}

// Only what was changed goes on the shelf: a map that was just opened is no work to lose.
function become(next) {
  const isChanged = !same(next, lastHad.get(next.name));
  if (isChanged && isOvertaken(next.name)) {
    next = renamed(next, shelf.freeName(next.name));
    tell(`Another tab has changed this draft. Both are kept, and this one is now ${next.name}.`, "file");
  }
  draft = next;
  lastHad.set(draft.name, draft);
  if (!forTab.set("draft", draft)) forTab.remove("draft"); // A reload must not bring back an older one.
  if (isChanged && !shelf.keep(draft)) unkept = draft;
  if (isAtRisk()) tell("This browser cannot keep the draft: download it, or delete other drafts.", "error");
  for (const listener of listeners) listener();
}

function advance(next) {
  past = [...past.slice(1 - MOST_UNDONE), draft];
  future = [];
  become(next);
}

export function edit(changes) {
  const next = { ...draft, ...changes };
  if (same(next, draft)) return false;
  advance(next);
  return true;
}

// This and `rename` replace any other draft of that name, so their callers ask first.
export function open(next) {
  if (wouldReplace(next)) shelf.discard(next.name);
  lastHad.set(next.name, next);
  if (!same(next, draft)) advance(next);
}

export function rename(name) {
  if (!isOvertaken(draft.name)) shelf.discard(draft.name);
  shelf.discard(name);
  [past, future] = [past, future].map((drafts) => drafts.filter((each) => each.name !== name));
  lastHad.delete(name);
  become(renamed(draft, name));
}

// A file now holds this version of a draft, so the shelf need not.
export function noteWritten(written) {
  if (same(shelf.kept(written.name), written)) shelf.discard(written.name);
  if (written === unkept) unkept = null;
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

addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());

// The drafts that this browser keeps, each under its name. All tabs share them.

import { forBrowser } from "../storage.js";

const PREFIX = "draft:";

export const kept = (name) => forBrowser.get(PREFIX + name);
export const discard = (name) => forBrowser.remove(PREFIX + name);
export const latest = () => kept(forBrowser.get("latest-draft"));

export const names = () =>
  forBrowser.keys().filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length)).sort();

// Returns whether there was room.
export function keep(draft) {
  forBrowser.set("latest-draft", draft.name);
  return forBrowser.set(PREFIX + draft.name, draft);
}

// The name, with a number after it if it is taken.
export function freeName(wish) {
  let name = wish;
  for (let number = 2; kept(name); number++) name = `${wish} ${number}`;
  return name;
}

// Releases before 0.2.0 kept one draft, which had no comments. Drafts are compared as JSON, so
// the order of a newer one's keys must stay.
export const upgraded = (draft) => draft && { ...draft, comments: draft.comments ?? [], symbols: draft.symbols ?? [] };

const single = upgraded(forBrowser.get("draft"));
if (single && keep({ ...single, name: freeName(single.name) })) forBrowser.remove("draft");

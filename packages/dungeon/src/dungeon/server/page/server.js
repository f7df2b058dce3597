// Talking to the server, as this tab and no other.

import { tell } from "./messages.js";
import { forBrowser, forTab } from "./storage.js";

const TAB = "Dungeon-Tab";
const MOST_VACANT = 20;
const HEARTBEAT_MILLISECONDS = 60000;

let token = "";
let queue = Promise.resolve();
let queued = 0;
let pending = 0;

async function call(method, path, query = {}, { body, signal } = {}) {
  const sent = token;
  const url = `/api/${path}/?${new URLSearchParams(query)}`;
  const response = await fetch(url, { method, body, signal, headers: { [TAB]: sent } }).catch((error) => {
    throw signal?.aborted ? error : new Error("the server does not answer");
  });
  if (token === sent) forTab.set("tab", (token = response.headers.get(TAB) ?? sent));
  const reply = await response.json();
  if (reply.isError) throw new Error(reply.errorMessage);
  return reply.result;
}

export const get = (...request) => call("GET", ...request);
export const post = (...request) => call("POST", ...request);

// Runs a job and shows its failure. The page is marked busy while any job runs.
export async function attempt(job) {
  document.body.ariaBusy = String(++pending > 0);
  try {
    return await job();
  } catch (error) {
    if (error.name !== "AbortError") tell(error.message, "error");
  } finally {
    document.body.ariaBusy = String(--pending > 0);
  }
}

// Jobs run in the order asked, so that quick keys are neither lost nor swapped.
export function inTurn(job) {
  const before = queue;
  queued += 1;
  return (queue = attempt(() => before.then(job).finally(() => (queued -= 1))));
}

export const isBehind = () => queued > 0;

// A tab that reloads or closes leaves its game vacant, and the next one to open moves in.
// A duplicated tab finds its game taken, and gets a copy.
export async function claimGame() {
  const vacant = () => forBrowser.get("vacant") ?? [];
  const wanted = forTab.get("tab") ?? vacant().at(-1) ?? "";
  if (vacant().includes(wanted)) {
    token = wanted;
    forBrowser.set("vacant", vacant().filter((other) => other !== wanted));
  } else {
    await post("play/copy-tab", { of: wanted });
  }
  // The server drops idle games, and one in an open tab is not abandoned.
  setInterval(() => get("gamemode").catch(() => {}), HEARTBEAT_MILLISECONDS);
  addEventListener("pagehide", () => forBrowser.set("vacant", [...vacant(), token].slice(-MOST_VACANT)));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

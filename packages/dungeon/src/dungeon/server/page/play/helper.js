// Help from the solver: one hint, the whole solution played out, or the way back from a dead end.

import { $ } from "../dom.js";
import { attempt, inTurn, post } from "../server.js";
import { reachFor } from "./board.js";
import { adopt, change, game, refresh, where } from "./game.js";
import { say, showCellsIn } from "./panel.js";

const SLOWEST_STEP_MILLISECONDS = 260;
const WHOLE_SHOW_MILLISECONDS = 15000;

let helping = null;

export let stuck = null; // The solver's reply when it found no way on, until the player acts.

export function stopHelping() {
  helping?.abort();
  helping = null;
  $("solution").textContent = "Show me the solution";
}

// Anything that the player does ends a search or a showing, and the view goes back to them.
export function takeOver() {
  stopHelping();
  stuck = null;
  reachFor([]);
}

// Resolves to the actions that win, if the reply has any.
async function consult(path, meanwhile, signal) {
  await inTurn(() => {});
  if (game?.status !== "playing") return null;
  say(meanwhile, "quiet");
  const found = await post(`play/${path}`, where(), { signal }).catch((error) => {
    if (!signal.aborted) say("");
    throw error;
  });
  stuck = found.stuck ? found : null;
  adopt(found.state ?? game);
  say(stuck ? "" : found.advice, "advice");
  if (stuck) await showCellsIn(found.advice);
  return found.plan;
}

function help(job) {
  takeOver();
  const mine = (helping = new AbortController());
  return attempt(() => job(mine.signal)).then(() => helping === mine && stopHelping());
}

const search = (signal) => consult("hint", "Looking for a way to win…", signal);

export const hint = () => help(search);
export const retreat = () => help((signal) => consult("retreat", "Looking for the last position that can be won…", signal));

export function showSolution() {
  if (helping) return stopHelping();
  return help(async (signal) => {
    $("solution").textContent = "Stop";
    const plan = (await search(signal)) ?? [];
    const pause = Math.min(SLOWEST_STEP_MILLISECONDS, WHOLE_SHOW_MILLISECONDS / plan.length);
    for (const action of plan) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      if (signal.aborted || (await change("act", () => ({ action, shown: true })))) return;
    }
  });
}

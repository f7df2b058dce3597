// Help from the solver: one hint, or the whole solution played out.

import { $ } from "../dom.js";
import { attempt, inTurn, post } from "../server.js";
import { adopt, change, game, where } from "./game.js";
import { say } from "./panel.js";

const SLOWEST_STEP_MILLISECONDS = 260;
const WHOLE_SHOW_MILLISECONDS = 15000;

let helping = null;

export let shownSteps = 0; // How many of the latest actions were the solver's.

// Anything that the player does ends a search or a showing.
export function stopHelping() {
  helping?.abort();
  helping = null;
  $("solution").textContent = "Show me the solution";
}

export function takeOver() {
  stopHelping();
  shownSteps = 0;
}

// Resolves to the actions that win, if there are any. Otherwise `stuck` may be called.
async function search(signal, stuck) {
  await inTurn(() => {});
  if (game?.status !== "playing") return null;
  say("Looking for a way to win…", "quiet");
  const found = await post("play/hint", where(), { signal }).catch((error) => {
    if (!signal.aborted) say("");
    throw error;
  });
  if (found.state) adopt(found.state);
  say(found.advice, "advice");
  if (found.stuck) stuck(found.advice);
  return found.plan;
}

function help(job) {
  stopHelping();
  const mine = (helping = new AbortController());
  return attempt(() => job(mine.signal)).then(() => helping === mine && stopHelping());
}

export const hint = (stuck) => help((signal) => search(signal, stuck));

export function showSolution(stuck) {
  if (helping) return stopHelping();
  return help(async (signal) => {
    $("solution").textContent = "Stop";
    const plan = (await search(signal, stuck)) ?? [];
    const pause = Math.min(SLOWEST_STEP_MILLISECONDS, WHOLE_SHOW_MILLISECONDS / plan.length);
    for (const action of plan) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      if (signal.aborted) return;
      shownSteps += 1;
      if (await change("act", () => ({ action }))) return takeOver();
    }
  });
}

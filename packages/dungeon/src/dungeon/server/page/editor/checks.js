// What the server makes of the draft: its picture and warnings, the solver's verdict, the review.

import { $, button, capital, element, picture } from "../dom.js";
import { ask, hush, tell } from "../messages.js";
import { attempt, post } from "../server.js";
import { markWarnings, select, showPicture } from "./canvas.js";
import { draft } from "./draft.js";

const PAUSE_MILLISECONDS = 300; // The search waits this long for the next stroke.

let checking = new AbortController();
let solved = false;

export const send = (path, query, signal) =>
  post(`editor/${path}`, { mode: $("edit-mode").value, ...query }, { body: JSON.stringify(draft), signal });

export const stopChecking = () => checking.abort();

function renew() {
  stopChecking();
  checking = new AbortController();
  return checking.signal;
}

function verdict(text, kind) {
  Object.assign($("verdict"), { textContent: text, title: text, className: kind });
}

function listProblems(faults, warnings) {
  const reveal = (cell) => select(cell).scrollIntoView({ block: "center", inline: "center" });
  const warning = ({ text, cells: [cell] }) =>
    element("li", { className: "warning" }, cell ? button(`${cell}: ${text}`, () => reveal(cell)) : capital(text));
  $("problems").replaceChildren(...faults.map((text) => element("li", { className: "fault" }, text)), ...warnings.map(warning));
  markWarnings(warnings);
}

async function solve(signal) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  const found = await send("solve", {}, signal);
  const count = found.actions.length;
  solved = true;
  if (found.picture) showPicture(found.picture);
  if (found.verdict === "impossible") verdict(`Cannot be won: ${found.reason}.`, "fault");
  else if (found.verdict !== "solved") verdict(`Undecided: ${found.reason}.`, "warning");
  else if (count === 0) verdict("Already won at the start.", "warning");
  else verdict(`Can be won in ${count} action${count === 1 ? "" : "s"}.`, "solved");
}

// Each call ends the one before it, and the server then stops that search.
export function check() {
  const signal = renew();
  solved = false;
  verdict("Solving…", "quiet");
  attempt(async () => {
    try {
      const { picture: svg, faults, warnings } = await send("check", {}, signal);
      showPicture(svg);
      listProblems(faults, warnings);
      if (faults.length) verdict(faults[0], "fault");
      else await solve(signal);
    } catch (error) {
      if (!signal.aborted) verdict(capital(error.message), "fault");
    }
  });
}

export async function review() {
  const signal = renew();
  tell("Reviewing the level…", "working");
  const found = await attempt(() => send("review", {}, signal).finally(hush));
  if (!signal.aborted && !solved) check();
  if (!found) return;
  const body = [picture(found.picture), element("pre", {}, found.text)];
  await ask(`Review of ${draft.name}`, "Close", { body, cancel: false });
}

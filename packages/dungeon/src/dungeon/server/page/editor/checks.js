// What the server makes of the draft: its picture and warnings, the solver's verdict, the review.

import { cellsIn, linked } from "../cells.js";
import { $, button, capital, element, picture } from "../dom.js";
import { ask, hushIf, tell } from "../messages.js";
import { attempt, post } from "../server.js";
import { markWarnings, reveal, showPicture } from "./canvas.js";
import { draft } from "./draft.js";

const PAUSE_MILLISECONDS = 300; // The search waits this long for the next stroke.

let checking = new AbortController();
let solved = false;
let reviewed = null; // It is kept until the next check, so that each finding can be visited.

const size = () => [draft.width, draft.height];

export const send = (path, query, signal) =>
  post(`editor/${path}`, { mode: $("edit-mode").value, ...query }, { body: JSON.stringify(draft), signal });

export const stopChecking = () => checking.abort();

function renew() {
  stopChecking();
  checking = new AbortController();
  return checking.signal;
}

function verdict(text, kind) {
  $("verdict").replaceChildren(...linked(text, size(), reveal));
  $("verdict").className = kind;
}

// The first fault is the verdict. A warning about several cells goes to each in turn.
function listProblems(faults, warnings) {
  const warning = ({ text, cells }, index) => {
    const count = warnings.length > 1 ? ` (${index + 1} of ${warnings.length})` : "";
    let taps = 0;
    const visit = () => reveal(cells[taps++ % cells.length]);
    return element("li", { className: "warning" }, cells.length ? button(`${cells[0]}: ${text}${count}`, visit) : capital(text) + count);
  };
  const fault = (text) => element("li", { className: "fault" }, text);
  $("problems").replaceChildren(...faults.slice(1).map(fault), ...warnings.map(warning));
  markWarnings(warnings);
}

async function solve(signal, warnings) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  const found = await send("solve", {}, signal);
  const count = found.actions.length;
  solved = true;
  if (found.picture) showPicture(found.picture);
  if (found.reason) markWarnings([...warnings, { text: found.reason, cells: cellsIn(found.reason, size()) }]);
  if (found.verdict === "impossible") verdict(`Cannot be won: ${found.reason}.`, "fault");
  else if (found.verdict !== "solved") verdict(`Undecided: ${found.reason}.`, "warning");
  else if (count === 0) verdict("Already won at the start.", "warning");
  else verdict(`Can be won in ${count} action${count === 1 ? "" : "s"}.`, "solved");
}

// Each call ends the one before it, and the server then stops that search.
export function check() {
  const signal = renew();
  [solved, reviewed] = [false, null];
  verdict("Solving…", "quiet");
  attempt(async () => {
    try {
      const { picture: svg, faults, warnings } = await send("check", {}, signal);
      showPicture(svg);
      listProblems(faults, warnings);
      if (faults.length) verdict(faults[0], "fault");
      else await solve(signal, warnings);
    } catch (error) {
      if (!signal.aborted) verdict(capital(error.message), "fault");
    }
  });
}

async function fetchReview() {
  const signal = renew();
  tell("Reviewing the level…", "working");
  const found = await attempt(() => send("review", {}, signal).finally(() => hushIf("working")));
  if (!signal.aborted && !solved) check();
  return found;
}

export async function review() {
  reviewed = reviewed ?? (await fetchReview());
  if (!reviewed) return;
  const visit = (cell) => {
    $("dialog").close();
    reveal(cell);
  };
  const findings = element("pre", { tabIndex: -1, autofocus: true }, ...linked(reviewed.text, size(), visit));
  await ask(`Review of ${draft.name}`, "Close", { body: [findings, picture(reviewed.picture)], cancel: false });
}

// Telling the visitor something, and asking before something is lost.

import { $, capital, element } from "./dom.js";

const NEWS_MILLISECONDS = 4000;

let timer;

// The notice has a strip of its own, so it covers nothing. Good news and work in hand take one
// line and move nothing. An error or a file's faults take what they need, until they are closed.
export function tell(message, kind = "good") {
  clearTimeout(timer);
  const startsWithFile = /^\S+\.\w/.test(message);
  $("notice-text").textContent = startsWithFile || kind === "file" ? message : capital(message);
  $("notice").className = kind;
  if (kind === "good") timer = setTimeout(hush, NEWS_MILLISECONDS);
}

export const hush = () => tell("", "");

export function hushIf(kind) {
  if ($("notice").className === kind) hush();
}

// Resolves to the answer that was chosen, or to "" on Cancel. The first one is the default.
export function ask(title, answers, { body = [], cancel = true } = {}) {
  const dialog = $("dialog");
  if (dialog.open) return Promise.resolve("");
  const keys = [answers].flat().map((value, index) => element("button", { value, className: index ? "" : "primary" }, value));
  if (cancel) keys.push(element("button", { value: "", formNoValidate: true }, "Cancel"));
  $("dialog-title").textContent = title;
  $("dialog-body").replaceChildren(...body);
  $("dialog-answers").replaceChildren(...keys);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

// Runs a write. If the server has a question first, asks it and writes again on a yes.
// Resolves to the server's reply if something was written.
export async function writeAsking(write) {
  const reply = await write(false);
  if (!reply?.question) return reply;
  const [title, ...losses] = reply.question.split("\n");
  const body = losses.map((loss) => element("p", {}, loss));
  return (await ask(title, "Replace", { body })) ? write(true) : null;
}

$("close-notice").onclick = hush;
document.addEventListener("keydown", ({ key }) => key === "Escape" && hush());

// Telling the visitor something, and asking before something is lost.

import { $, capital } from "./dom.js";

const NEWS_MILLISECONDS = 4000;

let timer;

// Good news goes by itself. An error, or news of work in hand, stays until it is closed.
export function tell(message, kind = "good") {
  clearTimeout(timer);
  $("notice-text").textContent = kind === "file" ? message : capital(message);
  Object.assign($("notice"), { className: kind, hidden: false });
  if (kind === "good") timer = setTimeout(hush, NEWS_MILLISECONDS);
}

export function hush() {
  $("notice").hidden = true;
}

// Resolves to whether the visitor said yes.
export function ask(title, yes, { body = [], cancel = true } = {}) {
  const dialog = $("dialog");
  if (dialog.open) return Promise.resolve(false);
  $("dialog-title").textContent = title;
  $("dialog-body").replaceChildren(...body);
  $("dialog-yes").textContent = yes;
  $("dialog-no").hidden = !cancel;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

// Runs a write. If the server has a question first, asks it and writes again on a yes.
// Resolves to the server's reply if something was written.
export async function writeAsking(write) {
  const reply = await write(false);
  if (!reply?.question) return reply;
  return (await ask(reply.question, "Replace")) ? write(true) : null;
}

$("close-notice").onclick = hush;
document.addEventListener("keydown", ({ key }) => key === "Escape" && hush());

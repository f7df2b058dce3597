// Where a draft comes from and where it goes. Opening one is an edit, so it can be undone.

import { $, element, options } from "../dom.js";
import { tell, writeAsking } from "../messages.js";
import { attempt, get, post } from "../server.js";
import * as views from "../views.js";
import { send, stopChecking } from "./checks.js";
import { blank, edit } from "./draft.js";

function open(fetchDraft) {
  return attempt(async () => {
    const { draft, warnings } = await fetchDraft();
    edit(draft);
    views.go("edit");
    if (warnings.length) tell(warnings.join("\n"), "file");
    else tell(`Opened ${draft.name}. Undo brings back the draft before it.`);
  });
}

export const editMap = (name) => open(() => get("editor/map", { name }));
export const editGame = () => open(() => get("editor/game"));

export async function listMaps() {
  $("open-map").replaceChildren(new Option("A map…", ""), ...options(await get("dungeons")));
}

function generate(difficulty) {
  stopChecking();
  tell("Making a level…", "working");
  open(() => post("editor/generate", { difficulty, with: "", mode: $("edit-mode").value }));
}

async function download() {
  const { name, text } = await send("download", { format: $("format").value });
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

async function write() {
  const format = $("format").value;
  const written = await writeAsking((replace) => attempt(() => send("write", { format, replace })));
  if (!written) return;
  tell(`Saved as ${written.name}`);
  attempt(listMaps);
}

function onChoice(id, handle) {
  $(id).onchange = ({ target }) => {
    handle(target.files?.[0] ?? target.value);
    target.value = "";
    target.blur();
  };
}

export function setUpFiles(difficulties, writable) {
  $("open-generated").append(new Option("A new level…", ""), ...options(difficulties));
  onChoice("open-generated", generate);
  onChoice("open-map", editMap);
  onChoice("file", (file) => open(() => post("editor/file", { name: file.name }, { body: file })));
  $("open-file").onclick = () => $("file").click();
  $("blank").onclick = () => open(() => ({ draft: blank(), warnings: [] }));
  $("download").onclick = () => attempt(download);
  $("write").onclick = write;
  $("write").hidden = !writable;
  addEventListener("focus", () => views.current === "edit" && attempt(listMaps));
}

// Where a draft comes from and where it goes. Opening one can be undone, like an edit.

import { $, button, element, finishTyping, options } from "../dom.js";
import { ask, hushIf, tell, writeAsking } from "../messages.js";
import { attempt, get, post } from "../server.js";
import { forTab } from "../storage.js";
import * as views from "../views.js";
import { zoomOut } from "./canvas.js";
import { send, stopChecking } from "./checks.js";
import { blank, draft, isAtRisk, noteWritten, open, wouldReplace } from "./draft.js";
import * as shelf from "./shelf.js";

// The format and version of each of the folder's files, as this tab last read or wrote it.
const seenFile = (name) => forTab.get(`file:${name}`);
const noteFile = (name, file) => forTab.set(`file:${name}`, file);

export function followFormat() {
  $("format").value = seenFile(draft.name)?.format ?? $("format").value;
}

async function offer(found) {
  hushIf("working");
  if (!found) return;
  finishTyping();
  if (isAtRisk() && !(await ask(`This browser could not keep ${draft.name}. Leave it?`, "Leave it"))) return;
  let { draft: opened, warnings = [] } = found;
  if (wouldReplace(opened)) {
    const answer = await ask(`You have a draft of ${opened.name} that differs.`, ["Open my draft", "Keep both", "Replace it"]);
    if (!answer) return;
    if (answer === "Open my draft") [opened, warnings] = [shelf.kept(opened.name) ?? opened, []];
    if (answer === "Keep both") opened = { ...opened, name: shelf.freeName(opened.name) };
  }
  if (opened === found.draft && found.file) noteFile(opened.name, found.file);
  open(opened);
  views.go("edit");
  zoomOut();
  if (warnings.length) tell(warnings.join("\n"), "file");
  else tell(`Opened ${opened.name}`);
}

export const editMap = (name) => attempt(() => get("editor/map", { name })).then(offer);
export const editGame = () => attempt(() => get("editor/game")).then(offer);

export async function listMaps() {
  const { levels } = await get("levels");
  $("open-map").replaceChildren(new Option("A map…", ""), ...options(levels.map(({ name }) => name)));
}

export function listDrafts() {
  const remove = async (name) => {
    if (await ask(`Delete the draft ${name}?`, "Delete")) shelf.discard(name);
    listDrafts();
  };
  const row = (name) =>
    element(
      "li",
      { className: "row" },
      button(name, () => offer({ draft: shelf.kept(name) }), { ariaLabel: `Open the draft ${name}`, ariaCurrent: name === draft.name }),
      button("×", () => remove(name), { ariaLabel: `Delete the draft ${name}` }),
    );
  // Buttons that are made anew would lose the click that ends an edit in a field.
  const listed = JSON.stringify([shelf.names(), draft.name]);
  if ($("drafts").dataset.listed !== listed) $("drafts").replaceChildren(...shelf.names().map(row));
  $("drafts").dataset.listed = listed;
}

// A new level is in no file, so it is kept from the start.
async function generate(difficulty) {
  stopChecking();
  tell("Making a level…", "working");
  const found = await attempt(() => post("editor/generate", { difficulty, with: "", mode: $("edit-mode").value }));
  if (found && !wouldReplace(found.draft)) shelf.keep(found.draft);
  offer(found);
}

async function upload(file) {
  const read = (more) => attempt(() => post("editor/file", { name: file.name, ...more }, { body: file }));
  const found = await read();
  if (!found?.levels) return offer(found);
  const field = element("input", { type: "number", min: 1, max: found.levels, value: 1, required: true, ariaLabel: "Level" });
  if (await ask(`Which of the ${found.levels} levels?`, "Open", { body: [field] })) offer(await read({ level: field.value }));
}

// Resolves to the draft's file, once the designer has agreed to whatever it cannot hold.
async function asFile() {
  const file = await attempt(() => send("download", { format: $("format").value }));
  return file && (!file.loss || (await ask(file.loss, "Go on"))) ? file : null;
}

async function download() {
  const file = await asFile();
  if (!file) return;
  const href = URL.createObjectURL(new Blob([file.text], { type: "application/octet-stream" }));
  element("a", { href, download: file.name }).click();
  URL.revokeObjectURL(href);
}

async function write() {
  const [written, format, file] = [draft, $("format").value, await asFile()];
  const seen = seenFile(written.name)?.version ?? "";
  const reply = file && (await writeAsking((replace) => attempt(() => send("write", { format, seen, replace }))));
  if (!reply) return;
  noteFile(written.name, reply.file);
  if (!file.loss) noteWritten(written);
  tell(`Saved as ${file.name}`);
  listDrafts();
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
  onChoice("file", upload);
  $("open-file").onclick = () => $("file").click();
  $("blank").onclick = () => offer({ draft: blank() });
  $("download").onclick = download;
  $("write").onclick = write;
  $("write").hidden = !writable;
  addEventListener("focus", () => views.current === "edit" && attempt(listMaps));
  addEventListener("storage", listDrafts);
}

"use strict";
const viewer = document.getElementById("viewer");
const { around, packed } = JSON.parse(document.getElementById("replays").textContent);

function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).text();
}

document.addEventListener("click", async ({ target }) => {
  if (target === viewer) viewer.close();
  const figure = target.closest("[data-replay]");
  if (!figure) return;
  const frame = document.createElement("iframe");
  frame.title = "Replay";
  // A replay remembers its step under this key, and each one here is to begin at its start.
  const head = around[0].replace(/data-hash="[^"]*"/, `data-hash="${Date.now()}"`);
  frame.srcdoc = head + (await unpacked(packed[figure.dataset.replay])) + around[1];
  // The replay takes the keys, so it has to hand Escape back, unless a dialog of its own is open.
  frame.addEventListener("load", () => {
    frame.focus();
    frame.contentDocument.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !frame.contentDocument.querySelector("dialog[open]")) viewer.close();
    });
  });
  document.getElementById("about").textContent = figure.title;
  viewer.querySelector("iframe")?.remove();
  viewer.append(frame);
  viewer.showModal();
});

viewer.addEventListener("close", () => {
  if (!viewer.open) viewer.querySelector("iframe")?.remove();
});

// Making and finding elements. Names reach the document only as text nodes.

export const CELL = 32; // The side of a cell in the server's pictures.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

export const button = (label, onclick, more) => element("button", { onclick, ...more }, label);
export const spriteUrl = (name) => `/sprites/${CELL}/${name}.svg`;
export const sprite = (name, more) => element("img", { ...more, src: spriteUrl(name), alt: "", className: "sprite" });
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const options = (names) => names.map((name) => new Option(name, name));

// What is being typed counts only once its field is left.
export const finishTyping = () => document.activeElement.blur();

let pictures = 0;

// Each picture gets ids of its own: a pattern that is found in a hidden view paints nothing.
export function picture(svg) {
  const own = svg.replaceAll(/(id="|href="#|url\(#)dungeon-/g, `$1picture${++pictures}-`);
  return new DOMParser().parseFromString(own, "image/svg+xml").documentElement;
}

// A square over one cell of a picture.
export const frame = ([x, y], name) =>
  shape("rect", { x: x * CELL + 1, y: y * CELL + 1, width: CELL - 2, height: CELL - 2, rx: 4, class: name });

// The cell of a picture that is under the pointer.
export function cellAt(svg, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  return [Math.floor(x / CELL), Math.floor(y / CELL)];
}

// After a quick swipe the browser runs a fling, even where nothing scrolls, and that eats the next tap.
export function preventFlings(area) {
  const stop = (event) => event.cancelable && event.touches.length === 1 && event.preventDefault();
  area.addEventListener("touchmove", stop, { passive: false });
}

// Calls back for each key that is not typed into a field or a dialog, while the view is shown.
export function onKey(view, handle) {
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("input:not([type=checkbox]), select, textarea");
    const pressing = event.key === " " && event.target.matches("button, summary, input");
    if (view.hidden || $("dialog").open || typing || pressing || event.altKey) return;
    const chord = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.key.toLowerCase()}`;
    if (handle(chord, event)) event.preventDefault();
  });
}

// A button may move or change under the pointer, so a double click or tap must count once.
// Buttons that are meant to be hammered are inside `exempt`.
export function countDoubleClicksOnce(exempt) {
  let last = null;
  const swallow = (event) => {
    const near = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < 20;
    const tapped = event.pointerType === "touch" && near && event.timeStamp - last.timeStamp < 350;
    last = event;
    if ((event.detail > 1 || tapped) && !event.target.closest(exempt)) {
      event.stopPropagation();
      event.preventDefault();
    }
  };
  document.addEventListener("click", swallow, true);
}

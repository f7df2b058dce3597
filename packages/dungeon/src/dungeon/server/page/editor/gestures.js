// What a pointer means on the map. A mouse or a pen draws at once. A finger taps, swipes to pan,
// pinches to zoom, or holds still for a moment and then draws.

import { preventFlings } from "../dom.js";

const HOLD_MILLISECONDS = 350;
const STILL_PIXELS = 10;

const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

function middle(events) {
  const mean = (axis) => events.reduce((sum, event) => sum + event[axis], 0) / events.length;
  return { clientX: mean("clientX"), clientY: mean("clientY") };
}

// `begin` returns whether a stroke began. `finish` is told whether it counts.
export function onGestures(area, { begin, extend, finish, tap, pan, zoom }) {
  const pointers = new Map();
  let first, doing, timer;

  area.onpointerdown = (event) => {
    const isFinger = event.pointerType === "touch";
    if (event.isPrimary) pointers.clear();
    if (!isFinger && (event.target === area || event.button === 1)) return;
    pointers.set(event.pointerId, event);
    area.setPointerCapture(event.pointerId);
    clearTimeout(timer);
    finish(false);
    if (pointers.size > 1) doing = "moving";
    else [first, doing] = [event, !isFinger && begin(event) ? "drawing" : "waiting"];
    // The timer only shows that the hold has taken. A busy page runs it late, so it decides nothing.
    if (isFinger && doing === "waiting") timer = setTimeout(begin, HOLD_MILLISECONDS, event);
  };

  area.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) return;
    if (doing === "waiting") {
      if (apart(first, event) < STILL_PIXELS) return;
      clearTimeout(timer);
      finish(false);
      doing = event.timeStamp - first.timeStamp >= HOLD_MILLISECONDS && begin(first) ? "drawing" : "moving";
    }
    const before = [...pointers.values()];
    const after = [...pointers.set(event.pointerId, event).values()];
    if (doing === "drawing") return extend(event);
    const [from, to] = [middle(before), middle(after)];
    if (after.length > 1) zoom(Math.max(1, apart(...after)) / Math.max(1, apart(...before)), from);
    pan(from.clientX - to.clientX, from.clientY - to.clientY, after.length === 1);
  };

  area.onpointerup = area.onpointercancel = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    const counts = event.type === "pointerup";
    clearTimeout(timer);
    finish(counts && doing === "drawing");
    if (counts && doing === "waiting") tap(first);
  };

  area.onwheel = (event) => {
    if (!event.ctrlKey) return; // A pinch on a touchpad comes as Ctrl and the wheel.
    event.preventDefault();
    zoom(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), event);
  };
  area.oncontextmenu = (event) => event.preventDefault();
  preventFlings(area);
}

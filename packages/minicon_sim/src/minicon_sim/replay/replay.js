"use strict";
// Position 0 is the lineups, positions 1 to steps.length are the steps, and the last is the result.
// Names reach the page only through text nodes and title, so they are never markup.

const byId = (id) => document.getElementById(id);
const { players, cards, steps, rounds, winner, verdict, why } = JSON.parse(byId("match").textContent);
const END = steps.length + 1;
const STEP_MS = 1100;
const SIDES = ["attacker", "defender"];
const CAUSES = {
  strike: "Strike",
  start: "Start perk",
  hurt: "Hurt perk",
  kill: "Kill perk",
  dead: "Dead perk",
  death: "Death",
};
// So many letters of a name show on even the narrowest card.
const ALWAYS_SHOWN = 5;

// The cards are in order of standing. A summoned one is absent until its first step.
const figures = cards.map(({ health, attack, summoned }) => ({ health, attack, shield: "0", absent: summoned }));
const views = cards.map(makeCard);
let position = 0;
let timer = null;
let listed = { first: 0, last: -1 };

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function makeCard(card, index) {
  const item = byId("card").content.firstElementChild.cloneNode(true);
  const view = item.firstElementChild;
  const texts = { slot: card.slot, type: card.type, base: card.health, perks: card.perks.join(" · ") };
  for (const [part, text] of Object.entries(texts)) view.querySelector(`.${part}`).textContent = text;
  writeName(view.querySelector(".name"), card.name);
  view.title = [card.name, ...card.about].join("\n");
  view.dataset.look = card.look;
  view.querySelector(".body").setAttribute("href", `#${card.look}`);
  view.addEventListener("click", () => describeCard(index));
  byId(card.side).querySelector("ol").append(item);
  return view;
}

// A name that begins like another is written in two parts. The first gives way when room is
// short, so what stays in view is where the two differ.
function writeName(view, name) {
  const shared = (other) => name.split("").findIndex((letter, at) => letter !== other[at]);
  const lengths = cards.filter((card) => card.name !== name).map((card) => shared(card.name));
  const alike = Math.max(0, ...lengths.map((length) => (length < 0 ? name.length : length)));
  if (alike < ALWAYS_SHOWN) return view.append(element("span", name));
  const word = name.slice(0, Math.min(alike, name.length - 1)).lastIndexOf(" ") + 1;
  const near = alike - word < ALWAYS_SHOWN && word ? word : alike - 2;
  const cut = new Intl.Segmenter().segment(name).containing(near).index;
  view.append(element("span", name.slice(0, cut)), element("span", name.slice(cut)));
}

// Details

function describe(title, lines) {
  pause();
  byId("details-title").textContent = title;
  byId("details-lines").replaceChildren(...lines.map((line) => element("p", line)));
  byId("details").showModal();
  byId("details").scrollTop = 0;
}

function describeCard(index) {
  const [card, now] = [cards[index], figures[index]];
  const began = now.attack === card.attack ? "" : ` (${card.attack} at the start)`;
  const shield = now.shield === "0" ? "" : `, shield ${now.shield}`;
  describe(card.name, [
    `${card.slot} · ${card.type} · ${players[card.side] || card.side}`,
    `Health ${now.health} of ${card.health}${shield}, attack ${now.attack}${began}.`,
    ...card.about,
  ]);
}

function describeMatch() {
  const lineup = (side) => cards.filter((card) => card.side === side && !card.summoned).map(({ name }) => name);
  const line = (side) => `${players[side] || `The ${side}`} fields ${lineup(side).join(", ")}.`;
  describe(byId("title").textContent, SIDES.map(line));
}

// The tab remembers its place in each match. A browser that blocks storage throws, and forgets.

const MEMORY = `minicon-replay ${byId("match").dataset.hash}`;

function remember() {
  try {
    sessionStorage.setItem(MEMORY, JSON.stringify({ at: position, speed: byId("speed").value }));
  } catch {}
}

function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(MEMORY));
  } catch {
    return null;
  }
}

// Moving

function go(target) {
  target = Math.max(0, Math.min(END, target));
  while (position < target) {
    const step = steps[position++];
    if (step) {
      step.before = figures[step.to];
      figures[step.to] = step;
    }
  }
  while (position > target) {
    const step = steps[--position];
    if (step) figures[step.to] = step.before;
  }
  remember();
  draw();
}

// The first and last positions of the round that holds a step's position.
function roundAround(at) {
  const { round } = steps[at - 1];
  let [first, last] = [at, at];
  while (steps[first - 2]?.round === round) first--;
  while (steps[last]?.round === round) last++;
  return { first, last, round };
}

function jump(target) {
  pause();
  go(target);
}

function play() {
  clearInterval(timer);
  timer = setInterval(advance, STEP_MS / byId("speed").value);
  byId("play").textContent = "Pause";
}

function advance() {
  go(position + 1);
  if (position === END) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function togglePlay() {
  if (timer) return pause();
  play();
  if (position === END) go(0);
  else advance();
}

// Drawing

function draw() {
  const step = steps[position - 1];
  byId("caption").dataset.effect = byId("arena").dataset.effect = step?.effect ?? "";
  drawCaption(step);
  cards.forEach((_, index) => drawCard(index, step));
  SIDES.forEach(drawTeam);
  byId("arena").style.setProperty("--slots", Math.max(...SIDES.map((side) => standing(side).length)));
  drawLog();
  drawControls();
  // In lineups too long for the screen: the receiver, the first survivor at the end, or the front.
  const survivor = position === END && document.querySelector(".won .card:not(.dead)");
  (views[step?.to] || survivor || views[0]).scrollIntoView({ block: "nearest" });
  drawArrow();
}

function drawCaption(step) {
  let lines = ["The lineups are ready.", "Ready", "Press Play, or choose a card to see its perks."];
  if (position === END) lines = [verdict, "Result", why];
  if (step) lines = [step.text, CAUSES[step.cause], step.why];
  ["text", "cause", "why"].forEach((id, index) => (byId(id).textContent = lines[index]));
  const round = step?.round ?? (position ? rounds : 1);
  byId("round").textContent = `Round ${round} of ${rounds}`;
  for (const pill of byId("stages").children) {
    pill.setAttribute("aria-current", pill.dataset.stage === step?.stage);
  }
}

function drawCard(index, step) {
  const view = views[index];
  const part = (name) => view.querySelector(`.${name}`);
  const { health, attack, shield, absent } = figures[index];
  const percent = (value) => (100 * value) / cards[index].health;
  const [dead, receiver] = [health === "0", step?.to === index];
  view.parentElement.hidden = Boolean(absent);
  view.classList.toggle("dead", dead);
  view.classList.toggle("sender", step?.from === index);
  view.classList.toggle("receiver", receiver);
  part("eyes").setAttribute("href", dead ? "#fallen" : "#awake");
  part("health").textContent = health;
  part("attack").textContent = attack;
  part("shield").textContent = shield === "0" ? "" : shield;
  part("change").textContent = receiver ? step.change : "";
  part("trail").style.width = `${receiver ? percent(step.before.health) : 0}%`;
  const left = percent(health);
  part("fill").style.width = `${left}%`;
  part("fill").dataset.level = left > 50 ? "high" : left > 25 ? "half" : "low";
}

function standing(side) {
  return [...byId(side).querySelectorAll("li:not([hidden]) .card")];
}

function drawTeam(side) {
  const won = position === END && winner === side;
  const alive = standing(side).filter((view) => !view.matches(".dead")).length;
  byId(side).classList.toggle("won", won);
  byId(side).querySelector(".alive").textContent = won ? "wins" : `${alive} alive`;
}

// From the sender's inner edge to the receiver's, bowing into the gap within one side.
function drawArrow() {
  const step = steps[position - 1];
  if (!step || step.effect === "death") return byId("shaft").removeAttribute("d");
  const spread = step.from === step.to ? 14 : 0;
  const bow = 0.6 * (byId("defender").offsetLeft - byId("attacker").offsetWidth);
  const anchor = (index, shift) => {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = views[index];
    const inward = cards[index].side === "attacker" ? 1 : -1;
    const x = (inward > 0 ? offsetLeft + offsetWidth : offsetLeft) + 5 * inward;
    const y = offsetTop + offsetHeight / 2 + shift;
    return [`${x} ${y}`, `${x + bow * inward} ${y}`];
  };
  const [start, leaving] = anchor(step.from, -spread);
  const [end, arriving] = anchor(step.to, spread);
  byId("shaft").setAttribute("d", `M${start} C${leaving} ${arriving} ${end}`);
}

function drawLog() {
  if (!steps.length) return void (byId("log-title").textContent = "Nothing happened");
  const at = Math.max(1, Math.min(steps.length, position));
  if (at < listed.first || at > listed.last) {
    listed = roundAround(at);
    const lines = document.createDocumentFragment();
    for (let each = listed.first; each <= listed.last; each++) lines.append(makeLine(each));
    byId("log").replaceChildren(lines);
    byId("log-title").textContent = `Round ${listed.round}`;
  }
  byId("log").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = byId("log").children[position - listed.first]?.firstChild;
  current?.setAttribute("aria-current", true);
  byId("log").children[at - listed.first].scrollIntoView({ block: "nearest" });
}

function makeLine(at) {
  const { cause, effect, text } = steps[at - 1];
  const [line, button, tag] = [element("li"), element("button"), element("span", cause)];
  tag.className = "tag";
  button.dataset.effect = effect;
  button.append(tag, text);
  button.addEventListener("click", () => jump(at));
  line.append(button);
  return line;
}

function drawControls() {
  byId("seek").value = position;
  byId("count").textContent = `${Math.min(position, steps.length)} / ${steps.length}`;
  const disable = (ids, off) => ids.forEach((id) => byId(id).setAttribute("aria-disabled", off));
  disable(["first", "previous-round", "back"], position === 0);
  disable(["forward", "next-round", "last"], position === END);
}

// Controls

const COMMANDS = [
  ["first", "Home", () => jump(0)],
  ["previous-round", "ArrowUp", () => jump(position > 1 ? roundAround(position - 1).first : 0)],
  ["back", "ArrowLeft", () => jump(position - 1)],
  ["play", " ", togglePlay],
  ["forward", "ArrowRight", () => jump(position + 1)],
  [
    "next-round",
    "ArrowDown",
    () => jump(1 + (steps[position - 1] ? roundAround(position).last : position)),
  ],
  ["last", "End", () => jump(END)],
];
for (const [id, , command] of COMMANDS) byId(id).addEventListener("click", command);
document.addEventListener("keydown", (event) => {
  const command = COMMANDS.find(([, key]) => key === event.key)?.[2];
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  const pressing = event.key === " " && event.target.matches("button, select");
  if (!command || modified || pressing || byId("details").open) return;
  event.preventDefault();
  command();
});
byId("seek").max = END;
byId("seek").addEventListener("input", (event) => jump(event.target.valueAsNumber));
byId("speed").addEventListener("change", () => {
  // With the focus gone, Space plays instead of opening the list again.
  byId("speed").blur();
  remember();
  if (timer) play();
});
byId("title").addEventListener("click", describeMatch);
// The form fills the dialog, so a click on the dialog itself is on its backdrop.
byId("details").addEventListener("click", ({ target }) => target === byId("details") && target.close());
new ResizeObserver(drawArrow).observe(byId("attacker"));

for (const side of SIDES) byId(side).querySelector(".player").textContent = players[side];
const { at, speed } = recall() ?? { at: 0, speed: "1" };
byId("speed").value = speed;
go(at);

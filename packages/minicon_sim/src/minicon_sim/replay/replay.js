"use strict";
// Position 0 is the lineups, positions 1 to steps.length are the steps, and the last is the result.
// Names reach the page only through textContent and title, so they are never markup.

const byId = (id) => document.getElementById(id);
const { cards, steps, rounds, winner, verdict } = JSON.parse(byId("match").textContent);
const END = steps.length + 1;
const STEP_MS = 1100;
const CAUSES = {
  strike: ["Strike", () => "The two leaders strike at once, so even a dying one lands its blow."],
  start: ["Start perk", (name) => `The start stage reached ${name}.`],
  hurt: ["Hurt perk", (name) => `${name} was hurt this round and still stands.`],
  kill: ["Kill perk", (name) => `${name} made a kill.`],
  dead: ["Dead perk", (name) => `${name} died.`],
  death: ["Death", (name) => `Killed by ${name}.`],
};

const figures = cards.map(({ health, attack }) => ({ health, attack }));
const views = cards.map(makeCard);
let position = 0;
let timer = null;
let listed = { first: 0, last: -1 };

function makeCard(card) {
  const view = byId("card").content.firstElementChild.cloneNode(true);
  const texts = { slot: card.slot, name: card.name, type: card.type, base: card.health };
  for (const [part, text] of Object.entries({ ...texts, perks: card.perks.join("  ·  ") })) {
    view.querySelector(`.${part}`).textContent = text;
  }
  view.title = [card.name, ...card.perks].join("\n");
  view.dataset.type = card.type;
  view.querySelector(".body").setAttribute("href", `#${card.type}`);
  view.querySelector(".bar").setAttribute("aria-valuemax", card.health);
  byId(card.side).querySelector("ol").append(view);
  return view;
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
  ["attacker", "defender"].forEach(drawTeam);
  drawLog();
  drawControls();
  if (step) views[step.to].scrollIntoView({ block: "nearest" });
  drawArrow();
}

function drawCaption(step) {
  let lines = ["The lineups are ready.", "Ready", "Press Play, or step with the arrow keys."];
  if (position === END) lines = [verdict, "Result", "The side with more survivors wins."];
  if (step) {
    const [cause, why] = CAUSES[step.cause];
    lines = [step.text, cause, why(cards[step.from].name)];
  }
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
  const { health, attack } = figures[index];
  const percent = (value) => (100 * value) / cards[index].health;
  const [dead, receiver] = [health === "0", step?.to === index];
  view.classList.toggle("dead", dead);
  view.classList.toggle("sender", step?.from === index);
  view.classList.toggle("receiver", receiver);
  part("eyes").setAttribute("href", dead ? "#fallen" : "#awake");
  part("health").textContent = health;
  part("attack").textContent = attack;
  part("change").textContent = receiver ? step.change : "";
  part("bar").setAttribute("aria-valuenow", health);
  part("trail").style.width = `${receiver ? percent(step.before.health) : 0}%`;
  const left = percent(health);
  part("fill").style.width = `${left}%`;
  part("fill").dataset.level = left > 50 ? "high" : left > 25 ? "half" : "low";
}

function drawTeam(side) {
  const won = position === END && winner === side;
  const alive = byId(side).querySelectorAll(".card:not(.dead)").length;
  byId(side).classList.toggle("won", won);
  byId(side).querySelector("h2 span").textContent = `${won ? "wins · " : ""}${alive} alive`;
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
  current?.scrollIntoView({ block: "nearest" });
}

function makeLine(at) {
  const { cause, effect, text } = steps[at - 1];
  const [line, button, tag] = ["li", "button", "span"].map((name) => document.createElement(name));
  tag.className = "tag";
  tag.textContent = cause;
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
  const choosing = event.target === byId("speed") && /^Arrow(Up|Down)$/.test(event.key);
  if (!command || modified || choosing) return;
  event.preventDefault();
  command();
});
byId("seek").max = END;
byId("seek").addEventListener("input", (event) => jump(event.target.valueAsNumber));
byId("speed").addEventListener("change", () => timer && play());
window.addEventListener("resize", drawArrow);
draw();

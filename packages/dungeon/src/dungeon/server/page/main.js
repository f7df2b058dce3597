// The page acts through the course's routes, and then asks /api/page/ what to show.
// Names reach the document only as text nodes.

const CELL_PIXELS = 40;
const LARGEST_CELL_PIXELS = 72;
const WHOLE_MAP = 1e6;
const LOG_LINES = 40;
const KEYS = {
  arrowup: "Up", arrowdown: "Down", arrowleft: "Left", arrowright: "Right",
  w: "Up", s: "Down", a: "Left", d: "Right", " ": "None", ".": "None",
};

const $ = (id) => document.getElementById(id);

let game = null;
let mazeEnd = [];
let readied = null; // The id of the item to use with the next step.
let queue = Promise.resolve();
let waiting = 0;

async function call(method, path, parameters = {}) {
  const response = await fetch(`/api/${path}/?${new URLSearchParams(parameters)}`, { method })
    .catch(() => Promise.reject(new Error("the server does not answer")));
  const reply = await response.json();
  if (reply.isError) throw new Error(reply.errorMessage);
  return reply.result;
}

// Jobs run in the order asked, so that quick keys are neither lost nor swapped.
function enqueue(job) {
  waiting += 1;
  document.body.ariaBusy = "true";
  queue = queue
    .then(job)
    .catch((error) => tell(error.message, "error"))
    .finally(() => (document.body.ariaBusy = String(--waiting > 0)));
}

function tell(message, kind = "") {
  $("notice").textContent = message.charAt(0).toUpperCase() + message.slice(1);
  $("notice").className = kind;
}

async function refresh() {
  const { clientWidth, clientHeight } = $("board");
  const cells = (pixels) =>
    $("whole").checked ? WHOLE_MAP : Math.max(9, Math.floor(pixels / CELL_PIXELS));
  const wasHidden = $("panel").hidden;
  const size = { columns: cells(clientWidth), rows: cells(clientHeight) };
  ({ game, mazeEnd } = await call("GET", "page", size));
  show();
  if (game && wasHidden) await refresh(); // The panel has taken some of the board's room.
}

function act(path, parameters) {
  $("board").focus({ preventScroll: true });
  enqueue(async () => {
    if (game?.status !== "playing") return;
    try {
      await call("POST", `game/${path}`, parameters);
    } finally {
      await refresh();
    }
    tell("");
    log(game.events);
  });
}

function begin(path, parameters) {
  $("board").focus({ preventScroll: true });
  enqueue(async () => {
    await call("POST", `game/${path}`, parameters);
    readied = null;
    tell("");
    $("log").replaceChildren();
    await refresh();
  });
}

function step(movementDirection, itemUsed = readied) {
  readied = null;
  act("tick", itemUsed ? { movementDirection, itemUsed } : { movementDirection });
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (label, onclick, more) => element("button", { onclick, ...more }, label);
const picture = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
const options = (id, names) => $(id).replaceChildren(...names.map((n) => new Option(n, n)));

function show() {
  $("panel").hidden = $("save").disabled = !game;
  $("ending").textContent = { won: "You win!", lost: "You died." }[game?.status] ?? "";
  if (!game) {
    $("board").replaceChildren(element("p", {}, "Pick a map and press New game."));
    return;
  }
  const map = picture(game.picture);
  map.style.maxWidth = `${(map.getAttribute("width") / 32) * LARGEST_CELL_PIXELS}px`;
  $("board").replaceChildren(map);
  $("ending").className = game.status;
  $("controls").disabled = game.status !== "playing";
  $("name").textContent = game.name;
  $("details").textContent = `Tick ${game.tick}, ${game.mode}, seed ${game.seed}`;
  const full = game.fullHealth;
  Object.assign($("health-bar"), { max: full, low: full / 4, high: full / 2, optimum: full, value: game.health });
  $("health").textContent = `Health ${Number(game.health.toFixed(2))} of ${full}`;
  $("effects").textContent = game.effects.join(", ");
  $("goals").textContent = game.goals;
  $("inventory").replaceChildren(...game.inventory.map(held));
  $("actions").replaceChildren(
    ...game.buildables.map(({ type, label }) => button(`build ${label}`, () => act("build", { buildable: type }))),
    ...game.targets.map(({ id, label }) => button(label, () => act("interact", { entityId: id }))),
  );
  $("rewind").hidden = !game.canRewind;
}

function held(item) {
  const row = element("li", {}, picture(item.picture), element("span", {}, item.label));
  const ready = () => {
    readied = readied === item.id ? null : item.id;
    show();
  };
  if (item.usable) {
    row.append(
      button("Use", () => step("None", item.id)),
      button("On next step", ready, { ariaPressed: String(readied === item.id) }),
    );
  }
  return row;
}

function log(sentences) {
  const lines = [...$("log").children];
  for (const line of lines) line.className = "";
  const latest = sentences.map((text) => element("li", { className: "latest" }, text));
  $("log").replaceChildren(...latest, ...lines.slice(0, LOG_LINES));
}

async function listSaves() {
  const names = await call("GET", "games/all");
  options("saves", names);
  $("saves").disabled = $("load").disabled = names.length === 0;
}

function onSubmit(id, handler) {
  $(id).onsubmit = (event) => {
    event.preventDefault();
    handler();
  };
}

onSubmit("new-game", () => begin("new", { dungeonName: $("map").value, gameMode: $("mode").value }));
onSubmit("load-game", () => begin("load", { name: $("saves").value }));
onSubmit("rewind", () => act("rewind", { ticks: $("ticks").value }));
onSubmit("save-game", () => {
  const typed = $("save-name").value;
  $("board").focus({ preventScroll: true });
  enqueue(async () => {
    const name = typed || `${game.name}-${Date.now()}`;
    await call("POST", "game/save", { name });
    await listSaves();
    $("saves").value = name;
    tell(`Saved as ${name}`);
  });
});

$("maze").onclick = () => {
  const [xEnd, yEnd] = mazeEnd;
  begin("new/generate", { xStart: 1, yStart: 1, xEnd, yEnd, gameMode: $("mode").value });
};
$("pad").onclick = ({ target }) => target.dataset.move && step(target.dataset.move);
$("board").onclick = ({ target }) => {
  const id = target.closest("[data-target]")?.dataset.target;
  if (id) act("interact", { entityId: `e${id}` });
};
$("whole").onchange = () => {
  $("board").focus({ preventScroll: true });
  enqueue(refresh);
};
window.onresize = () => waiting < 2 && enqueue(refresh);
document.onkeydown = (event) => {
  const direction = KEYS[event.key.toLowerCase()];
  const taken = event.target.matches(event.key === " " ? "input, select, button" : "input, select");
  if (!direction || !game || taken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // A held key must not run on after it is let go.
  if (!(event.repeat && waiting)) step(direction);
};

enqueue(async () => {
  const maps = await call("GET", "dungeons");
  options("map", maps);
  if (maps.includes("first-steps")) $("map").value = "first-steps";
  options("mode", await call("GET", "gamemode"));
  await listSaves();
  await refresh();
});

// What a stroke or a new size does to a draft's entities. The one player is moved, never removed.

const isPlayer = ({ type }) => type === "player";
const place = (x, y) => `${x},${y}`;
const readsBefore = (a, b) => a.y < b.y || (a.y === b.y && a.x < b.x);

// The order of entities pairs portals, so the old ones keep theirs. New ones go in as they are read.
function merged(old, added) {
  const waiting = added.toSorted((a, b) => b.y - a.y || b.x - a.x);
  const all = [];
  for (const entity of old) {
    while (waiting.length && readsBefore(waiting.at(-1), entity)) all.push(waiting.pop());
    all.push(entity);
  }
  return all.concat(waiting.reverse());
}

export function erased(entities, cells) {
  const wiped = new Set(cells.map((cell) => place(...cell)));
  return entities.filter((entity) => isPlayer(entity) || !wiped.has(place(entity.x, entity.y)));
}

// A brush replaces what is in its own layer, so a boulder can stand on a switch. Walls share with
// nothing. With `stack`, it replaces only its own type.
export function painted(entities, cells, brush, layerOf, stack) {
  const clashes = ({ type }) =>
    type === brush.type || (!stack && ([type, brush.type].includes("wall") || layerOf(type) === layerOf(brush.type)));
  const player = entities.find(isPlayer);
  const wanted = isPlayer(brush) ? cells.slice(-1) : cells.filter(([x, y]) => x !== player.x || y !== player.y || !clashes(player));
  const covered = new Set(wanted.map((cell) => place(...cell)));
  const stays = (entity) =>
    isPlayer(entity) ? !isPlayer(brush) : !(covered.has(place(entity.x, entity.y)) && clashes(entity));
  return merged(entities.filter(stays), wanted.map(([x, y]) => ({ ...brush, x, y })));
}

function cropped(entities, width, height) {
  const inside = (entity) => ({ ...entity, x: Math.min(entity.x, width - 1), y: Math.min(entity.y, height - 1) });
  return entities.map((entity) => (isPlayer(entity) ? inside(entity) : entity)).filter(({ x, y }) => x < width && y < height);
}

const isWall = ({ type }) => type === "wall";
const isOnEdge = ([x, y], width, height) => x === 0 || y === 0 || x === width - 1 || y === height - 1;
const edge = (width, height) => rectangle([0, 0], [width - 1, height - 1]).filter((cell) => isOnEdge(cell, width, height));

// Puts a wall on each free cell of the edge.
export function framed(entities, width, height) {
  const taken = new Set(entities.map(({ x, y }) => place(x, y)));
  const free = edge(width, height).filter((cell) => !taken.has(place(...cell)));
  return merged(entities, free.map(([x, y]) => ({ type: "wall", x, y })));
}

// The walls of a plain room follow its size. Moving any other map's could open a way round a lock.
function isPlainRoom({ entities, width, height }) {
  const walls = entities.filter(isWall);
  return walls.length === edge(width, height).length && walls.every(({ x, y }) => isOnEdge([x, y], width, height));
}

const contents = (old) => (isPlainRoom(old) ? old.entities.filter((entity) => !isWall(entity)) : old.entities);

export const cutBy = (old, width, height) => contents(old).filter(({ x, y }) => x >= width || y >= height);

export function resized(old, width, height) {
  const inside = cropped(contents(old), width, height);
  return isPlainRoom(old) ? framed(inside, width, height) : inside;
}

export function line([x1, y1], [x2, y2]) {
  const steps = Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1), 1);
  const along = (from, to, step) => Math.round(from + ((to - from) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => [along(x1, x2, step), along(y1, y2, step)]);
}

export function rectangle([x1, y1], [x2, y2]) {
  return line([x1, y1], [x1, y2]).flatMap(([, y]) => line([x1, y], [x2, y]));
}

export const distinct = (cells) => [...new Map(cells.map((cell) => [place(...cell), cell])).values()];

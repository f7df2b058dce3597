"""A creature's turn: circle, wander, flee, pursue, follow, or a move of its own."""

import itertools
from collections.abc import Callable

import attrs

from dungeon.limits import MAX_CACHED_PURSUITS, MAX_FIGURE
from dungeon.model.catalogue import CREATURES, EntityType
from dungeon.model.choices import Mode, Status
from dungeon.model.grid import Cell, as_cell, direction_between
from dungeon.model.hooks import Turn
from dungeon.model.memo import Memo
from dungeon.model.terrain import Terrain
from dungeon.model.world import Creature, World
from dungeon.rules.acting import Sight, blaming, enter, hurt_player, outlook
from dungeon.rules.arms import arms_of
from dungeon.rules.pathfinding import first_step, walking_distances
from dungeon.rules.prices import holdings
from gamerules.plumbing.validators import Bounded

# The places round a spider's centre, clockwise from the top.
_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
# Games on one map meet the same few positions again and again.
_PURSUITS = Memo[Cell](MAX_CACHED_PURSUITS)


def take_turn(world: World, creature: Creature) -> None:
    terrain = world.scenery.terrain
    if terrain.swamps:
        if creature.waited < terrain.swamps.get(creature.cell, 1) - 1:
            creature.waited += 1
            return
        creature.waited = 0
    move, here = CREATURES[creature.type].move, creature.cell
    if move == "pursue":
        _mercenary_turn(world, terrain, creature)
    elif callable(move):
        creature.cell = _own_move(world, creature, move)
    elif world.invincible_for and not world.invisible_for:
        creature.cell = _flee(world, terrain, here, terrain.steps(here))
    elif move == "circle":
        _circle(terrain, creature)
    else:
        creature.cell = _wander(world, here, terrain.steps(here))
    if terrain.acting and creature.cell != here:
        enter(world, creature, direction_between(here, creature.cell))


def _own_move(world: World, creature: Creature, move: Callable[[Turn], Cell]) -> Cell:
    terrain = world.scenery.terrain
    chosen = move(
        _Turn(
            **outlook(world, creature),
            rng=world.rng,
            steps=terrain.steps(creature.cell),
            player=world.cell,
            player_invincible=world.invincible_for > 0,
            player_invisible=world.invisible_for > 0,
            memory=creature.memory,
            world=world,
            creature=creature,
            cause=creature.type,
        )
    )
    with blaming(creature.type):
        cell = as_cell(chosen)
    return cell if terrain.walls.on_map(cell) else creature.cell


@attrs.frozen(eq=False, slots=False)
class _Turn(Sight, Turn):
    _world: World
    _creature: Creature
    _cause: EntityType

    def remember(self, memory: int) -> None:
        with blaming(self.type):
            Bounded(-MAX_FIGURE, limit=MAX_FIGURE).check("memory", memory)
        self._creature.memory = memory

    def wander(self) -> Cell:
        return _wander(self._world, self.cell, self.steps)

    def pursue(self) -> Cell:
        return _pursue(self._world, self._world.scenery.terrain, self.cell)

    def flee(self) -> Cell:
        return _flee(self._world, self._world.scenery.terrain, self.cell, self.steps)

    def sees_player(self) -> bool:
        (left, right), (top, bottom) = map(sorted, zip(self.cell, self.player, strict=True))
        if self.player_invisible or (left != right and top != bottom):
            return False
        line = itertools.product(range(left, right + 1), range(top, bottom + 1))
        return all(self.is_open(cell) or cell in (self.cell, self.player) for cell in line)

    def strike(self, damage: float) -> None:
        world = self._world
        with blaming(self.type):
            Bounded(0, whole=False).check("damage", damage)
        is_safe = self.player_invincible or self.player_invisible or self.mode is Mode.PEACEFUL
        if not is_safe and world.status is not Status.LOST:
            arms = arms_of(self.rules, EntityType.PLAYER, holdings(world))
            hurt_player(world, self._cause, damage / arms.defence)


def _ways(world: World, terrain: Terrain, here: Cell) -> tuple[Cell, ...]:
    return terrain.landings(here, world.setup.rules.mercenaries_use_portals)


def _mercenary_turn(world: World, terrain: Terrain, mercenary: Creature) -> None:
    rules, here = world.setup.rules, mercenary.cell
    if mercenary.ally:
        cell = _follow(world, terrain, here)
    elif world.invisible_for:
        cell = _wander(world, here, _ways(world, terrain, here))
    elif world.invincible_for:
        cell = _flee(world, terrain, here, _ways(world, terrain, here))
    else:
        cell = _pursue(world, terrain, here)
    if mercenary.ally or rules.mercenaries_ambush or cell != world.cell:
        mercenary.cell = cell


def _wander(world: World, here: Cell, steps: tuple[Cell, ...]) -> Cell:
    return world.rng.choice(steps) if steps else here


def _pursue(world: World, terrain: Terrain, here: Cell) -> Cell:
    key = terrain.token, here, world.cell, world.setup.rules.mercenaries_use_portals
    return _PURSUITS.get(key) or _PURSUITS.keep(key, _towards_player(world, terrain, here))


def _towards_player(world: World, terrain: Terrain, here: Cell) -> Cell:
    if here == world.cell:
        return here
    steps, use_portals = _ways(world, terrain, here), world.setup.rules.mercenaries_use_portals
    if step := first_step(terrain, world.cell, steps, use_portals, len(world.creatures)):
        return step
    choices, swamps = _choices(terrain, here, steps), terrain.swamps
    return min(choices, key=lambda cell: swamps.get(cell, 1)) if swamps else choices[0]


def _flee(world: World, terrain: Terrain, here: Cell, steps: tuple[Cell, ...]) -> Cell:
    choices = _choices(terrain, here, steps)
    distances = walking_distances(terrain, world.cell, choices, len(world.creatures))
    return choices[distances.index(max(distances))]


def _follow(world: World, terrain: Terrain, here: Cell) -> Cell:
    if here == world.cell:
        return next(iter(_ways(world, terrain, here)), here)
    return here if here in terrain.steps(world.cell) else _pursue(world, terrain, here)


def _choices(terrain: Terrain, here: Cell, steps: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """Return the steps, then staying put, which a blocked cell allows only as a last resort."""
    return (*steps, here) if terrain.is_open(here) or not steps else steps


def _circle(terrain: Terrain, spider: Creature) -> None:
    if spider.place is None:
        _leave_centre(terrain, spider)
        return
    place = (spider.place + (1 if spider.clockwise else -1)) % 8
    x, y = spider.cell
    from_x, from_y = _RING[spider.place]
    to_x, to_y = _RING[place]
    cell = (x - from_x + to_x, y - from_y + to_y)
    if _is_barred(terrain, cell):
        spider.clockwise = not spider.clockwise
    else:
        spider.cell, spider.place = cell, place


def _leave_centre(terrain: Terrain, spider: Creature) -> None:
    x, y = spider.cell
    if y == 0:
        # With no room above, the centre moves down instead of the spider moving up.
        spider.place = 0
    elif not _is_barred(terrain, (x, y - 1)):
        spider.cell, spider.place = (x, y - 1), 0
    elif not _is_barred(terrain, (x - 1, y - 1)):
        spider.cell, spider.place, spider.clockwise = (x - 1, y - 1), 7, False


def _is_barred(terrain: Terrain, cell: Cell) -> bool:
    x, y = cell
    walls = terrain.walls
    return not (0 <= x < walls.width and 0 <= y < walls.height) or cell in terrain.boulders

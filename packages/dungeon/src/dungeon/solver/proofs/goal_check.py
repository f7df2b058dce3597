"""Why an objective cannot be met, even within all that the player could reach."""

from collections.abc import Collection, Iterator
from typing import cast

from dungeon.game import Game
from dungeon.model.catalogue import CREATURES, MERCENARIES, OBSTACLES, TREASURES, EntityType
from dungeon.model.choices import Mode
from dungeon.model.definitions import Price
from dungeon.model.entities import Entity
from dungeon.model.goals import OBJECTIVES, Goal, walk
from dungeon.model.grid import Cell, around, at
from dungeon.model.layout import layout_of
from dungeon.rules.interacting import price_of
from dungeon.rules.prices import in_words, ingredients
from dungeon.solver.moves.lines import enemies_of
from dungeon.solver.proofs.reach import Known, Reach
from dungeon.solver.search.best_first import BestFirst
from gamerules.plumbing.budget import Budget
from gamerules.requirements import AllOf, AnyOf, Counts, Has, first_outcome, predicate, unmet

# A way through any number of doors is the likelier one to be meant than a way through one wall.
_WALL = 10**6
_WHY_SHUT = {
    EntityType.BOULDER: ", and it cannot be pushed",
    EntityType.SWITCH_DOOR: ", and no switch can open it",
    EntityType.ZOMBIE_TOAST_SPAWNER: ", and there is no weapon to destroy it",
}


class GoalCheck:
    """`reasons` has a sentence for each objective of the goal that is proved out of reach."""

    def __init__(self, game: Game, budget: Budget, known: Known | None = None) -> None:
        assert game.map.goal is not None
        self._goal, self._budget = game.map.goal, budget
        self.reach = reach = Reach(game, budget, known)
        if layout_of(game.map).has_time_travel:
            # A traveller may get back to any moment, and so to all that the start allowed.
            first = Reach(Game(game.map, game.mode, rules=game.rules, seed=game.seed), budget)
            self.reach = reach = first if first.time_travel or first.unknowns else reach
        self.objectives = _objectives(self._goal)
        self._switches = reach.scene.cells(EntityType.SWITCH) - reach.blasted
        self._useful, self.reasons = set[Cell](), dict[str, str]()
        checks = (self._exit, self._enemies, self._boulders, self._treasure)
        for name, check in zip(OBJECTIVES, checks, strict=True):
            # No behaviour can add an exit, but one might do anything else.
            is_sound = not reach.unknowns or (name == "exit" and not reach.game.entities("exit"))
            if name in self.objectives and is_sound and (why := next(check(), "")):
                self.reasons[name] = why
        self._can_strand = self.needs("boulders") and not (reach.unknowns or reach.time_travel)

    @property
    def possible(self) -> set[str]:
        return set(self.objectives) - self.reasons.keys()

    def needs(self, objective: str) -> bool:
        """Return whether every win meets the objective."""
        return not predicate(self._goal)(Counts(self.possible - {objective}))

    def why_impossible(self) -> str | None:
        if (left := unmet(self._goal, Counts(self.possible))) is None:
            return None
        reasons = [self.reasons[name] for name in _objectives(left)]
        return "; ".join(reasons) or "the goal offers no way to win"

    def remaining_goal(self, goal: Goal | None = None) -> Goal:
        """Return the goal less what is out of reach. An extension's objective is granted."""
        if isinstance(goal := self._goal if goal is None else goal, AllOf | AnyOf):
            return type(goal)(map(self.remaining_goal, goal.parts))
        kept = goal if str(goal) in OBJECTIVES else AllOf(())
        return AnyOf(()) if str(goal) in self.reasons else kept

    def is_stranded(self, boulders: Collection[Cell]) -> bool:
        """Return whether the game is past winning once the boulders lie in these cells."""
        return self._can_strand and len(self._useful.intersection(boulders)) < len(self._switches)

    def _exit(self) -> Iterator[str]:
        reach, exits = self.reach, self.reach.scene.of(EntityType.EXIT)
        if not exits:
            yield "the map has no exit"
        elif reach.cells.isdisjoint(cells := [each.cell for each in exits]):
            yield f"no exit can be reached: {self._in_the_way(cells)}"
        elif all(each.id in reach.known.idle or each.cell not in reach.cells for each in exits):
            yield "no exit can be reached: boulders are in the way, wherever they are pushed"

    def _treasure(self) -> Iterator[str]:
        for item in (reach := self.reach).scene.of(*TREASURES):
            is_reached = item.cell in reach.cells and item.id not in reach.known.idle
            if not is_reached and item.cell not in reach.blasted:
                yield f"{_named(item)} cannot be reached"

    def _boulders(self) -> Iterator[str]:
        reach, switches, boulders = self.reach, self._switches, self.reach.scene.terrain.boulders
        self._useful.update(reach.rolled(switches, backwards=True))
        if len(boulders) < len(switches):
            yield "there are fewer boulders than switches"
        bare = switches - reach.rolled(boulders)
        for switch in (each for each in reach.scene.of(EntityType.SWITCH) if each.cell in bare):
            if not reach.touches(switch.cell):
                yield f"{_named(switch)} cannot be reached: {self._in_the_way([switch.cell])}"
            yield f"no boulder can be pushed onto {_named(switch)}"
        if len(self._useful & boulders) < len(switches):
            yield "too few boulders can be pushed onto a switch"

    def _enemies(self) -> Iterator[str]:
        reach = self.reach
        for spawner in reach.scene.of(EntityType.ZOMBIE_TOAST_SPAWNER):
            if spawner.cell not in reach.blasted and not reach.touches(spawner.cell):
                yield f"{_named(spawner)} cannot be reached"
            if spawner.cell not in reach.blasted and not reach.armed:
                yield f"there is no weapon to destroy {_named(spawner)}"
        # Any creature might walk into a blast, or out through a door that the player cannot use.
        if reach.blasted or reach.known.idle or reach.creatures_meet_tiles:
            return
        enemies = enemies_of(reach.game)
        yield from (f"{_named(e)} cannot be reached" for e in enemies if not self._might_meet(e))
        if reach.game.mode is Mode.PEACEFUL and reach.invincible:
            free = [enemy for enemy in enemies if not self._might_corner(enemy)]
            yield from self._winning_over(free, "it always has room to flee an invincible player")
        elif reach.game.mode is Mode.PEACEFUL:
            yield from self._winning_over(enemies, "peaceful mode has no battles")

    def _might_meet(self, enemy: Entity) -> bool:
        if CREATURES[enemy.type].move != "circle":
            return self.reach.touches(enemy.cell)
        # A spider that flees takes its circle along, and then crosses walls somewhere else.
        return self.reach.invincible or not self.reach.cells.isdisjoint(self._circle(enemy))

    def _circle(self, spider: Entity) -> list[Cell]:
        """Return cells that hold the spider's circle. At first it is at the centre."""
        x, y = spider.cell
        span = (-1, 0, 1) if self.reach.game.tick == 0 and y > 0 else (-2, -1, 0, 1, 2)
        return [(x + dx, y + dy) for dx in span for dy in span]

    def _might_corner(self, enemy: Entity) -> bool:
        """Return whether an invincible player might catch it, though it flees.

        One that flees ends its turn in the player's cell only if it has no other cell to go to.
        """
        reach, terrain, game = self.reach, self.reach.scene.terrain, self.reach.game
        unseen = game.invisible_for or reach.held[EntityType.INVISIBILITY_POTION]
        if unseen or reach.time_travel or terrain.portals or terrain.swamps:
            return True
        gates = reach.scene.cells(*OBSTACLES.keys() - {EntityType.BOULDER})
        places = {enemy.cell, *reach.cells, *gates}
        if CREATURES[enemy.type].move == "circle":
            if reach.held[EntityType.INVINCIBILITY_POTION] + bool(game.invincible_for) > 1:
                return True
            places.update(self._circle(enemy))

        def is_floor(cell: Cell) -> bool:
            return terrain.walls.is_floor(cell) and cell not in gates

        self._budget.spend(len(places) / 5)
        # A creature in a blocked cell has to leave it, even if that is towards the player.
        room = min(sum(map(is_floor, around(cell))) - (not is_floor(cell)) for cell in places)
        return room <= len(terrain.boulders)

    def _winning_over(self, enemies: list[Entity], why_alive: str) -> Iterator[str]:
        """Yield why enemies that cannot be killed cannot all be made allies either."""
        for enemy in (each for each in enemies if each.type not in MERCENARIES):
            yield f"{_named(enemy)} cannot be killed: {why_alive}"
        # The first way to pay a bribe is the cheapest, so paying them in turn misses no way.
        held = self.reach.counts
        for enemy in enemies:
            price = price_of(enemy.type, self.reach.game.rules)
            if (left := first_outcome(price, held)) is None:
                short = ingredients(cast("Price", unmet(price, held)))
                lack = "too few rings" if "one_ring" in short else "too little treasure"
                fates = f"killed ({why_alive}) or won over ({lack}, no sceptre)"
                yield f"{_named(enemy)} cannot be {fates}"
                return
            held = left

    def _in_the_way(self, targets: list[Cell]) -> str:
        """Return, in words, the first obstacle on the least obstructed way to any of the cells."""
        reach, terrain = self.reach, self.reach.scene.terrain

        def moves(way: tuple[int, Cell, Cell]) -> Iterator[tuple[int, Cell, Cell]]:
            cost, cell, blocker = way
            onward = (*around(cell), terrain.portals.get(cell, cell))
            for near in filter(terrain.walls.on_map, onward):
                toll = (
                    0 if reach.might_be_open(near) else 1 if terrain.walls.is_floor(near) else _WALL
                )
                yield cost + toll, near, near if toll else blocker

        search = BestFirst(moves, lambda way: way[0], self._budget, key=lambda way: way[1])
        ways = search.offer((0, cell, cell) for cell in sorted(targets))
        cell = next(blocker for _, cell, blocker in ways if cell in reach.cells)
        blockers = [each for each in reach.game.entities_at(cell) if each.blocks]
        first = min(blockers, key=lambda each: (each.type != "wall", reach.might_yield(each)))
        why = _WHY_SHUT.get(first.type, "")
        if first.type is EntityType.DOOR:
            why = f", and no key numbered {first.key} can be reached"
            why = ", and it has no number, so no key opens it" if first.key is None else why
        elif (price := OBSTACLES[first.type].cleared_by) is not None:
            why = f", and it takes {in_words(price)}"
        return f"{_named(first)} is in the way{why}"


def _objectives(goal: Goal) -> list[str]:
    return [*dict.fromkeys(str(part) for part in walk(goal) if isinstance(part, Has))]


def _named(entity: Entity) -> str:
    return f"the {entity.type.words} at {at(entity.cell)}"

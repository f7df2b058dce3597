"""Why an objective cannot be met, even within all that the player could reach."""

from collections.abc import Callable, Collection
from typing import cast

from dungeon.game import Game
from dungeon.model.catalogue import CREATURES, MERCENARIES, TREASURES, EntityType
from dungeon.model.choices import Mode
from dungeon.model.definitions import Price
from dungeon.model.entities import Entity
from dungeon.model.goals import Goal, walk
from dungeon.model.grid import Cell, around
from dungeon.model.layout import layout_of
from dungeon.rules.interacting import price_of
from dungeon.rules.prices import ingredients
from dungeon.solver.blockers import in_the_way
from dungeon.solver.reach import Reach
from gamerules.plumbing.budget import Budget
from gamerules.requirements import AllOf, AnyOf, Counts, Has, first_outcome, predicate, unmet


class Objections:
    """`reasons` has a sentence for each objective of the goal that is proved out of reach."""

    def __init__(self, game: Game, budget: Budget) -> None:
        assert game.map.goal is not None
        self._goal, self._budget = game.map.goal, budget
        if layout_of(game.map).has_time_travel and (start := _time_travel_start(game, budget)):
            self.reach = start
        else:
            self.reach = Reach(game, budget)
        self.objectives = {str(part) for part in walk(self._goal) if isinstance(part, Has)}
        self._switches = set(self.reach.scene.cells(EntityType.SWITCH)) - self.reach.blasted
        self._live: set[Cell] = set()
        checks: dict[str, Callable[[], str | None]] = {
            "exit": self._to_exit,
            "enemies": self._to_enemies,
            "boulders": self._to_boulders,
            "treasure": self._to_treasure,
        }
        if self.reach.unknowns:
            # No behaviour can add an exit, but one might do anything else.
            checks = {} if self.reach.scene.of(EntityType.EXIT) else {"exit": self._to_exit}
        self.reasons = {
            name: reason
            for name, check in checks.items()
            if name in self.objectives and (reason := check())
        }
        self._possible = self.objectives - self.reasons.keys()
        without_boulders = Counts(self._possible - {"boulders"})
        self._needs_boulders = "boulders" in checks and not predicate(self._goal)(without_boulders)

    def to_goal(self) -> str | None:
        """Return why the whole goal cannot be met, if that is so."""
        left = unmet(self._goal, Counts(self._possible))
        if left is None:
            return None
        names = dict.fromkeys(str(part) for part in walk(left) if isinstance(part, Has))
        return "; ".join(self.reasons[name] for name in names) or "the goal offers no way to win"

    def remaining_goal(self) -> Goal:
        """Return the goal with the objectives that are out of reach struck out."""

        def strike(goal: Goal) -> Goal:
            if isinstance(goal, AllOf | AnyOf):
                return type(goal)(map(strike, goal.parts))
            return AnyOf(()) if str(goal) in self.reasons else goal

        return strike(self._goal)

    def strand(self, boulders: Collection[Cell]) -> bool:
        """Return whether the game is past winning once the boulders lie in these cells."""
        if not self._needs_boulders or self.reach.time_travel:
            return False
        return len(self._live.intersection(boulders)) < len(self._switches)

    def _to_exit(self) -> str | None:
        exits = self.reach.scene.cells(EntityType.EXIT)
        if not exits:
            return "the map has no exit"
        if not self.reach.cells.isdisjoint(exits):
            return None
        return f"no exit can be reached: {in_the_way(self.reach, exits, self._budget)}"

    def _to_treasure(self) -> str | None:
        reach = self.reach
        for item in reach.scene.of(*TREASURES):
            if item.cell not in reach.cells and item.cell not in reach.blasted:
                return f"{_named(item)} cannot be reached"
        return None

    def _to_boulders(self) -> str | None:
        reach, switches = self.reach, self._switches
        self._live = reach.rolled(switches, backwards=True)
        if len(reach.scene.boulders) < len(switches):
            return "there are fewer boulders than switches"
        covered = reach.rolled(reach.scene.boulders)
        for switch in reach.scene.of(EntityType.SWITCH):
            if switch.cell not in switches or switch.cell in covered:
                continue
            if not reach.touches(switch.cell):
                obstacle = in_the_way(reach, [switch.cell], self._budget)
                return f"{_named(switch)} cannot be reached: {obstacle}"
            return f"no boulder can be pushed onto {_named(switch)}"
        if len(self._live & reach.scene.boulders) < len(switches):
            return "too few boulders can be pushed onto a switch"
        return None

    def _to_enemies(self) -> str | None:
        reach = self.reach
        for spawner in reach.scene.of(EntityType.ZOMBIE_TOAST_SPAWNER):
            if spawner.cell in reach.blasted:
                continue
            if not reach.touches(spawner.cell):
                return f"{_named(spawner)} cannot be reached"
            if not reach.armed:
                return f"there is no weapon to destroy {_named(spawner)}"
        # Any creature might walk into a blast.
        if reach.blasted:
            return None
        enemies = [creature for creature in reach.creatures if not creature.ally]
        for enemy in enemies:
            if not self._might_meet(enemy):
                return f"{_named(enemy)} cannot be reached"
        if reach.game.mode is not Mode.PEACEFUL:
            return None
        if not reach.invincible:
            return self._to_winning_over(enemies, "peaceful mode has no battles")
        free = [enemy for enemy in enemies if not self._might_corner(enemy)]
        return self._to_winning_over(free, "it always has room to flee an invincible player")

    def _might_meet(self, enemy: Entity) -> bool:
        reach = self.reach
        if CREATURES[enemy.type].move != "circle":
            return reach.touches(enemy.cell)
        # A spider that flees takes its circle along, and then crosses walls somewhere else.
        return reach.invincible or not reach.cells.isdisjoint(self._circle(enemy))

    def _circle(self, spider: Entity) -> list[Cell]:
        """Return cells that hold the spider's circle. At first it is at the centre."""
        (x, y), game = spider.cell, self.reach.game
        span = (-1, 0, 1) if game.tick == 0 and y > 0 else (-2, -1, 0, 1, 2)
        return [(x + dx, y + dy) for dx in span for dy in span]

    def _might_corner(self, enemy: Entity) -> bool:
        """Return whether an invincible player might catch it, though it flees.

        One that flees ends its turn in the player's cell only if it has no other cell to go to.
        """
        reach, scene, game = self.reach, self.reach.scene, self.reach.game
        unseen = game.invisible_for or reach.held[EntityType.INVISIBILITY_POTION]
        if unseen or reach.time_travel or scene.portals or scene.of(EntityType.SWAMP_TILE):
            return True
        gates = {*scene.cells(EntityType.SWITCH_DOOR), *(scene.blocked - scene.boulders)}
        gates.update(scene.cells(EntityType.DOOR, EntityType.ZOMBIE_TOAST_SPAWNER))
        places = {enemy.cell, *reach.cells, *gates}
        if CREATURES[enemy.type].move == "circle":
            if reach.held[EntityType.INVINCIBILITY_POTION] + bool(game.invincible_for) > 1:
                return True
            places.update(self._circle(enemy))

        def is_floor(cell: Cell) -> bool:
            on_map = 0 <= cell[0] < game.map.width and 0 <= cell[1] < game.map.height
            return on_map and cell not in reach.walls and cell not in gates

        self._budget.spend(len(places) / 5)
        # A creature in a blocked cell has to leave it, even if that is towards the player.
        return any(
            sum(map(is_floor, around(cell))) <= len(scene.boulders) + (not is_floor(cell))
            for cell in places
        )

    def _to_winning_over(self, enemies: list[Entity], why_alive: str) -> str | None:
        """Return why enemies that cannot be killed cannot all be made allies either."""
        for enemy in enemies:
            if enemy.type not in MERCENARIES:
                return f"{_named(enemy)} cannot be killed: {why_alive}"
        # The first way to pay a bribe is the cheapest, so paying them in turn misses no way.
        held = self.reach.counts
        for enemy in enemies:
            price = price_of(enemy.type, self.reach.game.rules)
            if (left := first_outcome(price, held)) is None:
                short = ingredients(cast("Price", unmet(price, held)))
                lack = "too few rings" if "one_ring" in short else "too little treasure"
                fates = f"killed ({why_alive}) or won over ({lack}, no sceptre)"
                return f"{_named(enemy)} cannot be {fates}"
            held = left
        return None


def _time_travel_start(game: Game, budget: Budget) -> Reach | None:
    """Return the reach from the map's start, if the player might travel back towards it."""
    reach = Reach(Game(game.map, game.mode, rules=game.rules, seed=game.seed), budget)
    return reach if reach.time_travel or reach.unknowns else None


def _named(entity: Entity) -> str:
    return f"the {entity.type.words} at {entity.cell[0]},{entity.cell[1]}"

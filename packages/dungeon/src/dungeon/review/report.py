"""What a review found."""

from typing import Any

import attrs

from dungeon.game import Game
from dungeon.levels.difficulty import Difficulty
from dungeon.model.entities import Entity
from dungeon.model.grid import at
from dungeon.pictures.labels import label
from dungeon.pictures.review import Mark, draw_review
from dungeon.playtest.report import Death, Report
from dungeon.review.findings import DeadEnd, MechanismCheck
from dungeon.solver import Solution, Verdict
from gamerules import Interval
from gamerules.plumbing.plain import Plain, pick
from gamerules.plumbing.text import printable

_MOST_LISTED = 10


@attrs.frozen(kw_only=True)
class Review(Plain):
    """A map's review. With no solution, only `solution` and `playtest` have anything to say."""

    _json_without = ("game",)

    game: Game = attrs.field(repr=False)
    """The game that was reviewed, at its start."""
    solution: Solution
    """The solver's verdict, with the shortest win that was found."""
    is_shortest: bool = False
    """Whether it is proved that no fewer actions win under this seed."""
    seeds: int = 0
    """How many other seeds the solution was replayed under."""
    holds: Interval | None = None
    """The share of those seeds under which the same actions win, with its 95% interval."""
    pushes: int | None = None
    """The fewest pushes with which a win was found, which may not be the shortest win."""
    is_fewest: bool = False
    """Whether it is proved that no win takes fewer pushes."""
    effort: int | None = None
    """The positions that A* searched for the fewest pushes, over all the boulder rooms."""
    score: int | None = None
    """How hard its hardest room or its locks are. Walking counts for nothing."""
    difficulty: Difficulty | None = None
    """The band in which the score lies."""
    mechanisms: tuple[MechanismCheck, ...] = ()
    """For each mechanism that the map has, whether it can be skipped."""
    bypassed: tuple[Entity, ...] = ()
    """The doors, switch doors and portals that some win never enters, each taken by itself."""
    gates_unsettled: tuple[Entity, ...] = ()
    """Those that were neither done without nor proved needed within the budget."""
    dead_ends: tuple[DeadEnd, ...] = ()
    """The moves that are proved to make the level unwinnable, earliest first."""
    moves_tried: int = 0
    """How many moves off the solution were examined for that."""
    moves_unsettled: int = 0
    """How many of those were neither recovered from nor proved fatal within the budget."""
    all_moves_tried: bool = False
    """Whether the budget was enough to list the moves at every stage of the solution."""
    playtest: Report
    """How a planner who makes some mistakes fared."""
    deaths: tuple[Death, ...] = ()
    """Where the player died, in that playtest or in the solution's replays, commonest first."""

    def to_svg(self) -> str:
        """Return the map with the solution, the deaths, the dead ends and the bypassed gates."""
        marks = [
            *(Mark("bypassed", e.cell, f"No need for this {label(e)}.") for e in self.bypassed),
            *(Mark("dead-end", each.cell, str(each)) for each in self.dead_ends),
            *(Mark("death", each.cell, str(each), each.count) for each in self.deaths),
        ]
        return draw_review(self.game, self.solution.actions, marks)

    def to_json(self) -> dict[str, Any]:
        """Return it as plain data."""
        gates = {
            name: [pick(gate, "type", "cell") for gate in getattr(self, name)]
            for name in ("bypassed", "gates_unsettled")
        }
        return {"map": self.game.map.name, **super().to_json(), **gates}

    def __str__(self) -> str:
        game, test = self.game, self.playtest
        lines = [f"{printable(game.map.name)}, {game.mode}, seed {game.seed}", str(self.solution)]
        if self.solution.verdict is Verdict.SOLVED:
            lines += self._about_the_solution()
        lines.append(
            f"playtest: the {test.policy} won {test.wins} of {test.games} games, "
            f"died in {test.losses} and did not finish {test.unfinished}"
        )
        if self.deaths:
            lines += ["deaths:", *_listed(self.deaths)]
        return "\n".join(lines)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _about_the_solution(self) -> list[str]:
        assert self.holds is not None
        lines = [
            f"shortest: {'proved' if self.is_shortest else 'not proved'}",
            f"seeds: the same actions win under {self.holds.estimate:.0%} of {self.seeds} others",
            f"difficulty: {self.difficulty}, score {self.score}",
        ]
        if self.pushes:
            proof = "proved fewest" if self.is_fewest else "not proved fewest"
            lines.append(f"pushes: {self.pushes}, {proof}; search: {self.effort:,} positions")
        if self.mechanisms:
            lines += ["mechanisms:", *_listed(self.mechanisms)]
        for title, gates in (
            ("that can be done without:", self.bypassed),
            ("undecided:", self.gates_unsettled),
        ):
            if gates:
                lines += [f"gates {title}", *(f"  {label(e)} at {at(e.cell)}" for e in gates)]
        summary = f"dead ends: {len(self.dead_ends)} of {self.moves_tried} moves off the solution"
        if self.moves_unsettled:
            summary += f", and {self.moves_unsettled} more are undecided"
        if not self.all_moves_tried:
            summary += "; the budget ended before all moves were listed"
        return [*lines, summary, *_listed(self.dead_ends)]


def _listed(things: tuple[object, ...]) -> list[str]:
    lines = [f"  {thing}" for thing in things[:_MOST_LISTED]]
    if len(things) > _MOST_LISTED:
        lines.append(f"  and {len(things) - _MOST_LISTED} more")
    return lines

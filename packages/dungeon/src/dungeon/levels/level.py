"""A generated level, and its file."""

import os
from collections.abc import Iterable
from typing import Any

import attrs

from dungeon.errors import IllegalArgumentError
from dungeon.files.lines import COMMENT
from dungeon.files.maps import format_map
from dungeon.game import Game
from dungeon.levels.difficulty import Difficulty
from dungeon.model.actions import Action
from dungeon.model.choices import Mechanism
from dungeon.model.maps import Map
from dungeon.pictures.sheets import Panel, draw_sheet
from gamerules.plumbing.atomic import write_file


@attrs.frozen(kw_only=True, repr=False)
class Level:
    """A generated map with what is known about it. `str(level)` is the text of its file."""

    map: Map
    """The map, which carries its own rules: nothing spawns, and loot is fixed."""
    solution: tuple[Action, ...]
    """Actions that win `Game(level.map)` in standard mode, under every seed."""
    plan: tuple[str, ...]
    """What the solution does, in a few words for each lock."""
    mechanisms: tuple[Mechanism, ...]
    """The mechanisms asked for. With the built-in entities, no win can do without one."""
    difficulty: Difficulty
    """The band that was asked for, in which `score` lies."""
    score: int
    """The solution's actions, plus 2 for each push and 5 for each obstacle overcome."""
    seed: int
    """The seed that makes this level again, with the same mechanisms and difficulty."""

    def to_json(self) -> dict[str, Any]:
        """Return it as plain data, with the map as a JSON map file holds it."""
        return {
            "name": self.map.name,
            "mechanisms": list(map(str, self.mechanisms)),
            "difficulty": str(self.difficulty),
            "score": self.score,
            "seed": self.seed,
            "plan": list(self.plan),
            "solution": list(map(str, self.solution)),
            "map": self.map.to_json(),
        }

    def __str__(self) -> str:
        notes = [
            f"dungeon generate --with {','.join(self.mechanisms)} "
            f"--difficulty {self.difficulty} --seed {self.seed}",
            f"score: {self.score}",
            *(f"{number}. {step}" for number, step in enumerate(self.plan, start=1)),
            f"solution: {','.join(map(str, self.solution))}",
        ]
        comments = "".join(f"{COMMENT} {note}\n" for note in notes)
        return f"{COMMENT} {hint_for(self)}\n\n{comments}\n{format_map(self.map)}"

    def __repr__(self) -> str:
        return f"<Level {self.map.name!r}: {self.difficulty}, score {self.score}>"


def hint_for(level: Level) -> str:
    article = "An" if level.difficulty is Difficulty.EASY else "A"
    return f"{article} {level.difficulty} level that needs: {', '.join(level.mechanisms)}."


def save_level(level: Level, path: str | os.PathLike[str]) -> None:
    """Write a text map that `load_map` reads, with the plan and the solution in its comments."""
    write_file(path, str(level))


def contact_sheet(levels: Iterable[Level], *, solutions: bool = False) -> str:
    """Return the levels at one scale, each with its seed and score, as SVG.

    `solutions` draws each level's stored solution on it.
    """
    levels = list(levels)
    if not levels or not all(isinstance(level, Level) for level in levels):
        raise IllegalArgumentError("a contact sheet takes one or more levels from generate_levels")
    panels = [
        Panel(
            f"seed {level.seed}, {level.difficulty}, score {level.score}",
            Game(level.map, seed=0),
            level.solution if solutions else (),
        )
        for level in levels
    ]
    return draw_sheet("Generated levels", panels)

"""A generated level, and its file."""

import os
from collections.abc import Iterable
from typing import Any

import attrs

from dungeon.errors import IllegalArgumentError
from dungeon.files.maps import format_map, save_map
from dungeon.game import Game
from dungeon.levels.difficulty import Difficulty
from dungeon.model.actions import Action
from dungeon.model.choices import Mechanism
from dungeon.model.maps import Map
from dungeon.model.notes import Comment, Notes
from dungeon.pictures.sheets import Panel, draw_sheet
from gamerules.plumbing.plain import pick


@attrs.frozen(kw_only=True, repr=False)
class Level:
    """A generated map with what is known about it. `str(level)` is the text of its file."""

    map: Map
    """The map, whose own rules turn off all chance. Its notes hold the plan and the solution."""
    solution: tuple[Action, ...]
    """Actions that win `Game(level.map)` in standard mode, under every seed."""
    plan: tuple[str, ...]
    """How the level is won, in a few words for each lock."""
    mechanisms: tuple[Mechanism | str, ...]
    """The mechanisms asked for. With the built-in entities, no win can do without one."""
    difficulty: Difficulty
    """The band that was asked for, in which `score` lies."""
    score: int
    """How hard it is, as `review` scores it."""
    seed: int
    """The seed that makes this level again, with the same mechanisms and difficulty."""

    def to_json(self) -> dict[str, Any]:
        """Return it as plain data, with the map as a JSON map file holds it."""
        facts = pick(self, "mechanisms", "difficulty", "score", "seed", "plan", "solution", "map")
        return {"name": self.map.name, **facts}

    def __str__(self) -> str:
        return format_map(self.map)

    def __repr__(self) -> str:
        return f"<Level {self.map.name!r}: {self.difficulty}, score {self.score}>"


def with_notes(level: Level) -> Level:
    article = "An" if level.difficulty is Difficulty.EASY else "A"
    hint = f"{article} {level.difficulty} level that needs: {', '.join(level.mechanisms)}."
    comments = [
        f"dungeon generate --with {','.join(level.mechanisms)} "
        f"--difficulty {level.difficulty} --seed {level.seed}",
        f"score: {level.score}",
        *(f"{number}. {step}" for number, step in enumerate(level.plan, start=1)),
        f"solution: {','.join(map(str, level.solution))}",
    ]
    notes = Notes(hint, tuple(map(Comment, comments)))
    return attrs.evolve(level, map=attrs.evolve(level.map, notes=notes))


def save_level(level: Level, path: str | os.PathLike[str]) -> None:
    """Write a map that `load_map` reads, with the plan and the solution in its comments."""
    save_map(level.map, path)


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

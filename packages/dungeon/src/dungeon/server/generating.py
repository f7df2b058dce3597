"""New levels for the page, to play or to edit."""

import contextlib

import attrs

from dungeon.errors import InvalidActionError
from dungeon.files.rules_files import Changes, rules_for
from dungeon.game import Game
from dungeon.levels import Difficulty, Mechanism, generate_level
from dungeon.model.figures import Rules
from dungeon.model.maps import Map
from dungeon.model.notes import Notes
from dungeon.rules.mazes import generate_maze
from gamerules import GameRulesError, Rng

_SURPRISES = {Difficulty.EASY: 2, Difficulty.MEDIUM: 3, Difficulty.HARD: 4}
_TRIES = 12


def maze(rules: Rules, seed: int) -> Map:
    """Return a maze that runs from corner to corner."""
    return attrs.evolve(generate_maze(rules=rules, seed=seed), notes=Notes("Find the way out."))


def level(
    difficulty: str, mechanisms: str, mode: str, rules: Rules | Changes | None, seed: int
) -> Map:
    """Return a level that can be won. With no mechanisms named, a few are drawn."""
    for each in range(seed, seed + _TRIES):
        wanted = mechanisms or Rng(each).sample(list(Mechanism), _SURPRISES[Difficulty(difficulty)])
        made = generate_level(wanted, difficulty, seed=each)
        # The generator vouches only for standard mode and the level's own rules.
        game = Game(made.map, mode, rules=rules_for(made.map, rules), seed=each)
        with contextlib.suppress(GameRulesError):
            game.play(made.solution)
        if game.status == "won":
            return made.map
    raise InvalidActionError(
        f"found no such level that can be won in {mode} mode: choose another mode or other puzzles"
    )

"""How hard a level is, measured on a solution."""

from collections.abc import Iterable

from dungeon import events
from dungeon.game import Game
from dungeon.model.actions import Action
from dungeon.model.catalogue import EntityType
from dungeon.model.choices import Choice

_POINTS_A_PUSH = 2
_POINTS_AN_OBSTACLE = 5
_LEAST_MEDIUM = 150
_LEAST_HARD = 240


class Difficulty(Choice):
    """A band of scores: easy is below 150, medium below 240, and hard is the rest."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def band_of(score: int) -> Difficulty:
    if score < _LEAST_MEDIUM:
        return Difficulty.EASY
    return Difficulty.MEDIUM if score < _LEAST_HARD else Difficulty.HARD


def score_of(game: Game, solution: Iterable[Action]) -> int:
    """Return a point for each action, and more for each push and each obstacle overcome."""
    game, points = game.copy(), 0
    # A set, so that going through one portal or opening one door again counts for nothing.
    obstacles: set[object] = set()
    for action in solution:
        points += 1
        for event in game.apply(action):
            match event:
                case events.Pushed():
                    points += _POINTS_A_PUSH
                case events.Moved():
                    entered = event.cell
                case events.Teleported():
                    obstacles.add(frozenset([entered, event.cell]))
                case events.Switched(type=EntityType.SWITCH_DOOR, on=True):
                    obstacles.add(event)
                case events.DoorOpened() | events.Exploded() | events.SpawnerDestroyed():
                    obstacles.add(event)
                case events.Built():
                    obstacles.add(event.type)
                case events.Killed() | events.Bribed() | events.Controlled():
                    obstacles.add(event.id)
    return points + _POINTS_AN_OBSTACLE * len(obstacles)

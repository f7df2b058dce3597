"""Enums whose members may be named in any letter case."""

from typing import Self

from dungeon.errors import finding
from gamerules.plumbing import names


class Choice(names.Choice):
    """A choice for which an unknown name is an illegal argument."""

    @classmethod
    def _missing_(cls, value: object) -> Self:
        with finding():
            return super()._missing_(value)


class Mode(Choice):
    """How hard the game is."""

    STANDARD = "standard"
    PEACEFUL = "peaceful"
    HARD = "hard"


class Status(Choice):
    """Whether a game goes on. Won and lost are final."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Logic(Choice):
    """What a device asks of the switches that feed it."""

    OR = "or"
    AND = "and"
    XOR = "xor"
    NOT = "not"
    CO_AND = "co_and"


class Mechanism(Choice):
    """A kind of puzzle: what the generator builds levels from, and what a review checks."""

    KEYS = "keys"
    BOULDERS = "boulders"
    CIRCUITS = "circuits"
    PORTALS = "portals"
    BOMBS = "bombs"
    CRAFTING = "crafting"
    ENEMIES = "enemies"

"""Enums whose members may be named in any letter case."""

import enum
import functools
import re
from typing import Self

from dungeon.errors import IllegalArgumentError
from gamerules import UnknownNameError
from gamerules.names import Names


class Choice(enum.StrEnum):
    """`Mode("Hard")` is `Mode.HARD`, and an unknown name is an illegal argument."""

    @classmethod
    def _missing_(cls, value: object) -> Self:
        try:
            return cls(_names(cls).find(value))
        except UnknownNameError as error:
            raise IllegalArgumentError(str(error)) from None

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


@functools.cache
def _names(kind: type[Choice]) -> Names[str]:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind.__name__).lower()
    return Names(words, {member.value: member.value for member in kind})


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

"""What a part of the solver finds, and how the parts take turns."""

from collections.abc import Generator
from typing import TypeAlias

from dungeon.model.actions import Action

# The actions of a win, or the reason why there is none.
Finding: TypeAlias = tuple[Action, ...] | str
# One way to a finding. It yields to let the others work, and returns None if it gives up.
Attempt: TypeAlias = Generator[None, None, Finding | None]

"""The ladder: small tasks, each a row of data that `rooms` draws levels from."""

from typing import NamedTuple


class Scene(NamedTuple):
    """What a room holds, and how it is won.

    A `gate` stands in a wall that parts the player and what is `near` from what is `far`. Things
    joined by `+` share a cell. Each step of the `walkthrough` is a thing to walk to, `push`,
    `fight`, `interact` or a build.
    """

    goal: str
    near: str
    walkthrough: str
    gate: str | None = None
    far: str = ""


class Task(NamedTuple):
    """Each level is one of the `scenes`, in a square room with so many cells to a `side`."""

    scenes: tuple[Scene, ...]
    max_steps: int
    side: int = 5


_PUZZLE, _PARTS, _SPAWNER = "boulder switch", "wood arrow+arrow+arrow", "zombie_toast_spawner"
_CRAFT = "wood arrow build:bow interact"

TASKS = {
    "Exit": Task((Scene("exit", "exit", "exit"),), 30),
    "Key": Task((Scene("exit", "key", "key exit", "door", "exit"),), 50),
    "Boulder": Task((Scene("boulders", _PUZZLE, "push"),), 40),
    "Circuit": Task((Scene("exit", _PUZZLE, "push exit", "switch_door", "exit"),), 60),
    "Craft": Task((Scene("enemies", f"{_PARTS} {_SPAWNER}", _CRAFT),), 80),
    # Only with the sword does the player outlive an assassin.
    "Fight": Task((Scene("enemies AND exit", "sword assassin exit", "sword fight exit"),), 40),
    "Mix": Task(
        (
            Scene("boulders", "key", "key push", "door", _PUZZLE),
            Scene("enemies", f"key {_PARTS}", f"key {_CRAFT}", "door", _SPAWNER),
            Scene("enemies", "key sword", "sword key door fight", "door", "assassin"),
            Scene("enemies", _PUZZLE, f"push {_CRAFT}", "switch_door", f"{_PARTS} {_SPAWNER}"),
            Scene("enemies", f"sword {_PUZZLE}", "sword push fight", "switch_door", "assassin"),
        ),
        max_steps=100,
        side=6,
    ),
}
# All that is ever legal in a task. They share these, so that an agent can climb the ladder.
TASK_ACTIONS = ("up", "down", "left", "right", "wait", "build:bow", "interact")

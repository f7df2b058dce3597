"""The words beside the map. All are `Text`, so that no name is ever read as markup."""

import math

from rich.text import Text

from dungeon.game import Game
from dungeon.pictures import labels
from gamerules.plumbing.text import printable

_BAR = 10
_GAP = "  "
_HEADING = "bold #a4adc2"
_KEYS = {
    "\u2190\u2191\u2193\u2192/wasd": "move",
    "space": "wait",
    "u": "use",
    "b": "build",
    "i": "interact",
    "r": "rewind",
    "z": "undo",
    "S": "save",
    "l": "load",
    "n": "new",
    "PgUp/PgDn": "scroll",
    "q": "quit",
}
_ENDINGS = {
    "won": ("  You win!  ", "bold #ffffff on #1f7a42"),
    "lost": ("  You died.  ", "bold #ffffff on #a3322a"),
}


def keys() -> list[Text]:
    return [Text.assemble((key, "bold #f6c431"), " ", does) for key, does in _KEYS.items()]


def flow(entries: list[Text], width: int) -> Text:
    """Return the entries side by side, with no line break inside one."""
    lines: list[Text] = []
    for entry in entries:
        if lines and len(lines[-1]) + len(_GAP) + len(entry) <= width:
            lines[-1] += Text(_GAP) + entry
        else:
            lines.append(entry)
    return Text("\n").join(lines)


def title(game: Game) -> Text:
    return Text.assemble(
        _ENDINGS.get(game.status, ""),
        (f" {printable(game.map.name)}", "bold"),
        f"  tick {game.tick}, {game.mode}, seed {game.seed}",
    )


def status(game: Game) -> Text:
    """Return health, goals, the inventory, and whatever can be done with it now."""
    share = game.health / game.full_health
    filled = math.ceil(_BAR * share)
    colour = "#5fe08a" if share > 0.5 else "#f6c431" if share > 0.25 else "#ff6b5e"
    health = Text.assemble(
        ("Health ", _HEADING),
        ("\u2588" * filled, colour),
        ("\u2591" * (_BAR - filled), "#4b5265"),
        f" {round(game.health, 2):g}/{game.full_health:g}",
    )
    possible = [f"b: build {kind.words}" for kind in game.buildables]
    possible += [f"i: {words}" for _, words in labels.targets(game)]
    return Text("\n").join(
        [
            health,
            *(Text(effect, "#ffe45c") for effect in labels.effects(game)),
            *(Text(hint, "#f6c431") for hint in possible),
            Text("\nGoals left", _HEADING),
            Text(labels.goals(game)),
            Text("\nInventory", _HEADING),
            *(Text(name) for name in [name for _, name in labels.stacks(game)] or ["nothing yet"]),
        ]
    )

"""What our own page shows of a game: the picture, health, items, legend and news."""

from collections.abc import Sequence
from typing import Any

from dungeon.events import Died
from dungeon.game import world_of
from dungeon.model.actions import Action, Build, Interact, Rewind, Tick
from dungeon.pictures import labels, looks
from dungeon.pictures.elements import SIZE
from dungeon.pictures.sprites import sprite_svg
from dungeon.pictures.svg import draw
from dungeon.plays.play import Play
from dungeon.server import guide

_LOG_LINES = 30


def play_state(play: Play, columns: int, rows: int, route: Sequence[Action]) -> dict[str, Any]:
    """Return the game as it stands, with a picture of that many cells around the player."""
    game, latest, _, since_shown = play.now
    xs, ys = looks.in_view(game, columns, rows)
    seen = [e for e in game.entities(walls=False) if e.cell[0] in xs and e.cell[1] in ys]
    death = next((event for event in latest if isinstance(event, Died)), None)
    legal = game.legal_actions()
    usable = {action.use for action in legal if isinstance(action, Tick)}
    return {
        "name": game.map.name,
        "mode": str(game.mode),
        "seed": str(game.seed),  # JavaScript's numbers would round it.
        "tick": game.tick,
        "status": str(game.status),
        "health": game.health,
        "fullHealth": game.full_health,
        "effects": labels.effects(game),
        "goals": labels.goals(game),
        "picture": draw(game, xs, ys, SIZE, [*route]),
        "inventory": [
            {
                "label": label,
                "picture": sprite_svg(item.type, SIZE, looks.tint(item)),
                "usable": item.type in usable,
                "name": labels.item_label(item),
                "type": str(item.type),
                "durability": item.durability,
                "action": str(Tick(use=item.id)),
            }
            for item, label in labels.stacks(game)
        ],
        "buildables": [
            {"type": str(kind), "label": kind.words, "action": str(Build(kind))}
            for kind in game.buildables
        ],
        "targets": [
            {
                "label": label,
                "type": str(target.type),
                "action": str(Interact(target.id)),
            }
            for target, label in labels.targets(game)
        ],
        "canRewind": any(isinstance(action, Rewind) for action in legal),
        "events": play.now.news,
        "log": _log(play),
        "hint": game.map.notes.hint,
        "size": (game.map.width, game.map.height),
        "sinceShown": since_shown,
        "save": play.save and play.save.name,
        "unsaved": play.is_unsaved,
        "undoable": len(play.moments) - 1,
        "death": death and str(death),
        "cell": world_of(game).cell,
        "beyond": {
            "up": ys.start > 0,
            "down": ys.stop < game.map.height,
            "left": xs.start > 0,
            "right": xs.stop < game.map.width,
        },
        "things": [
            {
                "cell": entity.cell,
                "about": guide.describe(entity, game.rules),
                "label": labels.label(entity),
                "action": str(Interact(entity.id)) if entity.interactable else None,
            }
            for entity in seen
        ],
        "legend": guide.legend(seen, game.inventory, game.rules),
        "recipes": guide.recipes(game.rules),
    }


def _log(play: Play) -> list[str]:
    lines: list[str] = []
    for moment in reversed(play.moments):
        lines += reversed(labels.news(moment.events))
        if len(lines) >= _LOG_LINES:
            break
    return lines

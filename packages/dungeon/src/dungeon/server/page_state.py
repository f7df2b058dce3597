"""What our own page shows beyond the course's view: the picture, health, wear and events."""

from typing import Any

from dungeon.events import Event
from dungeon.game import Game
from dungeon.model.catalogue import USABLE
from dungeon.model.figures import Rules
from dungeon.pictures import labels, looks
from dungeon.pictures.sprites import SIZE, sprite_svg
from dungeon.pictures.svg import draw
from dungeon.server.replies import ID_PREFIX
from dungeon.session import Session


def page_state(session: Session, rules: Rules, columns: int, rows: int) -> dict[str, Any]:
    """Return the session's state, with a picture of that many cells around the player."""
    game = session.game
    return {
        "game": None if game is None else _game(game, session.events, columns, rows),
        "mazeEnd": [rules.maze_width - 2, rules.maze_height - 2],
    }


def _game(game: Game, latest: tuple[Event, ...], columns: int, rows: int) -> dict[str, Any]:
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
        "picture": draw(game, *looks.in_view(game, latest, columns, rows), SIZE, []),
        "inventory": [
            {
                "id": f"{ID_PREFIX}{item.id}",
                "label": label,
                "picture": sprite_svg(item.type, SIZE, looks.tint(item)),
                "usable": item.type in USABLE,
            }
            for item, label in labels.stacks(game)
        ],
        "buildables": [{"type": str(kind), "label": kind.words} for kind in game.buildables],
        "targets": [
            {"id": f"{ID_PREFIX}{target.id}", "label": label}
            for target, label in labels.targets(game)
        ],
        "canRewind": any(item.type == "time_turner" for item in game.inventory),
        "events": labels.news(latest),
    }

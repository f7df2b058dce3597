"""The routes behind the page's list of levels."""

import functools
from collections.abc import Callable

from starlette.responses import Response

from dungeon.game import Game
from dungeon.levels import Difficulty
from dungeon.levels.mechanisms import known_mechanisms
from dungeon.model.choices import Mode
from dungeon.model.maps import Map
from dungeon.pictures import looks
from dungeon.pictures.elements import SIZE
from dungeon.pictures.svg import draw
from dungeon.server import generating
from dungeon.server.calls import Call, Later, Routes
from gamerules.plumbing.names import Names
from gamerules.rng import new_seed

_THUMBNAIL = 48, 32


def named_map(call: Call) -> tuple[str, Map]:
    """Return the map that the request names, and its name in the library."""
    library = call.site.library
    name = Names("map", {name: name for name in library}).find(call.text("name"))
    return name, library[name]


def generated(call: Call, then: Callable[[Map], object]) -> Later:
    """Have a level made as the request asks, and hand it on."""
    asked = call.text("difficulty"), call.text("with"), call.text("mode")
    return Later(functools.partial(generating.level, *asked, call.site.rules, new_seed()), then)


def _levels(call: Call) -> object:
    library = call.site.library
    return {
        "levels": [{"name": name, **card._asdict()} for name, card in library.cards().items()],
        "leftOut": library.left_out(),
        "saves": call.site.saves.names(),
    }


def _choices(call: Call) -> object:
    return {
        "modes": list(map(str, Mode)),
        "difficulties": list(map(str, Difficulty)),
        "mechanisms": list(map(str, known_mechanisms())),
        "firstLevel": call.site.first_level,
    }


def _thumbnail(call: Call) -> Response:
    game = Game(named_map(call)[1], seed=0)
    picture = draw(game, *looks.in_view(game, *_THUMBNAIL), SIZE, [])
    return Response(picture, media_type="image/svg+xml")


ROUTES: Routes = {
    "GET /api/levels/": _levels,
    "GET /api/levels/choices/": _choices,
    "GET /api/levels/picture/": _thumbnail,
}

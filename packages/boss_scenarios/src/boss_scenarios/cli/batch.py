"""`boss-scenarios batch`."""

import functools

from boss_scenarios.cli.options import NO_GAME_OPTIONS, GameOptions
from boss_scenarios.files.requests import answer_request
from boss_scenarios.model.loadout import DEFAULT_SETTINGS
from gamerules.plumbing.batch import serve_batch


def batch(*, game: GameOptions = NO_GAME_OPTIONS) -> None:
    """Answer one JSON request a line from standard input.

    A request has `playthrough` or `place`, or else `loadout` and one of `boss`, `requires`,
    `defeat`, `reach` and `route`. It may have `id`, `state`, `settings`, `skill`, `notables` and
    `overrides`. The options below hold for every request.
    """
    serve_batch(functools.partial(answer_request, game.build(DEFAULT_SETTINGS), game.data))

"""`boss-scenarios batch`."""

import functools

from boss_scenarios.cli.options import DataFolder, open_data
from boss_scenarios.files.requests import answer_request
from gamerules.plumbing.batch import serve_batch


def batch(*, data: DataFolder = None) -> None:
    """Answer one JSON request a line from standard input.

    A request has `boss` or `requires`, `loadout`, and optionally `id`, `settings` and `state`.
    """
    serve_batch(functools.partial(answer_request, open_data(data)))

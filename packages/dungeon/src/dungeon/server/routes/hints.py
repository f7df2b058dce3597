"""The routes by which the solver helps a player: on to a win, or back out of a dead end."""

import functools
from collections.abc import Callable
from typing import Any

from dungeon.errors import InvalidActionError
from dungeon.plays import remarks
from dungeon.review import Winnable, last_winnable
from dungeon.server.calls import Call, Later, Routes
from dungeon.server.routes.play import current, state_of
from dungeon.solver import Solution, Verdict, solve

_HINTED_STEPS = 3


def _search(
    call: Call, search: Callable[..., object], subject: object, then: Callable[[Any], object]
) -> Later:
    """Hand on what a search finds, unless the game is another by then."""
    game = current(call).game

    def if_unchanged(found: object) -> object:
        if current(call).game is not game:
            raise InvalidActionError("the game moved on during the search")
        return then(found)

    return Later(functools.partial(search, subject, seconds=call.site.search_seconds), if_unchanged)


def _hint(call: Call) -> object:
    """Find a way to win from here. While the player keeps to it, hints need no new search."""
    play = current(call)

    def hinted() -> object:
        advice = remarks.advice(play.game, play.plan) if play.plan else "You have already won."
        state = state_of(call, play, play.plan[:_HINTED_STEPS])
        return {"advice": advice, "plan": list(map(str, play.plan)), "state": state}

    def then(solution: Solution) -> object:
        if solution.verdict is Verdict.SOLVED:
            play.plan = solution.actions
            return hinted()
        if solution.verdict is Verdict.IMPOSSIBLE:
            play.dead_end = play.game
            title, lead = "A dead end", "The game cannot be won from here"
        else:
            title, lead = "No way was found", "It may be a dead end"
        advice = f"{lead}: {solution.reason}."
        return {"advice": advice, "stuck": title, "canRetreat": len(play.moments) > 1}

    return hinted() if play.plan else _search(call, solve, play.game, then)


def _retreat(call: Call) -> object:
    """Undo as far as the last position that can be won, or else nothing."""
    play = current(call)
    earlier = [moment.game for moment in play.moments][:-1]

    def then(found: Winnable | None) -> object:
        if found is None:
            advice = "No win was found from any position that can be gone back to."
            return {"advice": advice, "stuck": "No way back"}
        play.undo(steps := len(earlier) - found.index)
        play.plan = found.solution.actions  # A second search might not find what this one promises.
        which = "the last position" if found.is_last else "a position"
        advice = f"Went back {steps} action{'s' * (steps > 1)}, to {which} that can be won."
        return {"advice": advice, "state": state_of(call, play)}

    return _search(call, last_winnable, earlier, then)


ROUTES: Routes = {"POST /api/play/hint/": _hint, "POST /api/play/retreat/": _retreat}

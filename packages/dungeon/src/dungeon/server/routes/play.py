"""The routes by which the page plays. Each answers with all that the page then shows."""

import functools
from collections.abc import Sequence
from typing import Any

from dungeon.errors import InvalidActionError
from dungeon.game import Game
from dungeon.limits import MAX_PAGE_SEARCH_SECONDS
from dungeon.model.actions import Action, parse_action
from dungeon.model.maps import Map
from dungeon.server import generating, remarks
from dungeon.server.calls import Call, Later, Routes
from dungeon.server.page_state import play_state
from dungeon.server.plays import Origin, Play
from dungeon.server.routes.levels import generated, named_map
from dungeon.solver import Solution, Verdict, solve
from gamerules.plumbing.text import show
from gamerules.rng import new_seed

_HINTED_STEPS = 3


def begin(call: Call, play: Play) -> dict[str, Any]:
    """Make it the visitor's game, or the trial of a draft if the request says so."""
    state = _state(call, play)
    call.visit.stop_job()
    call.visit.plays[_slot(call)] = play
    return state


def current(call: Call) -> Play:
    if (play := call.visit.plays.get(_slot(call))) is None:
        raise InvalidActionError(
            "this tab has no game: the server drops games when it restarts, and those left idle"
        )
    return play


def _slot(call: Call) -> str:
    return "trial" if call.flag("trial") else "game"


def _state(call: Call, play: Play, route: Sequence[Action] = ()) -> dict[str, Any]:
    return play_state(play, call.number("columns"), call.number("rows"), route)


def _show(call: Call) -> object:
    play = call.visit.plays.get(_slot(call))
    return play and _state(call, play)


def _copy_tab(call: Call) -> None:
    if other := call.site.visits.player(call.text("of")):
        call.visit.plays = {slot: play.fork() for slot, play in list(other.plays.items())}


def _origin(call: Call, name: str) -> Origin:
    library = call.site.library
    names = library.levels()
    later = names[names.index(name) + 1 :] if name in names else []
    return Origin(library.hint(name), {"path": "new", "name": later[0]} if later else None)


def _new(call: Call) -> object:
    name, level = named_map(call)
    return begin(call, Play(call.new_game(level, call.site.seed), _origin(call, name)))


def _maze(call: Call) -> object:
    seed = _seed(call)
    game = call.new_game(generating.maze(call.site.rules_for(None), seed), seed)
    return begin(call, Play(game, Origin("Find the way out.", {"path": "maze"})))


def _generate(call: Call) -> Later:
    following = {"path": "generate", **{name: call.text(name) for name in ("difficulty", "with")}}

    def then(made: tuple[Map, str]) -> object:
        level, hint = made
        return begin(call, Play(call.new_game(level, call.site.seed), Origin(hint, following)))

    return generated(call, then)


def _seed(call: Call) -> int:
    return new_seed() if call.site.seed is None else call.site.seed


def _restart(call: Call) -> object:
    play = current(call)
    game = Game(play.game.map, call.text("mode"), rules=play.game.rules, seed=play.game.seed)
    return begin(call, Play(game, play.origin))


def _load(call: Call) -> object:
    saves, name = call.site.saves, call.text("name")
    stamp, game = saves.stamp(name), saves.load(name)
    return begin(call, Play(game, _origin(call, game.map.name), stamp))


def _save_name(call: Call) -> str:
    play = current(call)
    return play.save.name if play.save else call.site.saves.free_name(play.game.map.name)


def _save(call: Call) -> object:
    play, saves, name = current(call), call.site.saves, call.text("name")
    with saves.room_for(name):
        stamp = saves.stamp(name)
        if stamp and not call.flag("replace"):
            if stamp != play.save:
                return {"question": f"Another game is saved as {show(name)}. Replace it?"}
            if play.game.status == "lost":
                return {"question": f"Replace the save {show(name)} with a game that is lost?"}
        saves.save(name, play.game)
        play.saved_as(saves.stamp(name))
    return {"question": None}


def _act(call: Call) -> object:
    play = current(call)
    play.apply(parse_action(call.text("action")))
    call.visit.stop_job()
    return _state(call, play)


def _undo(call: Call) -> object:
    play = current(call)
    play.undo(call.number("steps"))
    call.visit.stop_job()
    return _state(call, play)


def _hint(call: Call) -> object:
    """Find a way to win from here. While the player keeps to it, hints need no new search."""
    play = current(call)
    game = play.game

    def hinted() -> object:
        advice = remarks.advice(game, play.plan) if play.plan else "You have already won."
        state = _state(call, play, play.plan[:_HINTED_STEPS])
        return {"advice": advice, "plan": list(map(str, play.plan)), "state": state}

    def then(solution: Solution) -> object:
        if current(call) is not play or play.game is not game:
            raise InvalidActionError("the game moved on during the search")
        if solution.verdict is not Verdict.SOLVED:
            stuck = solution.verdict is Verdict.IMPOSSIBLE
            lead = "The game cannot be won from here" if stuck else "There is no hint this time"
            return {"advice": f"{lead}: {solution.reason}.", "stuck": stuck}
        play.plan = solution.actions
        return hinted()

    if play.plan:
        return hinted()
    return Later(functools.partial(solve, game, seconds=MAX_PAGE_SEARCH_SECONDS), then)


ROUTES: Routes = {
    "GET /api/play/": _show,
    "GET /api/play/save-name/": _save_name,
    "POST /api/play/copy-tab/": _copy_tab,
    "POST /api/play/new/": _new,
    "POST /api/play/maze/": _maze,
    "POST /api/play/generate/": _generate,
    "POST /api/play/restart/": _restart,
    "POST /api/play/load/": _load,
    "POST /api/play/save/": _save,
    "POST /api/play/act/": _act,
    "POST /api/play/undo/": _undo,
    "POST /api/play/hint/": _hint,
}

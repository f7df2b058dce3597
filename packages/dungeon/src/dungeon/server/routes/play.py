"""The routes by which the page plays. Each answers with all that the page then shows."""

from collections.abc import Sequence
from typing import Any

from dungeon.errors import InvalidActionError
from dungeon.game import Game
from dungeon.model.actions import Action, parse_action
from dungeon.model.maps import Map
from dungeon.plays.play import Origin, Play
from dungeon.server import generating, sizes
from dungeon.server.calls import Call, Later, Routes
from dungeon.server.page_state import play_state
from dungeon.server.routes.levels import generated, named_map
from gamerules import GameRulesError
from gamerules.rng import new_seed


def begin(call: Call, play: Play) -> dict[str, Any]:
    """Make it the visitor's game, or the trial of a draft if the request says so."""
    play.limit_undo(sizes.undo_steps(play.game))
    state = state_of(call, play)
    call.visit.stop_job()
    call.visit.plays[_slot(call)] = play
    return state


def current(call: Call) -> Play:
    if (play := call.visit.plays.get(_slot(call))) is None:
        raise InvalidActionError(
            "this tab has no game: the server drops games when it restarts, and those left idle"
        )
    return play


def state_of(call: Call, play: Play, route: Sequence[Action] = ()) -> dict[str, Any]:
    name, following = play.origin
    if name is not None and play.game.status == "won" and call.site.library.after(name):
        following = {"path": "next"}
    state = play_state(play, call.number("columns"), call.number("rows"), route)
    return {**state, "following": following}


def _slot(call: Call) -> str:
    return "trial" if call.flag("trial") else "game"


def _show(call: Call) -> object:
    play = call.visit.plays.get(_slot(call))
    return play and state_of(call, play)


def _copy_tab(call: Call) -> None:
    if other := call.site.visits.player(call.text("of")):
        call.visit.plays = {slot: play.fork() for slot, play in list(other.plays.items())}


def _listed(call: Call, name: str, level: Map) -> Play:
    return Play(call.new_game(level, call.site.seed), Origin(name))


def _next(call: Call) -> object:
    """Start the next level that can be played, and name the faults of those that cannot."""
    library, name = call.site.library, current(call).origin.name
    faults = []
    for each in library.after(name) if name else ():
        try:
            play = _listed(call, each, library[each])
        except GameRulesError as error:
            faults.append(f"Skipped {each}. {error}")
        else:
            return {**begin(call, play), "faults": faults}
    return {"faults": [*faults, "There is no later level to play."], "view": "levels"}


def _maze(call: Call) -> object:
    seed = new_seed() if call.site.seed is None else call.site.seed
    game = call.new_game(generating.maze(call.site.rules_for(None), seed), seed)
    return begin(call, Play(game, Origin(another={"path": "maze"})))


def _generate(call: Call) -> Later:
    asked = {name: call.text(name) for name in ("difficulty", "with")}
    origin = Origin(another={"path": "generate", **asked})
    return generated(
        call, lambda level: begin(call, Play(call.new_game(level, call.site.seed), origin))
    )


def _restart(call: Call) -> object:
    """Start again on the map as its file now is, or as it was if the file is gone or broken."""
    old, origin = current(call).game, current(call).origin
    game, faults = Game(old.map, call.text("mode"), rules=old.rules, seed=old.seed), []
    try:
        if origin.name and (level := call.site.library.get(origin.name)):
            rules = old.rules if level.rules == old.map.rules else call.site.rules_for(level)
            game = Game(level, game.mode, rules=rules, seed=old.seed)
    except GameRulesError as error:
        faults.append(f"Restarted the map as it was. {error}")
    return {**begin(call, Play(game, origin)), "faults": faults}


def _load(call: Call) -> object:
    play = Play.load(call.site.saves, call.text("name"))
    if play.game.map.name in call.site.library:
        play.origin = Origin(play.game.map.name)
    return begin(call, play)


def _save_name(call: Call) -> str:
    play = current(call)
    return play.save.name if play.save else call.site.saves.free_name(play.game.map.name)


def _save(call: Call) -> object:
    play, saves, name = current(call), call.site.saves, call.text("name")
    with saves.room_for(name):
        question = None if call.flag("replace") else play.question_before_saving(saves, name)
        if not question:
            play.save_as(saves, name)
    return {"question": question}


def _act(call: Call) -> object:
    play = current(call)
    play.apply(parse_action(call.text("action")), shown=call.flag("shown"))
    call.visit.stop_job()
    return state_of(call, play)


def _undo(call: Call) -> object:
    play = current(call)
    play.undo(call.number("steps"))
    call.visit.stop_job()
    return state_of(call, play)


ROUTES: Routes = {
    "GET /api/play/": _show,
    "GET /api/play/save-name/": _save_name,
    "POST /api/play/copy-tab/": _copy_tab,
    "POST /api/play/new/": lambda call: begin(call, _listed(call, *named_map(call))),
    "POST /api/play/next/": _next,
    "POST /api/play/maze/": _maze,
    "POST /api/play/generate/": _generate,
    "POST /api/play/restart/": _restart,
    "POST /api/play/load/": _load,
    "POST /api/play/save/": _save,
    "POST /api/play/act/": _act,
    "POST /api/play/undo/": _undo,
}

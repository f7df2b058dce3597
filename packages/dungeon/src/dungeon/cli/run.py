"""`dungeon run`: take some actions and draw the result."""

import textwrap

from dungeon import Action, Game, IllegalArgumentError, InvalidActionError, events, parse_actions
from dungeon.cli.options import (
    ActionsOption,
    JsonOption,
    LevelOption,
    MapArgument,
    ModeOption,
    RulesOption,
    SeedOption,
    open_game,
)
from gamerules.plumbing.commands import print_json, warn
from gamerules.plumbing.text import printable


def run(
    map: MapArgument,
    /,
    *,
    level: LevelOption = None,
    actions: ActionsOption = "",
    mode: ModeOption = "standard",
    rules: RulesOption = None,
    seed: SeedOption = 0,
    json: JsonOption = False,
) -> None:
    """Take actions on a map, tell what happened and draw the result.

    An action that cannot be done at that moment is skipped, with a warning.
    """
    game = open_game(map, mode, rules, seed, level)
    happened = _play(game, parse_actions(actions))
    view = game.view()
    if json:
        told = [event.to_json() for event in happened]
        print_json({"seed": game.seed, "mode": str(game.mode), **view.to_json(), "events": told})
        return
    print(f"{printable(view.name)}, {game.mode}, seed {game.seed}")
    for event in happened:
        if not isinstance(event, events.Moved):
            print(event)
    print(view)
    legend = "  ".join(f"{symbol}={name}" for symbol, name in view.legend().items())
    print(textwrap.fill(f"legend: {legend}", width=80, subsequent_indent="  "))


def _play(game: Game, actions: tuple[Action, ...]) -> list[events.Event]:
    happened: list[events.Event] = []
    for number, action in enumerate(actions, start=1):
        if game.status != "playing":
            warn(f"the game is {game.status} after {number - 1} of the {len(actions)} actions")
            break
        try:
            happened += game.apply(action)
        except InvalidActionError as error:
            warn(f"action {number}, {action}, is skipped: {error}")
        except IllegalArgumentError as error:
            raise IllegalArgumentError(f"action {number}, {action}: {error}") from None
    return happened

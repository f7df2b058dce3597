"""`dungeon run`: take some actions and draw the result."""

import textwrap

from dungeon import events
from dungeon.cli.options import (
    ActionsOption,
    JsonOption,
    MapArgument,
    ModeOption,
    RulesOption,
    SeedOption,
    open_game,
)
from gamerules.commands import print_json
from gamerules.text import printable


def run(
    map: MapArgument,
    /,
    *,
    actions: ActionsOption = "",
    mode: ModeOption = "standard",
    rules: RulesOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Take actions on a map, tell what happened and draw the result."""
    game = open_game(map, mode, rules, seed)
    happened = game.play(actions)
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

"""`dungeon solve`: find out whether a map can be won, and how."""

from typing import Annotated

from cyclopts import Parameter

from dungeon import solver
from dungeon.cli.options import JsonOption, MapArgument, ModeOption, RulesOption, open_game
from gamerules.plumbing.commands import print_json
from gamerules.plumbing.options import Whole, WholeOrNone
from gamerules.plumbing.text import printable


def solve(
    map: MapArgument,
    /,
    *,
    mode: ModeOption = "standard",
    rules: RulesOption = None,
    seed: Annotated[Whole, Parameter(help="The seed under which the actions win.")] = 0,
    seconds: Annotated[
        float | None, Parameter(help="How long to search. By default 10, unless --steps is given.")
    ] = None,
    steps: Annotated[
        WholeOrNone, Parameter(help="How many ticks' worth of work to do, on any machine.")
    ] = None,
    megabytes: Annotated[Whole, Parameter(help="The memory that the search may fill.")] = 256,
    json: JsonOption = False,
) -> None:
    """Find actions that win a map, or prove that none can."""
    game = open_game(map, mode, rules, seed)
    if seconds is None and steps is None:
        seconds = 10
    solution = solver.solve(game, seconds=seconds, steps=steps, megabytes=megabytes)
    if json:
        print_json(solution.to_json())
    else:
        print(f"{printable(game.map.name)}, {game.mode}, seed {game.seed}\n{solution}")

"""`dungeon solve`: find out whether a map can be won, and how."""

from typing import Annotated

import attrs
from cyclopts import Parameter

from dungeon import Tick, format_lurd, solver
from dungeon.cli.options import (
    JsonOption,
    LevelOption,
    MapArgument,
    ModeOption,
    RulesOption,
    open_game,
)
from dungeon.files.sokoban import is_sokoban
from gamerules.plumbing.commands import print_json
from gamerules.plumbing.options import Whole, WholeOrNone
from gamerules.plumbing.text import printable


def solve(
    map: MapArgument,
    /,
    *,
    level: LevelOption = None,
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
    """Find actions that win a map, or prove that none can. A Sokoban level's are in LURD."""
    game = open_game(map, mode, rules, seed, level)
    if seconds is None and steps is None:
        seconds = 10
    solution = solver.solve(game, seconds=seconds, steps=steps, megabytes=megabytes)
    lurd = None
    if solution.verdict == "solved" and is_sokoban(attrs.evolve(game.map, rules=game.rules)):
        # With nothing about, a wait changes nothing.
        lurd = format_lurd(game, [each for each in solution.actions if each != Tick()])
    if json:
        print_json({**solution.to_json(), "lurd": lurd})
        return
    print(f"{printable(game.map.name)}, {game.mode}, seed {game.seed}")
    if lurd:
        pushes = sum(letter.isupper() for letter in lurd)
        count = f"{len(lurd)} actions, {pushes} of them pushes" if len(lurd) > 1 else "1 push"
        print(f"solved in {count}: {lurd}")
    else:
        print(solution)

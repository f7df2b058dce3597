"""`dungeon playtest`: play a map many times, and report how it went."""

import functools
import inspect
import pkgutil
import runpy
import sys
from pathlib import Path
from typing import Annotated

import attrs
from cyclopts import Parameter

from dungeon import Action, Game, IllegalArgumentError
from dungeon import playtest as playtesting
from dungeon.cli.options import (
    JsonOption,
    LevelOption,
    MapArgument,
    ModeOption,
    RulesOption,
    SeedOption,
    open_map,
    open_rules,
)
from gamerules import Rng
from gamerules.plumbing.commands import print_result
from gamerules.plumbing.jobs import process_pool, progress_bar
from gamerules.plumbing.names import Names
from gamerules.plumbing.options import Whole, Workers
from gamerules.plumbing.text import show

_GAMES_A_CHUNK = 5
_BUILTIN: Names[playtesting.Policy] = Names(
    "policy",
    {
        "greedy": playtesting.greedy_policy,
        "planner": playtesting.Planner(),
        "random": playtesting.random_policy,
    },
)


def playtest(
    map: MapArgument,
    /,
    *,
    policy: Annotated[
        str,
        Parameter(
            help="greedy, planner, random, or your own as FILE.py:FUNCTION or MODULE:FUNCTION."
        ),
    ] = "greedy",
    skill: Annotated[
        float | None,
        Parameter(help="The planner's skill, from 0 to 1. By default 1, which makes no slips."),
    ] = None,
    games: Annotated[Whole, Parameter(help="How many games to play.")] = 200,
    max_actions: Annotated[Whole, Parameter(help="When to give a game up as unfinished.")] = 1000,
    level: LevelOption = None,
    mode: ModeOption = "standard",
    rules: RulesOption = None,
    seed: SeedOption = None,
    workers: Workers = None,
    json: JsonOption = False,
) -> None:
    """Play a map under many seeds: how often it is won, how fast, and what kills the player."""
    played, chosen = open_map(map, level), _choose(policy, skill)
    game_rules = open_rules(rules, played)
    with process_pool(workers) as pool, progress_bar("playing") as progress:
        report = playtesting.playtest(
            played,
            chosen,
            games=games,
            mode=mode,
            rules=game_rules,
            max_actions=max_actions,
            seed=seed,
            executor=pool,
            chunk_size=_GAMES_A_CHUNK,
            progress=progress,
        )
    print_result(report, json)


def _choose(name: str, skill: float | None) -> playtesting.Policy:
    if isinstance(found := _find_policy(name), playtesting.Planner):
        return found if skill is None else attrs.evolve(found, skill=skill)
    if skill is not None:
        raise IllegalArgumentError("--skill is for --policy planner")
    return _NamedPolicy(name)


class _NamedPolicy:
    """A policy that travels to a worker as its name, since a script's functions do not pickle."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, game: Game, rng: Rng) -> Action | str:
        return _find_policy(self.__name__)(game, rng)


@functools.cache
def _find_policy(name: str) -> playtesting.Policy:
    source, colon, function = name.rpartition(":")
    if not colon and not name.endswith(".py"):
        return _BUILTIN.find(name)
    if not source:
        raise IllegalArgumentError(f"name the policy as FILE.py:FUNCTION, not {show(name)}")
    is_file = source.endswith(".py")
    sys.path.append(str(Path(source).parent.absolute() if is_file else Path.cwd()))
    try:
        found = runpy.run_path(source).get(function) if is_file else pkgutil.resolve_name(name)
    except (OSError, ImportError, AttributeError, SyntaxError, ValueError) as error:
        raise IllegalArgumentError(f"cannot load the policy {show(name)}: {error}") from error
    if not callable(found):
        raise IllegalArgumentError(f"{show(source)} has no function {show(function)}")
    try:
        inspect.signature(found).bind("game", "rng")
    except (TypeError, ValueError):
        raise IllegalArgumentError(f"{show(name)} must take two arguments, game and rng") from None
    policy: playtesting.Policy = found
    return policy

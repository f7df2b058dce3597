"""What the commands that walk through rooms share."""

from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from boss_scenarios.cli.options import Options, print_result
from boss_scenarios.files.connections import load_connections
from boss_scenarios.files.world import load_world, rooms_folder
from boss_scenarios.model.loadout import Loadout
from boss_scenarios.model.routes import Reach, Route
from boss_scenarios.model.world import World
from boss_scenarios.requirements.skills import match_skill
from gamerules.plumbing.commands import warn

StartText = Annotated[
    str | None,
    Parameter(
        name="--from",
        help="Where Samus starts, in place of the ship: a room, or a node such as 8:5 or "
        '"Landing Site:Ship".',
    ),
]
ConnectionsFile = Annotated[
    Path | None,
    Parameter(
        name="--connections",
        help="A file of connections in sm-json-data's format, which replace those of their doors.",
    ),
]


def open_world(
    options: Options, state: str | None, connections: Path | None = None
) -> tuple[World, Loadout, dict[str, Any]]:
    """Return the world and the loadout that the options describe, and the keywords of a call."""
    folder, given = rooms_folder(options.data), options.build()
    settings, skill = given.keywords["settings"], given.keywords["skill"]
    keywords = {"settings": settings, "skill": skill, "state": given.state(state)}
    changed = load_connections(connections) if connections else ()
    world = load_world(folder, data=given.keywords["data"]).reconnected(changed)
    return world, given.loadout, keywords


def print_answer(answer: Reach | Route, world: World, keywords: dict[str, Any], json: bool) -> None:
    """Print an answer, and those of its warnings that reading the skill has not given."""
    skill = keywords["skill"]
    told = match_skill(skill, world.data).warnings if skill else ()
    for warning in answer.warnings:
        if warning not in told:
            warn(warning)
    print_result(answer, json)

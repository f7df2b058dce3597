"""What the commands that walk through rooms share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import attrs
from cyclopts import Parameter

from boss_scenarios.cli.options import Options
from boss_scenarios.fights.overrides import Overrides
from boss_scenarios.files.connections import load_connections
from boss_scenarios.files.overrides import load_overrides
from boss_scenarios.files.placements import load_placement
from boss_scenarios.files.world import load_world, rooms_folder
from boss_scenarios.model.loadout import Loadout
from boss_scenarios.model.world import World
from boss_scenarios.requirements.skills import match_skill
from boss_scenarios.seeds.placement import Placement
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
PlacementFile = Annotated[
    Path | None,
    Parameter(
        name="--placement", help="A seed's items, doors and start, as JSON or a spoiler log."
    ),
]
GoalText = Annotated[
    str | None,
    Parameter(
        name="--to", help="The goal, in place of beating the game: a boss, a flag or a node."
    ),
]


def open_world(
    options: Options,
    state: str | None,
    connections: Path | None = None,
    placement: Path | None = None,
) -> tuple[World, Loadout, dict[str, Any]]:
    """Return the world and the loadout that the options describe, and the keywords of a call."""
    folder, given = rooms_folder(options.data), options.build()
    settings, skill = given.keywords["settings"], given.keywords["skill"]
    keywords = {"settings": settings, "skill": skill, "state": given.state(state)}
    changed = load_connections(connections) if connections else ()
    world = load_world(folder, data=given.keywords["data"]).reconnected(changed)
    return load_placement(placement).apply(world) if placement else world, given.loadout, keywords


def open_seed(
    options: Options, file: Path | None, start: str | None, connections: Path | None
) -> tuple[World, Placement, dict[str, Any]]:
    """Return the world, the placement with what the options add, and the keywords of a call."""
    written = load_placement(file) if file else Placement()
    world, loadout, keywords = open_world(options, None)
    del keywords["state"]
    more = load_overrides(options.game.overrides) if options.game.overrides else Overrides()
    placement = attrs.evolve(
        written,
        start=start or written.start,
        loadout=written.loadout.plus(loadout),
        connections=(*written.connections, *(load_connections(connections) if connections else ())),
        overrides=Overrides(
            helpers=written.overrides.helpers | more.helpers,
            numerics=written.overrides.numerics | more.numerics,
        ),
    )
    return world, placement, keywords


def print_warnings(warnings: Iterable[str], world: World, keywords: dict[str, Any]) -> None:
    """Print those of an answer's warnings that reading the skill has not given."""
    skill = keywords["skill"]
    told = match_skill(skill, world.data).warnings if skill else ()
    for warning in warnings:
        if warning not in told:
            warn(warning)

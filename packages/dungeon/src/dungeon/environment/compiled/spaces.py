"""A lens as tables that compiled code can read."""

import math
from typing import NamedTuple

import numpy as np

from dungeon.environment.actions import meaning
from dungeon.environment.compact import DETAILED, MOST_DETAIL
from dungeon.environment.episodes import Plan
from dungeon.environment.observations import plane_of
from dungeon.environment.spaces import MOST, Lens
from dungeon.kernel.kinds import KINDS, NONE, NUMBERS
from dungeon.kernel.records import Int8, Int32, Table, filled
from dungeon.model.actions import Build, Tick
from dungeon.model.catalogue import EntityType
from dungeon.model.entities import Entity
from dungeon.model.grid import Direction

TICK, BUILD, INTERACT, NEVER = range(4)


class Frame:
    """The grid's shape, and the marks and stats that belong to no thing. `NONE` is for absent."""

    rows: int
    columns: int
    radius: int
    occlusion: bool
    max_steps: int
    targets: int

    wall: int
    player: int
    ally: int
    unseen: int

    x: int
    y: int
    health: int
    tick: int
    invincible_for: int
    invisible_for: int
    bomb_logic: int


class Mark:
    """Where in the flat grid two planes begin: one for its `code`, and one for its value."""

    plane: Int32
    code: Int32
    detail_plane: Int32
    most_detail: Int32


class Look:
    """A kind's marks by its state, and its place among the stats."""

    off: Int8
    on: Int8
    placed: Int8
    logic: Int8
    stat: Int8


class Meaning:
    """A numbered action. `what` is the kind to use or build, or the place of a target."""

    verb: Int8
    direction: Int8
    what: Int32


class Optics(NamedTuple):
    """`highs` bound the stats."""

    frames: Table[Frame]
    marks: Table[Mark]
    looks: Table[Look]
    highs: Table[float]
    meanings: Table[Meaning]


def optics_of(plan: Plan) -> Optics:
    lens = plan.lens
    _, rows, columns = lens.grid_shape
    frame = {
        "rows": rows,
        "columns": columns,
        "radius": NONE if lens.radius is None else lens.radius,
        "occlusion": lens.occlusion,
        "max_steps": plan.max_steps,
        "targets": lens.targets,
    }
    frame |= {name: lens.marks.index(name) for name in ("wall", "player", "ally", "unseen")}
    stats = ("x", "y", "health", "tick", "invincible_for", "invisible_for", "bomb_logic")
    frame |= {name: _place(name, lens.stats) for name in stats}
    return Optics(
        filled(Frame, [frame]),
        filled(Mark, [_mark(name, lens) for name in lens.marks]),
        filled(Look, [_look(kind, lens) for kind in KINDS]),
        np.array([*lens.highs.values()], np.float64),
        filled(Meaning, [_meaning(name) for name in lens.actions]),
    )


def _place(name: str, names: tuple[str, ...]) -> int:
    return names.index(name) if name in names else NONE


def _mark(name: str, lens: Lens) -> dict[str, int]:
    plane, code = lens.marks.index(name), 1
    detail, most = plane, MOST
    if lens.compact:
        plane, code = lens.compact.codes.get(name, (0, 0))
        detail, most = lens.planes.index("detail"), MOST_DETAIL * (name in DETAILED)
    area = math.prod(lens.grid_shape[1:])
    return {"plane": plane * area, "code": code, "detail_plane": detail * area, "most_detail": most}


def _look(kind: EntityType, lens: Lens) -> dict[str, int]:
    marks = {
        "off": str(kind),
        "on": plane_of(Entity(0, kind, (0, 0), on=True)),
        "placed": plane_of(Entity(0, kind, (0, 0), placed=True)),
        "logic": f"{kind}_logic",
    }
    places = {state: _place(mark, lens.marks) for state, mark in marks.items()}
    return places | {"stat": _place(kind, lens.stats)}


def _meaning(name: str) -> dict[str, int]:
    match meaning(name):
        case int(place):
            return {"verb": INTERACT, "what": place}
        case Build(type=kind) if kind in NUMBERS:
            return {"verb": BUILD, "what": NUMBERS[kind]}
        case Tick(direction=way, use=item) if item is None or item in NUMBERS:
            direction = NONE if way is None else list(Direction).index(way)
            what = NUMBERS[item] if isinstance(item, EntityType) else NONE
            return {"verb": TICK, "direction": direction, "what": what}
        case _:
            return {"verb": NEVER}

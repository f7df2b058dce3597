"""Reading sm-json-data's connection files."""

from pathlib import Path

from boss_scenarios.files.upstream import entries
from boss_scenarios.limits import MAX_CONNECTIONS
from boss_scenarios.model.world import Connection, Place, World
from gamerules import GameRulesError, LimitError
from gamerules.plumbing.documents import (
    FilePath,
    JsonInput,
    as_int,
    as_list,
    load_document,
    located,
    parse_document,
    read_items,
    read_keys,
)
from gamerules.plumbing.names import Names

_ONE_WAY = Names("direction", {"Forward": True, "Bidirectional": False})


def connection_files(folder: FilePath) -> list[Path]:
    """Return the connection files of an sm-json-data folder."""
    return sorted(Path(folder).glob("connection/**/*.json"))


def connections_in(world: World, data: object) -> tuple[Connection, ...]:
    """Read one file's connections, which must join nodes of a world."""
    return World(world.data, world.rooms, read_connections(data)).connections


def load_connections(path: FilePath) -> tuple[Connection, ...]:
    """Read a file of connections in sm-json-data's format, for `World.reconnected`."""
    return load_document(path, read_connections)


def parse_connections(data: JsonInput) -> tuple[Connection, ...]:
    """Read connections from JSON text, or from JSON that is already parsed."""
    return parse_document(data, read_connections)


def read_place(value: object) -> Place:
    """Return the node that `[room id, node id]` stands for."""
    if len(ids := as_list(value)) != 2:
        raise GameRulesError(f"expected [room id, node id], got a list of {len(ids)}")
    return Place(*map(as_int, ids))


def read_connections(data: object) -> tuple[Connection, ...]:
    """Read the connections of an object that lists them."""
    listed = entries(data, "connections")["connections"]
    with located("connections"):
        if len(as_list(listed)) > MAX_CONNECTIONS:
            raise LimitError(f"past the limit of {MAX_CONNECTIONS:,} connections")
        return read_items(listed, _read_connection)


def _read_connection(data: object) -> Connection:
    found = entries(data, "nodes", "direction")
    read = read_keys(found, {"direction": _ONE_WAY.find, "nodes": _read_doors})
    return Connection(*read["nodes"], one_way=read["direction"])


def _read_doors(nodes: object) -> tuple[Place, ...]:
    if (count := len(as_list(nodes))) != 2:
        raise GameRulesError(f"expected 2 nodes, got {count}")
    return read_items(nodes, _read_door)


def _read_door(node: object) -> Place:
    ids = entries(node, "roomid", "nodeid")
    return read_place([ids["roomid"], ids["nodeid"]])


def read_where(value: object) -> str | Place:
    """Return a name, or the node that `[room id, node id]` stands for."""
    return value if isinstance(value, str) else read_place(value)

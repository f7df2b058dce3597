"""Reading a whole game: an sm-json-data folder's rooms and connections."""

from functools import partial
from pathlib import Path

from boss_scenarios.files.connections import connection_files, connections_in
from boss_scenarios.files.folder import load_data
from boss_scenarios.files.rooms import load_rooms
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.world import World
from boss_scenarios.routes.garbage import collection_paused
from gamerules import GameRulesError
from gamerules.plumbing.documents import FilePath, load_document


@collection_paused()
def load_world(folder: FilePath, *, data: Dataset | None = None) -> World:
    """Read the data, rooms and connections of an sm-json-data folder.

    `data` stands in for the folder's own, for example with some helpers overridden.
    """
    world = World(data or load_data(folder), load_rooms(folder), ())
    read = partial(connections_in, world)
    return world.reconnected(
        connection for path in connection_files(folder) for connection in load_document(path, read)
    )


def rooms_folder(folder: Path | None) -> Path:
    """Return the folder that `--data` names, for a question that needs rooms."""
    if folder is None:
        raise GameRulesError(
            "the built-in data has no rooms: give an sm-json-data folder with --data"
        )
    return folder

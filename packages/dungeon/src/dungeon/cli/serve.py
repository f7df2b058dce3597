"""`dungeon serve`: the game in a browser."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from dungeon.cli.options import LevelOption, RulesOption, SavesOption, SeedOption, open_changes
from dungeon.limits import (
    MAX_IDLE_SECONDS,
    MAX_SERVED_GAMES,
    MAX_SERVED_MEGABYTES,
    MAX_SERVED_SAVES,
)
from gamerules.plumbing.extras import needs_extra
from gamerules.plumbing.options import Whole


def serve(
    maps: Annotated[
        Path | None,
        Parameter(
            help="A folder of maps, or a Sokoban collection. By default the client's maps, or else "
            "the built-in ones."
        ),
    ] = None,
    *,
    level: LevelOption = None,
    port: Annotated[Whole, Parameter(help="The port, or 0 for any free one.")] = 4568,
    host: Annotated[
        str, Parameter(help="The address to listen on. Anyone who can reach it can play and save.")
    ] = "127.0.0.1",
    write_maps: Annotated[
        bool, Parameter(negative="", help="Let the editor write into the --maps folder.")
    ] = False,
    client: Annotated[
        Path | None, Parameter(help="The folder of a course client, in place of our own page.")
    ] = None,
    saves: SavesOption = None,
    rules: RulesOption = None,
    seed: SeedOption = None,
    allow_host: Annotated[
        list[str] | None, Parameter(negative="", help="Another host name to answer to.")
    ] = None,
    max_games: Annotated[
        Whole, Parameter(help="Past this many games, the longest idle one is dropped.")
    ] = MAX_SERVED_GAMES,
    idle_seconds: Annotated[
        float, Parameter(help="A game that is left alone for this long is dropped.")
    ] = MAX_IDLE_SECONDS,
    max_saves: Annotated[
        Whole, Parameter(help="Past this many saves, one with a new name is refused.")
    ] = MAX_SERVED_SAVES,
    max_megabytes: Annotated[
        Whole, Parameter(help="A new game is refused if all games would take more memory.")
    ] = MAX_SERVED_MEGABYTES,
) -> None:
    """Serve the game and its level editor to browsers, with the HTTP API of the course's server."""
    with needs_extra("gamerules-dungeon", "server", "the server"):
        from dungeon.server import create_app, listening

    app = create_app(
        maps=maps,
        saves=saves,
        client=client,
        rules=open_changes(rules),
        seed=seed,
        hosts=[host, *(allow_host or [])],
        max_games=max_games,
        idle_seconds=idle_seconds,
        max_saves=max_saves,
        max_megabytes=max_megabytes,
        write_maps=write_maps,
        level=level,
    )
    with listening.listen(host, port) as listener:
        address, port, *_ = listener.getsockname()
        address = f"[{address}]" if ":" in address else address
        print(f"Play at http://{address}:{port}/app/ (Ctrl+C stops the server)", flush=True)
        listening.run(app, listener)

"""`minicon db`."""

from collections.abc import Callable

from cyclopts import App

from minicon_sim.cli.db import matches, players, rosters

db = App(name="db", help="Keep players and matches in a database.")

_COMMANDS: tuple[Callable[..., None], ...] = (
    rosters.init,
    rosters.import_,
    rosters.export,
    players.add_player,
    players.set_lineup,
    players.players,
    matches.start,
    matches.run,
    matches.list_,
    matches.show,
)
for _place, _command in enumerate(_COMMANDS):
    db.command(_command, sort_key=_place)

"""What an export was taken from, as the text that each of its minicons carries."""

from collections.abc import Iterable
from typing import TypeAlias
from urllib.parse import parse_qsl, urlencode

import attrs

from gamerules import GameRulesError
from gamerules.plumbing.text import show
from minicon_sim.model.fields import stated
from minicon_sim.model.minicons import Minicon

Stat: TypeAlias = str | int | list[int]


def stats_of(minicon: Minicon) -> dict[str, Stat]:
    """Return all that a patch can change, under names such as `health` and `hurt targets`."""
    stats: dict[str, Stat] = {
        "type": str(minicon.type),
        "health": minicon.health,
        "attack": minicon.attack,
    }
    for perk in minicon.perks:
        stats[f"{perk.trigger} effect"] = str(perk.effect)
        stats[f"{perk.trigger} value"] = perk.value
        stats[f"{perk.trigger} targets"] = list(map(int, perk.targets))
    return stats


@attrs.frozen
class Origin:
    """A minicon's name and stats when it was exported, and the id of its owner if it was a copy.

    `edited` are the stats in which players' copies already differed from it.
    """

    name: str = ""
    stats: dict[str, str] = attrs.Factory(dict)
    player: str | None = None
    edited: tuple[str, ...] = ()


def with_origin(minicon: Minicon, player: int | None, edited: Iterable[str]) -> Minicon:
    """Return a stored minicon, or a player's copy, with the record of what it is now."""
    notes = stated({"player": player, "edited": ",".join(sorted(edited)) or None})
    record = {**notes, **stats_of(minicon), "name": minicon.name}
    return attrs.evolve(minicon, origin=urlencode(record, safe="[],"))


def origin_of(minicon: Minicon) -> Origin:
    """Return what a minicon was exported from. It has no name if there is no record."""
    # A designer's own column may be titled Origin too.
    if not (record := dict(parse_qsl(minicon.origin))):
        return Origin()
    # The name comes last, so a record that was cut short lacks it.
    if "name" not in record:
        raise GameRulesError(f"the origin of {show(minicon.name)} is damaged; export it again")
    name, player, edited = record.pop("name"), record.pop("player", None), record.pop("edited", "")
    return Origin(name, record, player, tuple(edited.split(",")))

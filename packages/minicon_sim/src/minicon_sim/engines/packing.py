"""From a table's minicons and types to the kernel's arrays."""

import functools
import itertools
from typing import Any

import attrs
import numpy as np

from minicon_sim.engines.interface import Table
from minicon_sim.engines.kernel import records
from minicon_sim.limits import MAX_LINEUP
from minicon_sim.model.match import Settings
from minicon_sim.model.minicons import Minicon, Target, family
from minicon_sim.rules.teams import steps_of

# No match has so many rounds or kills, so a perk that is allowed more is never spent either.
_MOST_TIMES = np.iinfo(records.PERK["times"]).max


@attrs.frozen
class _Key:
    """Minicons by identity, since hashing them takes as long as packing them."""

    minicons: tuple[Minicon, ...] = attrs.field(eq=id)
    settings: Settings
    # Equal charts may list their types in different orders.
    types: tuple[str, ...]


def packed(table: Table) -> tuple[Any, Any, Any]:
    """Return the cards, with the summoned after the table's own; their perks; and the chart."""
    return _packed(_Key(table.minicons, table.settings, tuple(table.settings.chart)))


@functools.lru_cache(maxsize=8)
def _packed(key: _Key) -> tuple[Any, Any, Any]:
    everyone, chart = family(*key.minicons), key.settings.chart
    # `family` lists the summoned in the order in which this walk meets their perks.
    newcomers = itertools.count(len(key.minicons))
    cards, heads = [], [(0, 0, 0, 0, 0)]
    perks = np.zeros(1 + sum(len(each.perks) for each in everyone), records.PERK)
    targets, following = perks["targets"], perks["next"]
    for minicon in everyone:
        ready, first = [0] * 4, len(heads)
        for place, perk in enumerate(minicon.perks):
            value = next(newcomers) if perk.minicon else perk.value
            effect, count = getattr(records, perk.effect.name), len(perk.targets)
            heads.append((value, min(perk.times or 0, _MOST_TIMES), effect, count, place))
            targets[first + place, :count] = list(map(_target, perk.targets))
        for number, perk in reversed(list(enumerate(minicon.perks, start=first))):
            trigger = getattr(records, perk.trigger.name)
            following[number], ready[trigger] = ready[trigger], number
        kind = key.types.index(minicon.type)
        cards.append((minicon.health, minicon.attack, steps_of(minicon), kind, ready))
    perks[["value", "times", "effect", "count", "place"]] = heads
    terms = [[chart.multiplier(a, b).as_integer_ratio() for b in key.types] for a in key.types]
    return np.array(cards, records.CARD), perks, np.array(terms, np.uint64)


def _target(target: int | Target) -> int:
    if isinstance(target, Target):
        return int(getattr(records, target.name))
    # An index this far out never finds anyone, and neither does one further out.
    return max(-MAX_LINEUP, min(target, MAX_LINEUP))

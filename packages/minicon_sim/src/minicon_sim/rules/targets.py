"""Whom a perk reaches."""

from collections.abc import Callable

from minicon_sim.model.minicons import FRIENDLY, Perk, Target
from minicon_sim.rules.teams import Member

# `min` and `max` return the first of equals, which is the one nearest the front.
_WORDS: dict[Target, Callable[[list[Member]], list[Member]]] = {
    Target.WEAKEST: lambda living: [min(living, key=lambda member: member.health)],
    Target.STRONGEST: lambda living: [max(living, key=lambda member: member.attack)],
    Target.LAST: lambda living: living[-1:],
    Target.ALL: lambda living: living,
}


def aim(perk: Perk, caster: Member) -> list[Member]:
    """Return the perk's targets in order, found before any of them is touched."""
    if perk.effect in FRIENDLY:
        row = living = caster.team.living
        if not caster.health:
            # A dead caster counts from where it fell.
            row = [member for member in caster.team.row if member.health or member is caster]
        anchor = row.index(caster)
    else:
        row = living = caster.team.foes.living
        anchor = 0
    found = []
    for target in perk.targets:
        if isinstance(target, int):
            if 0 <= anchor + target < len(row):
                found.append(row[anchor + target])
        elif living:
            found += _WORDS[target](living)
    return found

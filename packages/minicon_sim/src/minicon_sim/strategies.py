"""Hypothesis strategies for minicons, lineups and matches (extra `testing`).

Every value is built valid, and shrinks towards one normal minicon with the smallest stats.
"""

from collections.abc import Sequence
from fractions import Fraction

import attrs

from gamerules.plumbing.extras import needs_extra
from minicon_sim.limits import MAX_FIGURE, MAX_LINEUP, MAX_ROSTER, MAX_ROUNDS, MAX_TARGETS
from minicon_sim.model.match import DEFAULT_SETTINGS, Match, Player, Settings
from minicon_sim.model.minicons import Effect, Minicon, Perk, Trigger, Type
from minicon_sim.model.roster import Roster
from minicon_sim.rules.battle import Battle

with needs_extra("gamerules-minicon-sim", "testing", "minicon_sim.strategies"):
    from hypothesis import strategies as st
    from hypothesis.errors import InvalidArgument

__all__ = [
    "battles",
    "lineups",
    "match_settings",
    "matches",
    "minicons",
    "perks",
    "players",
    "rosters",
]

_NAMES = ("Ash", "Bolt", "Coral", "Dune", "Echo", "Fern", "Gust", "Hail")
_TROPHIES = st.integers(0, 2)


def perks(*, max_value: int = 12, max_targets: int = 3) -> st.SearchStrategy[Perk]:
    """Draw perks, with values of 0 and with repeated, negative and out-of-range targets."""
    _check("max_value", max_value, 0, MAX_FIGURE)
    _check("max_targets", max_targets, 1, MAX_TARGETS)
    index = st.sampled_from([0, 1, -1, 2]) | st.integers(-3, 6)
    targets = st.lists(index, min_size=1, max_size=max_targets)
    triggers, effects = st.sampled_from(Trigger), st.sampled_from(Effect)
    return st.builds(Perk, triggers, effects, st.integers(0, max_value), targets)


def minicons(
    *, max_health: int = 30, max_attack: int = 10, max_value: int = 12, max_targets: int = 3
) -> st.SearchStrategy[Minicon]:
    """Draw minicons of every type, with one perk or two."""
    _check("max_health", max_health, 1, MAX_FIGURE)
    _check("max_attack", max_attack, 1, MAX_FIGURE)
    perk = perks(max_value=max_value, max_targets=max_targets)
    return st.builds(
        Minicon,
        st.sampled_from(_NAMES),
        st.sampled_from(Type),
        st.integers(1, max_health),
        st.integers(1, max_attack),
        st.lists(perk, min_size=1, max_size=2).map(_with_different_triggers),
    )


def lineups(
    *,
    min_size: int = 1,
    max_size: int | None = None,
    roster: Roster | None = None,
    max_health: int = 30,
    max_attack: int = 10,
    max_value: int = 12,
    max_targets: int = 3,
) -> st.SearchStrategy[tuple[Minicon, ...]]:
    """Draw lineups of up to five new minicons, or of different ones from `roster`."""
    most = MAX_LINEUP if roster is None else min(MAX_LINEUP, len(roster))
    _check("min_size", min_size, 1, most)
    max_size = max(min_size, 5) if max_size is None else max_size
    _check("max_size", max_size, min_size, MAX_LINEUP)
    if roster is not None:
        members = st.sampled_from(roster.minicons)
        return st.lists(members, min_size=min_size, max_size=max_size, unique=True).map(tuple)
    minicon = minicons(
        max_health=max_health, max_attack=max_attack, max_value=max_value, max_targets=max_targets
    )
    return st.lists(minicon, min_size=min_size, max_size=max_size).map(tuple)


def players(*, roster: Roster | None = None) -> st.SearchStrategy[Player]:
    """Draw a lineup with so few trophies that two players often tie."""
    return st.builds(Player, lineups(roster=roster), _TROPHIES)


def match_settings(*, max_round_limit: int = 100) -> st.SearchStrategy[Settings]:
    """Draw settings, with multipliers on both sides of 1. They shrink towards the default's."""
    _check("max_round_limit", max_round_limit, 1, MAX_ROUNDS)
    ratios = st.builds(Fraction, st.integers(1, 12), st.integers(1, 6))
    return st.builds(
        Settings,
        type_multiplier=st.just(DEFAULT_SETTINGS.type_multiplier) | ratios,
        round_limit=st.just(max_round_limit) | st.integers(1, max_round_limit),
    )


def matches(
    *,
    min_size: int = 1,
    max_size: int | None = None,
    roster: Roster | None = None,
    max_health: int = 30,
    max_attack: int = 10,
    max_value: int = 12,
    max_targets: int = 3,
    vary_settings: bool = False,
) -> st.SearchStrategy[Match]:
    """Draw matches, with either side's priority. The arguments bound both lineups.

    Without a roster, some are tilted towards what chance seldom gives: death chains, stalemates
    that reach the round limit, and equal lineups.
    """
    lineup = lineups(
        min_size=min_size,
        max_size=max_size,
        roster=roster,
        max_health=max_health,
        max_attack=max_attack,
        max_value=max_value,
        max_targets=max_targets,
    )
    player = st.builds(Player, lineup, _TROPHIES)
    settings = match_settings() if vary_settings else st.just(DEFAULT_SETTINGS)
    plain = st.builds(Match, player, player, settings=settings)
    if roster is not None:
        return plain

    def volatile(minicon: Minicon) -> Minicon:
        first = minicon.perks[0]
        trigger = Trigger.KILL if first.trigger is Trigger.KILL else Trigger.DEAD
        blast = Perk(trigger, Effect.DAMAGE, max_value, first.targets)
        return _with_perk(minicon, blast, health=min(minicon.health, max(1, max_value)))

    def enduring(minicon: Minicon) -> Minicon:
        mend = Perk(Trigger.START, Effect.HEAL, max_value, [0])
        attack = min(minicon.attack, max(1, max_value // 2))
        return _with_perk(minicon, mend, health=max_health, attack=attack)

    def tilted(match: Match, tilt: str) -> Match:
        if tilt == "mirror":
            return attrs.evolve(
                match, defender=Player(match.attacker.lineup, match.defender.trophies)
            )
        if tilt == "plain":
            return match
        change = volatile if tilt == "volatile" else enduring
        both = (match.attacker, match.defender)
        attacker, defender = (Player(map(change, each.lineup), each.trophies) for each in both)
        return Match(attacker, defender, settings=match.settings)

    tilts = st.sampled_from(
        ["plain", "plain", "plain", "volatile", "volatile", "enduring", "mirror"]
    )
    return st.builds(tilted, plain, tilts)


def battles(*, max_rounds: int = 10, roster: Roster | None = None) -> st.SearchStrategy[Battle]:
    """Draw battles that have been played for up to `max_rounds` rounds. Some are over."""
    _check("max_rounds", max_rounds, 0, MAX_ROUNDS)
    return st.builds(_played, matches(roster=roster), st.integers(0, max_rounds))


def rosters(*, min_size: int = 1, max_size: int | None = None) -> st.SearchStrategy[Roster]:
    """Draw rosters of up to eight new minicons."""
    _check("min_size", min_size, 1, MAX_ROSTER)
    max_size = max(min_size, 8) if max_size is None else max_size
    _check("max_size", max_size, min_size, MAX_ROSTER)
    return st.lists(minicons(), min_size=min_size, max_size=max_size).map(_numbered)


def _check(name: str, value: int, least: int, most: int) -> None:
    if not isinstance(value, int) or not least <= value <= most:
        raise InvalidArgument(f"{name}={value!r} must be a whole number from {least} to {most:,}")


def _with_different_triggers(drawn: Sequence[Perk]) -> Sequence[Perk]:
    if len(drawn) == 1 or drawn[0].trigger is not drawn[1].trigger:
        return drawn
    triggers = list(Trigger)
    return [
        drawn[0],
        attrs.evolve(drawn[1], trigger=triggers[triggers.index(drawn[0].trigger) - 1]),
    ]


def _with_perk(minicon: Minicon, perk: Perk, *, health: int, attack: int | None = None) -> Minicon:
    others = [each for each in minicon.perks if each.trigger is not perk.trigger]
    return Minicon(
        minicon.name, minicon.type, health, attack or minicon.attack, [perk, *others[1:]]
    )


def _played(match: Match, rounds: int) -> Battle:
    battle = Battle(match)
    for _ in zip(range(rounds), battle, strict=False):
        pass
    return battle


def _numbered(drawn: Sequence[Minicon]) -> Roster:
    return Roster(attrs.evolve(each, name=f"{each.name} {n}") for n, each in enumerate(drawn, 1))

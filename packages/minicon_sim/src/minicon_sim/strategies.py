"""Hypothesis strategies for minicons, lineups and matches (extra `testing`).

Every value is built valid, and shrinks towards one normal minicon with the smallest stats. They
keep to Arcadia's rules, unless `own_game=True` asks for all that a game of one's own may use.
"""

from collections.abc import Sequence
from fractions import Fraction

import attrs

from gamerules.plumbing.extras import needs_extra
from minicon_sim.limits import MAX_FIGURE, MAX_LINEUP, MAX_ROSTER, MAX_ROUNDS, MAX_TARGETS
from minicon_sim.model.game import Game
from minicon_sim.model.match import DEFAULT_SETTINGS, Match, Player, Settings
from minicon_sim.model.minicons import (
    ARCADIA_EFFECTS,
    MOST_PERKS,
    Effect,
    Minicon,
    Perk,
    Target,
    Trigger,
)
from minicon_sim.model.roster import Roster
from minicon_sim.model.types import Type, TypeChart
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
_OWN_TYPES = ("normal", "steel", "moss", "ghost")
_TROPHIES = st.integers(0, 2)
_RATIOS = st.builds(Fraction, st.integers(1, 12), st.integers(1, 6))
# More rounds of 64 minicons with many perks could pass the limit on a battle's work.
_OWN_ROUNDS = 12


@attrs.frozen
class _Bounds:
    """What drawn minicons may be. `depth` is how many levels of summons may lie within one."""

    max_health: int = 30
    max_attack: int = 10
    max_value: int = 12
    max_targets: int = 3
    own_game: bool = False
    depth: int = 2

    def __attrs_post_init__(self) -> None:
        _check("max_health", self.max_health, 1, MAX_FIGURE)
        _check("max_attack", self.max_attack, 1, MAX_FIGURE)
        _check("max_value", self.max_value, 0, MAX_FIGURE)
        _check("max_targets", self.max_targets, 1, MAX_TARGETS)

    def perks(self) -> st.SearchStrategy[Perk]:
        trigger, value = st.sampled_from(Trigger), st.integers(0, self.max_value)
        index = st.sampled_from([0, 1, -1, 2]) | st.integers(-3, 6)
        target = index | st.sampled_from(Target) if self.own_game else index
        targets = st.lists(target, min_size=1, max_size=self.max_targets)
        if not self.own_game:
            return st.builds(Perk, trigger, st.sampled_from(ARCADIA_EFFECTS), value, targets)
        effect = st.sampled_from([each for each in Effect if each is not Effect.SUMMON])
        times = st.none() | st.integers(1, 3)
        aimed = st.builds(Perk, trigger, effect, value, targets, times=times)
        if not self.depth:
            return aimed
        newcomer = attrs.evolve(self, depth=self.depth - 1).minicons(most_perks=2)
        summon = st.builds(Perk, trigger, st.just(Effect.SUMMON), minicon=newcomer, times=times)
        return st.sampled_from([aimed, aimed, aimed, summon]).flatmap(lambda chosen: chosen)

    def minicons(self, most_perks: int = MOST_PERKS) -> st.SearchStrategy[Minicon]:
        own = st.lists(self.perks(), max_size=most_perks)
        arcadian = st.lists(self.perks(), min_size=1, max_size=2).map(_with_different_triggers)
        return st.builds(
            Minicon,
            st.sampled_from(_NAMES),
            st.sampled_from(_OWN_TYPES if self.own_game else list(Type)),
            st.integers(1, self.max_health),
            st.integers(1, self.max_attack),
            own if self.own_game else arcadian,
            cost=st.integers(0, 5) if self.own_game else st.just(0),
        )


def perks(
    *, max_value: int = 12, max_targets: int = 3, own_game: bool = False
) -> st.SearchStrategy[Perk]:
    """Draw perks, with values of 0 and with repeated, negative and out-of-range targets."""
    return _Bounds(max_value=max_value, max_targets=max_targets, own_game=own_game).perks()


def minicons(
    *,
    max_health: int = 30,
    max_attack: int = 10,
    max_value: int = 12,
    max_targets: int = 3,
    own_game: bool = False,
) -> st.SearchStrategy[Minicon]:
    """Draw minicons of every type. With `own_game` they fit `match_settings(own_game=True)`."""
    return _Bounds(max_health, max_attack, max_value, max_targets, own_game).minicons()


def lineups(
    *,
    min_size: int = 1,
    max_size: int | None = None,
    roster: Roster | None = None,
    max_health: int = 30,
    max_attack: int = 10,
    max_value: int = 12,
    max_targets: int = 3,
    own_game: bool = False,
) -> st.SearchStrategy[tuple[Minicon, ...]]:
    """Draw lineups of up to five new minicons, or of different ones from `roster`.

    Those of a roster keep to its game's budget, and to its size unless `max_size` is given.
    """
    most = MAX_LINEUP if roster is None else min(MAX_LINEUP, len(roster))
    _check("min_size", min_size, 1, most)
    if max_size is None:
        max_size = max(min_size, 5 if roster is None else roster.size)
    _check("max_size", max_size, min_size, MAX_LINEUP)
    if roster is None:
        minicon = _Bounds(max_health, max_attack, max_value, max_targets, own_game).minicons()
        return st.lists(minicon, min_size=min_size, max_size=max_size).map(tuple)
    if not roster.affords(_by_cost(roster.minicons)[:min_size]):
        raise InvalidArgument(f"no lineup of min_size={min_size} meets the roster's budget")
    members = st.sampled_from(roster.minicons)
    drawn = st.lists(members, min_size=min_size, max_size=max_size, unique=True)
    return drawn.map(lambda lineup: _within_budget(lineup, roster))


def players(*, roster: Roster | None = None, own_game: bool = False) -> st.SearchStrategy[Player]:
    """Draw a lineup with so few trophies that two players often tie."""
    return st.builds(Player, lineups(roster=roster, own_game=own_game), _TROPHIES)


def match_settings(
    *, max_round_limit: int = 100, own_game: bool = False
) -> st.SearchStrategy[Settings]:
    """Draw settings, with multipliers on both sides of 1. They shrink towards the default's."""
    _check("max_round_limit", max_round_limit, 1, MAX_ROUNDS)
    limit = st.just(max_round_limit) | st.integers(1, max_round_limit)
    if own_game:
        return st.builds(Settings, round_limit=limit, types=_charts())
    multiplier = st.just(DEFAULT_SETTINGS.type_multiplier) | _RATIOS
    return st.builds(Settings, type_multiplier=multiplier, round_limit=limit)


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
    own_game: bool = False,
) -> st.SearchStrategy[Match]:
    """Draw matches, with either side's priority. The arguments bound both lineups.

    A roster's matches have its game's settings. Without one, some are tilted towards what chance
    seldom gives: death chains, stalemates that reach the round limit, and equal lineups.
    """
    lineup = lineups(
        min_size=min_size,
        max_size=max_size,
        roster=roster,
        max_health=max_health,
        max_attack=max_attack,
        max_value=max_value,
        max_targets=max_targets,
        own_game=own_game,
    )
    player = st.builds(Player, lineup, _TROPHIES)
    if roster is None and own_game:
        settings = match_settings(max_round_limit=_OWN_ROUNDS, own_game=True)
    else:
        base = DEFAULT_SETTINGS if roster is None else roster.settings
        varied = match_settings(max_round_limit=base.round_limit)
        settings = varied if vary_settings else st.just(base)
        settings = settings.map(lambda drawn: attrs.evolve(drawn, types=base.types))
    plain = st.builds(Match, player, player, settings=settings)
    if roster is not None:
        return plain

    def volatile(minicon: Minicon) -> Minicon:
        first = minicon.perks[0] if minicon.perks else Perk(Trigger.DEAD, Effect.DAMAGE, 0, [0])
        trigger = Trigger.KILL if first.trigger is Trigger.KILL else Trigger.DEAD
        blast = Perk(trigger, Effect.DAMAGE, max_value, first.targets or [0])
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


def battles(
    *, max_rounds: int = 10, roster: Roster | None = None, own_game: bool = False
) -> st.SearchStrategy[Battle]:
    """Draw battles that have been played for up to `max_rounds` rounds. Some are over."""
    _check("max_rounds", max_rounds, 0, MAX_ROUNDS)
    return st.builds(_played, matches(roster=roster, own_game=own_game), st.integers(0, max_rounds))


def rosters(
    *, min_size: int = 1, max_size: int | None = None, own_game: bool = False
) -> st.SearchStrategy[Roster]:
    """Draw rosters of up to eight new minicons. With `own_game`, some lineup meets the budget."""
    _check("min_size", min_size, 1, MAX_ROSTER)
    max_size = max(min_size, 8) if max_size is None else max_size
    _check("max_size", max_size, min_size, MAX_ROSTER)
    drawn = st.lists(minicons(own_game=own_game), min_size=min_size, max_size=max_size)
    if not own_game:
        return drawn.map(_numbered).map(Roster)

    def with_game(members: list[Minicon], size: int, slack: int, settings: Settings) -> Roster:
        cheapest = _by_cost(members)[:size]
        budget = slack + sum(each.cost for each in cheapest)
        game = Game(
            size=len(cheapest),
            budget=budget,
            round_limit=settings.round_limit,
            types=settings.types,
        )
        return Roster(members, game)

    settings = match_settings(max_round_limit=_OWN_ROUNDS, own_game=True)
    return st.builds(
        with_game, drawn.map(_numbered), st.integers(1, 5), st.integers(0, 9), settings
    )


def _check(name: str, value: int, least: int, most: int) -> None:
    if not isinstance(value, int) or not least <= value <= most:
        raise InvalidArgument(f"{name}={value!r} must be a whole number from {least} to {most:,}")


def _charts() -> st.SearchStrategy[TypeChart]:
    row = st.dictionaries(st.sampled_from(_OWN_TYPES), _RATIOS | st.just(Fraction(0)))
    return st.fixed_dictionaries(dict.fromkeys(_OWN_TYPES, row)).map(TypeChart)


def _by_cost(members: Sequence[Minicon]) -> list[Minicon]:
    return sorted(members, key=lambda minicon: minicon.cost)


def _within_budget(lineup: list[Minicon], roster: Roster) -> tuple[Minicon, ...]:
    """Swap the dearest for the cheapest left over, or else drop it, until the lineup is legal."""
    lineup = lineup.copy()
    while not roster.affords(lineup):
        dearest = _by_cost(lineup)[-1]
        cheaper = [each for each in roster if each.cost < dearest.cost and each not in lineup]
        at = lineup.index(dearest)
        lineup[at : at + 1] = _by_cost(cheaper)[:1]
    return tuple(lineup)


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
    perks = [perk, *others[1:]]
    return attrs.evolve(minicon, health=health, attack=attack or minicon.attack, perks=perks)


def _played(match: Match, rounds: int) -> Battle:
    battle = Battle(match)
    for _ in zip(range(rounds), battle, strict=False):
        pass
    return battle


def _numbered(drawn: Sequence[Minicon]) -> list[Minicon]:
    return [attrs.evolve(each, name=f"{each.name} {n}") for n, each in enumerate(drawn, 1)]

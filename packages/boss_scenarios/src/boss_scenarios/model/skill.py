"""What a player can do: techs, notable strats, runways, and how well they fight each boss."""

import difflib
import functools
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import attrs

from boss_scenarios.limits import MAX_FIGURE, MAX_LENIENCY
from boss_scenarios.model.fields import FrozenObject, Number, exact, name_list, name_set, text
from boss_scenarios.model.words import common_name
from gamerules import GameRulesError, UnknownNameError
from gamerules.plumbing.names import fold
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded

ALL = "all"
"""In place of names: every one that the data has."""

RATED_BOSSES = ("Phantoon", "Draygon", "Ridley", "Botwoon", "Mother Brain")
"""The bosses whose fights have a length, so that proficiency bears on them."""

TRICKS = (
    *("gate_glitch", "door_stuck", "bomb_into_cf", "jump_into_cf", "elevator_cf", "spike_suit"),
    *("spike_xmode", "thorn_xmode", "spike_speed_keep", "speed_keep", "crystal_spark"),
)
"""The tricks for which presets give a number of failed tries."""
_NEAR_MISS, _LONGEST_NAME = 0.88, 60

_Notable: TypeAlias = str | tuple[int, int] | tuple[int, int, str]

PROFICIENCY = Bounded(0, 1, whole=False)
COUNT = Bounded(0, limit=MAX_FIGURE)
_AMOUNT = Bounded(0, limit=MAX_FIGURE, whole=False)


class Handicap(NamedTuple):
    """What a lack of proficiency costs in a boss fight. The defaults cost nothing."""

    proficiency: Fraction = Fraction(1)
    aim: Fraction = Fraction(1)
    """The share of attacks that are not thrown away, before accuracy and dodging."""
    fire_rate: Fraction = Fraction(1)
    """The speed of attacking, as a share of an expert's."""
    hit_rate: Fraction = Fraction(1)
    """A factor on how often a scenario's attacks hit Samus."""
    stray_damage: Fraction = Fraction(0)
    """The energy a second, before suits, that `ridleyKill` adds for hits that an expert dodges."""

    @classmethod
    @functools.lru_cache(maxsize=256)
    def at(cls, proficiency: Fraction) -> "Handicap":
        """Return the handicap of a proficiency. Each part runs in a straight line from 0 to 1."""
        short = 1 - proficiency
        return cls(proficiency, 1 - short / 5, 1 - 2 * short / 5, 1 + short / 4, 45 * short)


NO_HANDICAP = Handicap()


def _as_notables(given: Iterable[_Notable]) -> frozenset[_Notable]:
    if not isinstance(given, Iterable):
        raise GameRulesError(f"expected a list of notables, got {show(given)}")
    return frozenset(map(_as_notable, [given] if isinstance(given, str) else given))


def _as_notable(notable: object) -> _Notable:
    match notable:
        case str():
            return text(notable)
        case [int(room_id), int(notable_id)]:
            return room_id, notable_id
        case [int(room_id), int(notable_id), str(name)]:
            return room_id, notable_id, name
    raise GameRulesError(f"a notable is a name or (room id, notable id), not {show(notable)}")


def _as_proficiency(given: Number | Mapping[str, Number]) -> Mapping[str, Fraction]:
    by_boss = given if isinstance(given, Mapping) else dict.fromkeys(RATED_BOSSES, given)
    return _checked({text(k): exact(n) for k, n in by_boss.items()}, PROFICIENCY, "proficiency")


def _as_retries(given: Mapping[str, int]) -> Mapping[str, int]:
    checked = _checked(given, COUNT, "retries")
    for trick in checked:
        refuse_near_miss("trick", trick, TRICKS)
    return checked


def refuse_near_miss(kind: str, name: str, known: Iterable[str]) -> None:
    """Raise if a name is a slip for a known one. One that is further off may just be newer."""
    folded = {fold(each): each for each in known}
    near = difflib.get_close_matches(fold(name)[:_LONGEST_NAME], folded, 1, _NEAR_MISS)
    if near and fold(name) not in folded:
        raise UnknownNameError(
            f"unknown {kind} {show(name)}; did you mean {show(folded[near[0]])}?"
        )


def _as_tech_ids(given: Mapping[str, int]) -> Mapping[str, int]:
    return _checked(given, COUNT, "id")


def _checked(table: Mapping[str, Any], bounds: Bounded, what: str) -> FrozenObject:
    if not isinstance(table, Mapping):
        raise GameRulesError(f"expected a mapping from names to {what}, got {show(table)}")
    for name, value in table.items():
        bounds.check(f"the {what} of {show(text(name))}", value)
    return FrozenObject(table)


@attrs.frozen(kw_only=True, cache_hash=True, repr=False)
class Skill:
    """A player's skill. Get one from `builtin_skill` or `load_skill`, or build your own.

    >>> Skill(techs=["canWallJump"], notables="all", proficiency={"Ridley": 0.5})
    <Skill custom: 1 tech, all notables>
    """

    name: str = attrs.field(default="custom", converter=text)
    """What it is called in messages."""
    techs: frozenset[str] = attrs.field(default=(), converter=name_set)
    """The techs that the player can do, beside the loadout's, or `"all"`."""
    tech_ids: Mapping[str, int] = attrs.field(factory=dict, converter=_as_tech_ids)
    """The id of any of those techs. Where the data has ids, it counts in place of the name."""
    notables: frozenset[_Notable] = attrs.field(default=(), converter=_as_notables)
    """The notable strats: `(room id, notable id)`, a name that counts in any room, or `"all"`.

    A name after the two ids is used only in messages.
    """
    shinespark_tiles: Fraction = attrs.field(
        default=Fraction(33), converter=exact, validator=_AMOUNT
    )
    """The shortest effective runway on which the player gets a shinecharge or blue speed."""
    heated_shinespark_tiles: Fraction = attrs.field(
        default=Fraction(33), converter=exact, validator=_AMOUNT
    )
    """The same in a heated room, for a Samus who is not heat-proof."""
    speed_ball_tiles: Fraction = attrs.field(
        default=Fraction(65), converter=exact, validator=_AMOUNT
    )
    """The shortest effective runway for a speedball."""
    shinecharge_leniency_frames: int = attrs.field(default=0, validator=COUNT)
    """The frames that must be left on a shinecharge when it is used."""
    leniency: Fraction = attrs.field(
        default=Fraction(1), converter=exact, validator=Bounded(0, limit=MAX_LENIENCY, whole=False)
    )
    """A factor on the frame counts of hazards. It multiplies `Settings.leniency`."""
    farm_time_limit: Fraction = attrs.field(
        default=Fraction(90), converter=exact, validator=_AMOUNT
    )
    """The most seconds that the player spends on one farm."""
    retries: Mapping[str, int] = attrs.field(factory=dict, converter=_as_retries)
    """The failed tries to allow at each trick. `gate_glitch` sets `n_gateGlitchLenience`."""
    proficiency: Mapping[str, Fraction] = attrs.field(factory=dict, converter=_as_proficiency)
    """How well the player fights, from 0 to 1: one number, or one for each boss. The default is 1.

    `"Botwoon"` and `"Mother Brain"` cover all the phases of those fights.
    """

    unapplied: tuple[str, ...] = attrs.field(default=(), converter=name_list)
    """The other sections of the settings file that it came from. Every answer names them."""

    def allows_notable(self, room_id: int | None, notable_id: int | None, name: str) -> bool:
        """Return whether the player can do one of a room's notable strats."""
        return not self._notable_keys.isdisjoint(((room_id, notable_id), ALL, fold(name)))

    @functools.cached_property
    def _notable_keys(self) -> frozenset[object]:
        return frozenset(fold(n) if isinstance(n, str) else n[:2] for n in self.notables)

    def __repr__(self) -> str:
        techs, notables = _how_many(self.techs, "tech"), _how_many(self.notables, "notable")
        return f"<Skill {self.name}: {techs}, {notables}>"


DEFAULT_SKILL = Skill(name="default")
"""What a defeat or a route assumes when no skill is given."""


def handicap(skill: Skill | None, boss: str) -> Handicap:
    """Return the handicap of a player against a boss of the data."""
    if skill is None or not skill.proficiency:
        return NO_HANDICAP
    rated = {fold(name): value for name, value in skill.proficiency.items()}
    return Handicap.at(rated.get(fold(boss), rated.get(fold(common_name(boss)), Fraction(1))))


def _how_many(names: frozenset[Any], noun: str) -> str:
    return f"all {noun}s" if ALL in names else f"{len(names)} {noun}{'s' * (len(names) != 1)}"

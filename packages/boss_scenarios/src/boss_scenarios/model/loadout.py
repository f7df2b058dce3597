"""What Samus brings to a fight, what she has left, and how the player is modelled."""

import itertools
import operator
from fractions import Fraction
from typing import Any

import attrs

from boss_scenarios.limits import MAX_AMMO, MAX_LENIENCY, MAX_TANKS
from boss_scenarios.model.fields import exact, name_set, switch
from boss_scenarios.model.resources import Resources
from gamerules import GameRulesError
from gamerules.plumbing.names import Choice, Names
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.text import printable, show
from gamerules.plumbing.validators import Bounded

BASE_ENERGY = 99
TANK_ENERGY = 100
PACK = 5

EXPANSIONS = {
    "Missile": "missiles",
    "Super": "supers",
    "PowerBomb": "power_bombs",
    "ETank": "energy_tanks",
    "ReserveTank": "reserve_tanks",
}
"""The items that are held when a capacity is above 0, each with that capacity's field."""


GAME_CAPACITIES = {
    "energy_tanks": 14,
    "reserve_tanks": 4,
    "missiles": 230,
    "supers": 50,
    "power_bombs": 50,
}
"""The most of each that the unmodified game holds."""


class _Capacity(Bounded):
    def __call__(self, instance: object, field: "attrs.Attribute[Any]", value: object) -> None:
        # Randomizers build loadouts by the million, so the usual case skips the full check.
        if type(value) is not int or not 0 <= value <= (self.limit or 0):
            self.check(field.name, value)


_AMMO = _Capacity(0, limit=MAX_AMMO)
_TANKS = _Capacity(0, limit=MAX_TANKS)
_capacities = operator.attrgetter(*EXPANSIONS.values())
_RESOURCE_NAMES = Names("resource", {field: field for field in Resources._fields})


class HitRounding(Choice):
    """What is done with a fractional number of hits on Samus."""

    EXACT = "exact"
    DOWN = "down"
    UP = "up"


class Suits(Choice):
    """How suits reduce damage: as the data says, or by half for each suit."""

    VANILLA = "vanilla"
    PROGRESSIVE = "progressive"


@attrs.frozen(kw_only=True)
class State(Plain):
    """What Samus has now. `energy` is her regular energy. `Loadout.state` builds one."""

    energy: int = attrs.field(validator=Bounded(1))
    """Regular energy, at least 1."""
    reserve_energy: int = attrs.field(default=0, validator=Bounded(0))
    """The energy in her reserve tanks."""
    missiles: int = attrs.field(default=0, validator=Bounded(0))
    """Missiles in hand."""
    supers: int = attrs.field(default=0, validator=Bounded(0))
    """Super Missiles in hand."""
    power_bombs: int = attrs.field(default=0, validator=Bounded(0))
    """Power Bombs in hand."""

    @classmethod
    def of(cls, resources: Resources) -> "State":
        """Return the state in which Samus has these resources."""
        return cls(**resources._asdict())

    @property
    def resources(self) -> Resources:
        """The same five amounts, in the form that can be added, compared and spent."""
        return Resources(
            self.energy, self.reserve_energy, self.missiles, self.supers, self.power_bombs
        )

    def __str__(self) -> str:
        reserve = f" + {self.reserve_energy} reserve" if self.reserve_energy else ""
        ammo = (f"{count} {kind}" for kind, count in self.resources.ammo_counts.items())
        return ", ".join([f"{self.energy} energy{reserve}", *ammo])


@attrs.frozen(repr=False)
class Loadout(Plain):
    """The items held, techs enabled, game flags set, and capacities. Ammo is in units, not packs.

    Names match in any letter case, and `"all"` stands for every item, tech or flag of the data.

    >>> Loadout(["Varia", "Morph"], supers=30, energy_tanks=4).state().energy
    499
    """

    items: frozenset[str] = attrs.field(default=(), converter=name_set)
    """The upgrades held, as a collection or as text with commas between the names."""
    techs: frozenset[str] = attrs.field(default=(), converter=name_set, kw_only=True)
    """The techs that the player can do."""
    flags: frozenset[str] = attrs.field(default=(), converter=name_set, kw_only=True)
    """The game flags that are set, such as `f_DefeatedKraid`."""
    missiles: int = attrs.field(default=0, validator=_AMMO, kw_only=True)
    """Missile capacity."""
    supers: int = attrs.field(default=0, validator=_AMMO, kw_only=True)
    """Super Missile capacity."""
    power_bombs: int = attrs.field(default=0, validator=_AMMO, kw_only=True)
    """Power Bomb capacity."""
    energy_tanks: int = attrs.field(default=0, validator=_TANKS, kw_only=True)
    """Energy tanks, each of which adds 100 to her 99 energy."""
    reserve_tanks: int = attrs.field(default=0, validator=_TANKS, kw_only=True)
    """Reserve tanks, each of which holds 100 energy."""
    held: frozenset[str] = attrs.field(init=False, eq=False)
    """Every name that the loadout meets: its items, expansions included, techs and flags."""

    @held.default
    def _every_name(self) -> frozenset[str]:
        expansions = itertools.compress(EXPANSIONS, _capacities(self))
        return self.items.union(self.techs, self.flags, expansions)

    @property
    def capacity(self) -> Resources:
        """The most that each field of a `State` can be, in its order."""
        return Resources(
            BASE_ENERGY + TANK_ENERGY * self.energy_tanks,
            TANK_ENERGY * self.reserve_tanks,
            self.missiles,
            self.supers,
            self.power_bombs,
        )

    def state(self, **spent: int) -> State:
        """Return the full state, or with `energy=150, supers=2` one that is part spent.

        The keywords are the fields of `State`. Any other raises `UnknownNameError`.
        """
        given = {_RESOURCE_NAMES.find(name): count for name, count in spent.items()}
        state = State.of(self.capacity._replace(**given))
        self.check(state)
        return state

    def plus(self, other: "Loadout") -> "Loadout":
        """Return the loadout that has the names of both, and the sum of their capacities."""
        counts = {key: getattr(self, key) + getattr(other, key) for key in EXPANSIONS.values()}
        names = {key: getattr(self, key) | getattr(other, key) for key in ("techs", "flags")}
        return Loadout(self.items | other.items, **names, **counts)

    def with_item(self, item: str) -> "Loadout":
        """Return the loadout after a pickup: an upgrade, a tank, or a pack of five."""
        if (field := EXPANSIONS.get(item)) is None:
            return attrs.evolve(self, items=self.items | {item})
        more = 1 if field.endswith("tanks") else PACK
        return attrs.evolve(self, **{field: getattr(self, field) + more})

    def check(self, state: State) -> None:
        """Raise if the state has more of anything than this loadout can hold."""
        for field, most in self.capacity._asdict().items():
            if (count := getattr(state, field)) > most:
                raise GameRulesError(
                    f"the state's {field} is {show(count)}, but the loadout holds only {most}"
                )

    _json_without = ("held",)

    def __repr__(self) -> str:
        given = (f"{key}={value!r}" for key, value in self.to_json().items() if value)
        return f"Loadout({', '.join(given)})"

    def __str__(self) -> str:
        names = [*sorted(self.items), *sorted(self.techs), *sorted(self.flags)]
        counts = [f"{n} {item}" for item, key in EXPANSIONS.items() if (n := getattr(self, key))]
        return printable(", ".join(names + counts)) or "nothing"


@attrs.frozen(kw_only=True, cache_hash=True)
class Settings(Plain):
    """How the player is modelled. A float is read by its digits, so 0.8 is exactly 4/5."""

    accuracy: Fraction = attrs.field(default=Fraction(1), converter=exact)
    """The share of shots that are well aimed: above 0 and at most 1."""
    hit_rounding: HitRounding = attrs.field(default=HitRounding.EXACT, converter=HitRounding)
    """What is done with a fraction of a hit on Samus in a scenario."""
    ammo_drops: bool = attrs.field(default=False, converter=switch)
    """Whether expected ammo drops count against the ammo fired."""
    leniency: Fraction = attrs.field(
        default=Fraction(1),
        converter=exact,
        validator=Bounded(0, limit=MAX_LENIENCY, whole=False),
    )
    """A factor on the frame counts of heat and other hazards."""
    suits: Suits = attrs.field(default=Suits.VANILLA, converter=Suits)
    """With `progressive`, each suit halves damage, and only Varia stops heat."""

    @accuracy.validator
    def _check_accuracy(self, _: object, value: Fraction) -> None:
        if not 0 < value <= 1:
            raise GameRulesError(f"accuracy must be above 0 and at most 1, not {float(value):g}")


DEFAULT_SETTINGS = Settings()

"""What Samus brings to a fight, what she has left, and how the player is modelled."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import attrs

from boss_scenarios.limits import MAX_AMMO, MAX_LENIENCY, MAX_TANKS
from boss_scenarios.model.fields import name_set
from boss_scenarios.model.resources import Ammo, Resources
from gamerules import GameRulesError
from gamerules.plumbing.documents import as_bool, as_fraction
from gamerules.plumbing.names import Choice
from gamerules.plumbing.text import printable, show
from gamerules.plumbing.validators import Bounded

BASE_ENERGY = 99
TANK_ENERGY = 100

EXPANSIONS = {
    "Missile": "missiles",
    "Super": "supers",
    "PowerBomb": "power_bombs",
    "ETank": "energy_tanks",
    "ReserveTank": "reserve_tanks",
}
"""The items that are held when a capacity is above 0, each with that capacity's field."""

_AMMO = Bounded(0, limit=MAX_AMMO)
_TANKS = Bounded(0, limit=MAX_TANKS)
_EXPANSIONS_HELD = tuple(
    frozenset(item for bit, item in enumerate(EXPANSIONS) if mask >> bit & 1) for mask in range(32)
)


class HitRounding(Choice):
    """What is done with a fractional number of hits on Samus."""

    EXACT = "exact"
    DOWN = "down"
    UP = "up"


@attrs.frozen(kw_only=True)
class State:
    """What Samus has now. `energy` is her regular energy. `Loadout.state` builds one."""

    energy: int = attrs.field(validator=Bounded(1))
    reserve_energy: int = attrs.field(default=0, validator=Bounded(0))
    missiles: int = attrs.field(default=0, validator=Bounded(0))
    supers: int = attrs.field(default=0, validator=Bounded(0))
    power_bombs: int = attrs.field(default=0, validator=Bounded(0))

    @classmethod
    def of(cls, resources: Resources) -> "State":
        """Return the state in which Samus has these resources."""
        return cls(**resources._asdict())

    @property
    def resources(self) -> Resources:
        """The same five amounts, in the form that can be added, compared and spent."""
        return Resources(**attrs.asdict(self))

    def to_json(self) -> dict[str, Any]:
        """Return the state as plain JSON data."""
        return attrs.asdict(self)

    def __str__(self) -> str:
        reserve = f" + {self.reserve_energy} reserve" if self.reserve_energy else ""
        ammo = zip(Ammo, (self.missiles, self.supers, self.power_bombs), strict=True)
        return ", ".join(
            [f"{self.energy} energy{reserve}", *(f"{n} {kind}" for kind, n in ammo if n)]
        )


@attrs.frozen(init=False, repr=False)
class Loadout:
    """The items held, techs enabled, game flags set, and capacities. Ammo is in units, not packs.

    >>> Loadout(["Varia", "Morph"], supers=30, energy_tanks=4).state().energy
    499
    """

    items: frozenset[str] = frozenset()
    techs: frozenset[str] = frozenset()
    flags: frozenset[str] = frozenset()
    missiles: int = attrs.field(default=0, validator=_AMMO)
    supers: int = attrs.field(default=0, validator=_AMMO)
    power_bombs: int = attrs.field(default=0, validator=_AMMO)
    energy_tanks: int = attrs.field(default=0, validator=_TANKS)
    reserve_tanks: int = attrs.field(default=0, validator=_TANKS)
    held: frozenset[str] = attrs.field(init=False, eq=False)
    """Every name that the loadout meets: its items, expansions included, techs and flags."""

    # Written out, since randomizers build these by the million and validators treble the cost.
    def __init__(
        self,
        items: Iterable[str] = (),
        *,
        techs: Iterable[str] = (),
        flags: Iterable[str] = (),
        missiles: int = 0,
        supers: int = 0,
        power_bombs: int = 0,
        energy_tanks: int = 0,
        reserve_tanks: int = 0,
    ) -> None:
        put = object.__setattr__.__get__(self)
        put("items", items := name_set(items))
        put("techs", techs := name_set(techs))
        put("flags", flags := name_set(flags))
        put("missiles", missiles)
        put("supers", supers)
        put("power_bombs", power_bombs)
        put("energy_tanks", energy_tanks)
        put("reserve_tanks", reserve_tanks)
        if not (
            type(missiles) is type(supers) is type(power_bombs) is int
            and type(energy_tanks) is type(reserve_tanks) is int
            and 0 <= missiles | supers | power_bombs <= MAX_AMMO
            and 0 <= energy_tanks | reserve_tanks <= MAX_TANKS
        ):
            attrs.validate(self)
        ammo = (missiles > 0) + 2 * (supers > 0) + 4 * (power_bombs > 0)
        expansions = _EXPANSIONS_HELD[ammo + 8 * (energy_tanks > 0) + 16 * (reserve_tanks > 0)]
        put("held", items.union(techs, flags, expansions))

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
        """Return the full state, or with `energy=150, supers=2` one that is part spent."""
        full = dict(zip(attrs.fields_dict(State), self.capacity, strict=True))
        state = State(**(full | spent))
        self.check(state)
        return state

    def check(self, state: State) -> None:
        """Raise if the state has more of anything than this loadout can hold."""
        for field, most in zip(attrs.fields(State), self.capacity, strict=True):
            if (count := getattr(state, field.name)) > most:
                raise GameRulesError(
                    f"the state's {field.name} is {show(count)}, but the loadout holds only {most}"
                )

    def to_json(self) -> dict[str, Any]:
        """Return the loadout as plain JSON data, which `parse_loadout` reads back."""
        names = {key: sorted(getattr(self, key), key=str) for key in ("items", "techs", "flags")}
        return names | {key: getattr(self, key) for key in EXPANSIONS.values()}

    def __repr__(self) -> str:
        given = (f"{key}={value!r}" for key, value in self.to_json().items() if value)
        return f"Loadout({', '.join(given)})"

    def __str__(self) -> str:
        names = [*sorted(self.items), *sorted(self.techs), *sorted(self.flags)]
        counts = [f"{n} {item}" for item, key in EXPANSIONS.items() if (n := getattr(self, key))]
        return printable(", ".join(names + counts)) or "nothing"


def _as_rounding(name: str) -> HitRounding:
    return HitRounding(name)


@attrs.frozen(kw_only=True, cache_hash=True)
class Settings:
    """How the player is modelled. A float is read by its digits, so 0.8 is exactly 4/5.

    `accuracy` is the share of shots that are well aimed. `ammo_drops` counts expected drops
    against the ammo fired. `leniency` multiplies the frame counts of hazards.
    """

    accuracy: Fraction = attrs.field(default=Fraction(1), converter=as_fraction)
    hit_rounding: HitRounding = attrs.field(default=HitRounding.EXACT, converter=_as_rounding)
    ammo_drops: bool = attrs.field(default=False, converter=as_bool)
    leniency: Fraction = attrs.field(
        default=Fraction(1),
        converter=as_fraction,
        validator=Bounded(0, limit=MAX_LENIENCY, whole=False),
    )

    @accuracy.validator
    def _check_accuracy(self, _: object, value: Fraction) -> None:
        if not 0 < value <= 1:
            raise GameRulesError(f"accuracy must be above 0 and at most 1, not {float(value):g}")

    def to_json(self) -> dict[str, Any]:
        """Return the settings as plain JSON data."""
        return {
            "accuracy": str(self.accuracy),
            "hit_rounding": self.hit_rounding.value,
            "ammo_drops": self.ammo_drops,
            "leniency": str(self.leniency),
        }


DEFAULT_SETTINGS = Settings()

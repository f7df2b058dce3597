"""The options that several commands share, and how they print a result."""

from pathlib import Path
from typing import Annotated, Any, NamedTuple, Protocol, TypedDict

import attrs
from cyclopts import Group, Parameter

from boss_scenarios.builtin import builtin_data
from boss_scenarios.files.folder import load_data
from boss_scenarios.files.loadouts import load_loadout, read_settings, read_state
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.fields import name_set
from boss_scenarios.model.loadout import EXPANSIONS, Loadout, Settings, State
from gamerules import GameRulesError
from gamerules.plumbing.commands import print_json
from gamerules.plumbing.options import WholeOrNone
from gamerules.plumbing.text import show

JsonFlag = Annotated[bool, Parameter(name="--json", help="Print the result as JSON.")]
DataFolder = Annotated[
    Path | None,
    Parameter(name="--data", help="An sm-json-data folder, in place of the built-in data."),
]


@Parameter(name="*", group=Group("Loadout", sort_key=1))
@attrs.frozen(kw_only=True)
class LoadoutOptions:
    """What Samus holds.

    Parameters
    ----------
    file
        A loadout in a JSON file. The other options add to its names and replace its counts.
    items
        Upgrades, with commas between them, or "all".
    techs
        Techs that are enabled, with commas between them, or "all".
    flags
        Game flags that are set, with commas between them, or "all".
    missiles
        Missile capacity, in units.
    supers
        Super Missile capacity, in units.
    power_bombs
        Power Bomb capacity, in units.
    energy_tanks
        Energy tanks.
    reserve_tanks
        Reserve tanks.
    """

    file: Annotated[Path | None, Parameter(name="--loadout")] = None
    items: list[str] | None = None
    techs: list[str] | None = None
    flags: list[str] | None = None
    missiles: WholeOrNone = None
    supers: WholeOrNone = None
    power_bombs: WholeOrNone = None
    energy_tanks: WholeOrNone = None
    reserve_tanks: WholeOrNone = None

    def build(self, data: Dataset) -> Loadout:
        """Return the loadout that the options describe."""
        base = load_loadout(self.file) if self.file else Loadout()
        counts = {key: n for key in EXPANSIONS.values() if (n := getattr(self, key)) is not None}
        return attrs.evolve(
            base,
            items=base.items | _names(self.items, data.items),
            techs=base.techs | _names(self.techs, tuple(tech.name for tech in data.techs)),
            flags=base.flags | _names(self.flags, data.flags),
            **counts,
        )


@Parameter(name="*", group=Group("Settings", sort_key=2))
@attrs.frozen(kw_only=True)
class SettingsOptions:
    """How the player is modelled.

    Parameters
    ----------
    accuracy
        The share of shots that are well aimed: above 0 and at most 1.
    hit_rounding
        What to do with a fraction of a hit on Samus: exact, down or up.
    ammo_drops
        Count expected ammo drops against the ammo fired.
    leniency
        A factor on the frame counts of heat and other hazards.
    """

    accuracy: str = "1"
    hit_rounding: str = "exact"
    ammo_drops: bool = False
    leniency: str = "1"

    def build(self) -> Settings:
        """Return the settings that the options describe."""
        return read_settings(attrs.asdict(self))


StateText = Annotated[
    str | None,
    Parameter(
        name="--state",
        help="What is not full at the start, such as energy=150,supers=2. "
        "Also reserve_energy, missiles and power_bombs.",
    ),
]


class Keywords(TypedDict):
    """The keyword arguments that every question of the Python API takes."""

    settings: Settings
    data: Dataset


class Given(NamedTuple):
    """What the shared options describe."""

    loadout: Loadout
    keywords: Keywords

    def state(self, text: str | None) -> State | None:
        """Return the state that `--state` describes."""
        if text is None:
            return None
        pairs = [pair.split("=") for pair in text.split(",") if pair.strip()]
        if any(len(pair) != 2 for pair in pairs) or len({pair[0] for pair in pairs}) < len(pairs):
            raise GameRulesError(
                f"--state takes pairs such as energy=150,supers=2, not {show(text)}"
            )
        return read_state(dict(pairs), self.loadout)


@Parameter(name="*")
@attrs.frozen(kw_only=True)
class Options:
    """The options of every command that asks about a loadout."""

    loadout: LoadoutOptions = LoadoutOptions()
    settings: SettingsOptions = SettingsOptions()
    data: DataFolder = None

    def build(self) -> Given:
        """Read the files that the options name, and return what they describe."""
        data = open_data(self.data)
        return Given(self.loadout.build(data), Keywords(settings=self.settings.build(), data=data))


NO_OPTIONS = Options()


class _Result(Protocol):
    def to_json(self) -> Any: ...


def open_data(folder: Path | None) -> Dataset:
    """Return the data in the folder, or the built-in data."""
    return builtin_data() if folder is None else load_data(folder)


def print_result(result: _Result, as_json: bool) -> None:
    """Print a result for people, or as JSON."""
    if as_json:
        print_json(result.to_json())
    else:
        print(result)


def _names(given: list[str] | None, every: tuple[str, ...]) -> frozenset[str]:
    names = name_set(",".join(given or ()))
    alls = {name for name in names if name.lower() == "all"}
    return (names - alls).union(every) if alls else names

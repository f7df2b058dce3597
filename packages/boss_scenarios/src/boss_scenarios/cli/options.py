"""The options that several commands share."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

import attrs
from cyclopts import Group, Parameter

from boss_scenarios.builtin import builtin_data
from boss_scenarios.builtin.skills import builtin_skill
from boss_scenarios.fights.start import Keywords
from boss_scenarios.files.folder import folder_files, load_data
from boss_scenarios.files.loadouts import load_loadout, read_settings, read_state
from boss_scenarios.files.overrides import load_overrides
from boss_scenarios.files.skills import load_skill
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.fields import name_set
from boss_scenarios.model.loadout import EXPANSIONS, Loadout, Settings, State
from boss_scenarios.model.skill import Skill
from boss_scenarios.requirements.skills import match_skill, with_notables
from gamerules import GameRulesError
from gamerules.plumbing.commands import warn
from gamerules.plumbing.names import fold
from gamerules.plumbing.options import WholeOrNone
from gamerules.plumbing.text import show

_MOST_PARTS = 8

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

    def build(self) -> Loadout:
        """Return the loadout that the options describe."""
        base = load_loadout(self.file) if self.file else Loadout()
        counts = {key: n for key in EXPANSIONS.values() if (n := getattr(self, key)) is not None}
        return attrs.evolve(
            base,
            items=base.items | name_set(",".join(self.items or ())),
            techs=base.techs | name_set(",".join(self.techs or ())),
            flags=base.flags | name_set(",".join(self.flags or ())),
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


@Parameter(name="*", group=Group("Player and game", sort_key=3))
@attrs.frozen(kw_only=True)
class GameOptions:
    """Who plays, and by which rules.

    Parameters
    ----------
    skill
        A Map Randomizer preset file, or one of casual, regular, veteran and expert.
    notables
        Notable strats that the player can do, with commas between them, or "all".
    suits
        vanilla, or progressive, in which each suit halves damage.
    overrides
        A JSON file of helpers and numerics that replace the data's own.
    """

    skill: str | None = None
    notables: list[str] | None = None
    suits: str = "vanilla"
    overrides: Path | None = None
    data: DataFolder = None

    def build(self, settings: Settings) -> Keywords:
        """Read the files that the options name, and warn of what the data lacks of the skill."""
        data = open_data(self.data)
        if self.overrides:
            data = load_overrides(self.overrides).apply(data)
        skill = with_notables(self._skill(), _notable_names(self.notables or [], data))
        for warning in match_skill(skill, data).warnings if skill else ():
            warn(warning)
        return Keywords(settings=attrs.evolve(settings, suits=self.suits), skill=skill, data=data)

    def _skill(self) -> Skill | None:
        if self.skill is None:
            return None
        is_a_word = self.skill.isalpha() and not Path(self.skill).is_file()
        return builtin_skill(self.skill) if is_a_word else load_skill(self.skill)


NO_GAME_OPTIONS = GameOptions()


@Parameter(name="*")
@attrs.frozen(kw_only=True)
class Options:
    """The options of every command that asks about a loadout."""

    loadout: LoadoutOptions = LoadoutOptions()
    settings: SettingsOptions = SettingsOptions()
    game: GameOptions = NO_GAME_OPTIONS

    @property
    def data(self) -> Path | None:
        """The data folder, if one is given."""
        return self.game.data

    @property
    def files(self) -> tuple[Path | None, ...]:
        """The files that are read, which no output may replace."""
        skill = Path(self.game.skill) if self.game.skill else None
        data = folder_files(self.data) if self.data else ()
        return self.loadout.file, self.game.overrides, skill, *data

    def build(self) -> Given:
        """Read the files that the options name, and return what they describe."""
        return Given(self.loadout.build(), self.game.build(self.settings.build()))


NO_OPTIONS = Options()


def open_data(folder: Path | None) -> Dataset:
    """Return the data in the folder, or the built-in data."""
    return builtin_data() if folder is None else load_data(folder)


def _notable_names(given: list[str], data: Dataset) -> Iterator[str]:
    """Split at commas, but for those inside the name of one of the data's notables."""
    for text in given:
        parts = [part.strip() for part in text.split(",") if part.strip()]
        known = {fold(name) for *_, name in data.notables} if len(parts) > 1 else set()
        while parts:
            names = (", ".join(parts[:n]) for n in range(min(len(parts), _MOST_PARTS), 1, -1))
            yield (name := next((name for name in names if fold(name) in known), parts[0]))
            del parts[: name.count(",") + 1]

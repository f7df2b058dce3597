"""The answer to a fight, and to several in order."""

from typing import Any

import attrs

from boss_scenarios.model.loadout import State
from boss_scenarios.model.plan import Plan
from boss_scenarios.model.words import counted, seconds
from gamerules.plumbing.names import Choice
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.tables import text_table
from gamerules.plumbing.text import printable
from gamerules.requirements import Counts

DIES_BY_STRAT = "unmodelled, since damage cannot kill it: it dies by a strat of its room"


class FightVerdict(Choice):
    """How a fight ends. It is `unmodelled` when no scenario applies: its energy is unknown."""

    WIN = "win"
    LOSE = "lose"
    UNMODELLED = "unmodelled"


@attrs.frozen
class Lack(Plain):
    """What keeps Samus out of a scenario, in words."""

    scenario: str
    """The scenario's name."""
    lacking: tuple[str, ...]
    """Each thing that its `requires` lacks."""

    def __str__(self) -> str:
        several = len(self.lacking) > 1
        parts = (f"({part})" if several and " or " in part else part for part in self.lacking)
        return printable(f"{self.scenario} needs {' and '.join(parts)}.")


@attrs.frozen(kw_only=True)
class Fight(Plain):
    """What one boss costs."""

    boss: str
    """The boss's name, as the data spells it."""
    verdict: FightVerdict
    """`win` if a plan is affordable, `lose` if a scenario applies and none is."""
    best: Plan | None
    """The best affordable plan, mixed or not. None unless the verdict is `win`."""
    options: tuple[Plan, ...] = attrs.field(repr=False)
    """Each scenario and single weapon, affordable or not, best first."""
    lacking: tuple[Lack, ...]
    """What is lacking for each scenario that does not apply."""
    ammo_only: Counts | None
    """If the verdict is `unmodelled`: the ammo that kills it, or None if nothing held does."""
    left: State | None
    """What Samus has afterwards, or None if the boss lives. If `unmodelled`, less ammo alone."""
    dies_by_strat: bool = attrs.field(default=False, repr=False)
    """Whether damage cannot kill this boss at all, so that only a strat of its room does."""
    notes: tuple[str, ...] = attrs.field(default=(), repr=False)
    """What else to know, such as that `defeat` prices this boss or that reserves are capped."""
    warnings: tuple[str, ...] = attrs.field(default=(), repr=False)
    """What the skill names and the data lacks."""

    def to_json(self) -> dict[str, Any]:
        """Return the fight as plain JSON data."""
        return super().to_json() | {
            "options": [each.to_json(working=False) for each in self.options]
        }

    @property
    def headline(self) -> str:
        """The verdict and its cost, in one line."""
        if self.best:
            cost = f"{self.best.energy} energy and {counted(self.best.ammo)}"
            words = f"win, for {cost}"
        elif self.verdict is FightVerdict.LOSE:
            reason = "no plan is affordable" if self.options else "she has no way to attack"
            words = f"lose, since {reason}"
        elif self.dies_by_strat:
            words = DIES_BY_STRAT
        else:
            reason = "no scenario applies" if self.lacking else "it has no scenario"
            ammo = (
                "No weapon and ammo held can kill it"
                if self.ammo_only is None
                else f"Killing it takes {counted(self.ammo_only)}"
            )
            words = f"unmodelled, since {reason}: the energy cost is unknown. {ammo}"
        return printable(f"{self.boss}: {words}.")

    def __str__(self) -> str:
        blocks = [self.headline]
        if self.best:
            blocks.append(self.best.explain())
        elif self.options:
            blocks.append(f"The option that costs least energy:\n{self.options[0].explain()}")
        if self.options:
            header = ("Option", "Scenario", ">Attacks", ">Time", ">Energy", "Ammo", "Affordable")
            blocks.append("\n".join(text_table(header, map(_option_row, self.options))))
        if self.lacking:
            blocks.append("\n".join(map(str, self.lacking)))
        if self.notes:
            blocks.append("\n".join(self.notes))
        return "\n\n".join(blocks)


def _option_row(option: Plan) -> tuple[object, ...]:
    ammo = counted(option.ammo, empty="none")
    if any(option.ammo[kind] != count for kind, count in option.fired.items()):
        ammo += f" ({sum(option.fired.values())} fired)"
    cost = (seconds(option.frames), option.energy, ammo, "yes" if option.affordable else "no")
    return (option.weapon, option.scenario, option.attacks, *cost)


@attrs.frozen(kw_only=True)
class FightSeries(Plain):
    """Several bosses in order, with the energy and ammo shared out among them."""

    verdict: FightVerdict
    """`lose` if they cannot all be killed; otherwise `unmodelled` if any fight is, or `win`."""
    fights: tuple[Fight, ...]
    """Each fight from the state that the last one left. A lost series ends where it is lost."""
    energy: int | None
    """The energy that they cost in all, or None if the series is lost."""
    ammo: Counts | None
    """The ammo that they cost in all, or None if the series is lost."""
    left: State | None
    """What Samus has at the end, or None if the series is lost."""
    proved_best: bool = True
    """False if there were too many plans to compare. These work, but others may cost less."""

    def __str__(self) -> str:
        if self.ammo is None:
            words = "lose, however the energy and ammo are shared out"
        elif self.verdict is FightVerdict.WIN:
            words = f"win, for {self.energy} energy and {counted(self.ammo)}"
        else:
            cost = f"at least {self.energy} energy and {counted(self.ammo)}"
            words = f"unmodelled, since a fight has no scenario that applies. They cost {cost}"
        if not self.proved_best:
            words += ". These plans work, but are not proved best: there were too many to compare"
        return "\n\n".join([f"All in order: {words}.", *map(str, self.fights)])

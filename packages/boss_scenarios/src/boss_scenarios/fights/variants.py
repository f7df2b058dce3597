"""The choices that Samus makes before a fight: which windows, avoidances and weapons to pay for."""

import itertools
import operator
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

import attrs

from boss_scenarios.fights.rates import Rates
from boss_scenarios.fights.shots import Shot
from boss_scenarios.limits import MAX_VARIANTS
from boss_scenarios.model.combatants import Drops, Enemy
from boss_scenarios.model.loadout import Settings
from boss_scenarios.model.resources import Resources
from boss_scenarios.model.skill import Handicap
from boss_scenarios.requirements.samus import LinkedScenario, Samus, Tree, dominates
from gamerules import LimitError
from gamerules.requirements import AllOf, outcomes, predicate


class Variant(NamedTuple):
    """One way to pay for, or decline, each of a scenario's windows and avoidances."""

    paid: Resources
    """What was spent up front."""
    windows: tuple[bool, ...]
    avoided: tuple[bool, ...]
    window_percent: Fraction
    """With 0, Samus can never attack."""
    rates: Rates

    def budget(self, has: Resources) -> Resources:
        """Return the most that the fight itself may cost, with all energy counted as regular."""
        energy, reserve_energy, missiles, supers, power_bombs = map(operator.sub, has, self.paid)
        return Resources(energy + reserve_energy - 1, 0, missiles, supers, power_bombs)


@attrs.frozen(eq=False)
class Encounter:
    """One scenario of a boss, for one player and choice of settings."""

    boss: Enemy
    linked: LinkedScenario
    settings: Settings
    handicap: Handicap
    hp: int
    """The damage to fire for a kill, on the scale of the shots."""
    shots: dict[Shot, Tree]
    """Each weapon that counts, the fastest killer first, with its `use_requires`."""

    def setups(self, samus: Samus) -> Iterator[tuple[list[Shot], list[Variant]]]:
        """Yield each set of weapons that Samus can bring, with the variants that can follow."""
        # Of the weapons of one ammo type whose use has a price, she buys one or none.
        for_sale: dict[int | None, list[Shot | None]] = {}
        for shot, tree in self.shots.items():
            if not tree.free:
                for_sale.setdefault(shot.ammo, [None]).append(shot)
        count = 0
        for met in outcomes(self.linked.requires, samus, dominates=dominates):
            free = self.free_shots(met)
            for choice in itertools.product(*for_sale.values()):
                bought = {shot.ammo: shot for shot in choice if shot}
                usable = {bought.get(shot.ammo, shot) for shot in (*free, *bought.values())}
                price = AllOf(self.shots[shot] for shot in bought.values())
                variants = self.variants(samus, outcomes(price, met, dominates=dominates))
                _check_count(count := count + max(1, len(variants)))
                if variants:
                    yield [shot for shot in self.shots if shot in usable], variants

    def free_shots(self, samus: Samus) -> list[Shot]:
        """Return the weapons that she can use without paying anything up front."""
        return [shot for shot, tree in self.shots.items() if tree.free and predicate(tree)(samus)]

    def variants(self, start: Samus, ready: Iterable[Samus]) -> list[Variant]:
        """Return every variant that can follow from the `ready` states, priced from `start`."""
        choices: list[tuple[Samus, tuple[bool, ...]]] = [(samus, ()) for samus in ready]
        for tree in (*self.linked.windows, *self.linked.avoidances):
            following = []
            for samus, met in choices:
                paid = outcomes(tree, samus, dominates=dominates)
                # What can be met for free always is.
                if not any(dominates(after, samus) for after in paid):
                    following.append((samus, (*met, False)))
                following += [(after, (*met, True)) for after in paid]
                _check_count(len(following))
            choices = list(dict.fromkeys(following))
        unpaid = {met: self._variant(start, met) for met in {met for _, met in choices}}
        return [
            unpaid[met]._replace(paid=start.resources.minus(samus.resources))
            for samus, met in choices
        ]

    def _variant(self, samus: Samus, met: tuple[bool, ...]) -> Variant:
        scenario, drops = self.linked.scenario, self.boss.farmable_drops
        windows, avoided = met[: len(self.linked.windows)], met[len(self.linked.windows) :]
        opened = itertools.compress(scenario.damage_windows, windows)
        percent = min(sum((window.window_percent for window in opened), Fraction(0)), Fraction(100))
        handicap, expert_stretch = self.handicap, 100 / percent if percent else percent
        stretch = expert_stretch / (handicap.aim * handicap.fire_rate)
        entries = zip(scenario.incoming_damage, self.linked.attacks, avoided, strict=True)
        damage = samus.context.hit_damage
        exposure = stretch * handicap.hit_rate
        hits = [
            (Fraction(0) if skip else exposure / entry.frequency_frames, damage(attack))
            for entry, attack, skip in entries
        ]
        every = scenario.particle_frequency_frames
        particles = expert_stretch / every if drops and every else Fraction(0)
        rates = Rates(stretch, hits, particles, drops or Drops(), self.settings, handicap.aim)
        return Variant(Resources(), windows, avoided, percent, rates)


def _check_count(variants: int) -> None:
    if variants > MAX_VARIANTS:
        raise LimitError(f"a scenario has more variants than the limit of {MAX_VARIANTS:,}")

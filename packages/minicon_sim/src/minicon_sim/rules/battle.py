"""The readable engine: a match, played a round at a time."""

import copy
import operator
from collections.abc import Iterator
from itertools import zip_longest

from gamerules import GameRulesError, LimitError
from minicon_sim.limits import MAX_BATTLE_STEPS
from minicon_sim.model.events import Action, Death, Group, Round
from minicon_sim.model.match import Match, Side
from minicon_sim.model.minicons import FRIENDLY, Effect, Minicon, Perk, Trigger
from minicon_sim.model.results import Figures, Result, Sides, ending_with
from minicon_sim.rules.fighters import EFFECTS, figures_of, strike_damage
from minicon_sim.rules.teams import Member, enlist

_alive = operator.attrgetter("health")


def play(match: Match) -> Result:
    """Play a match to its end. Nothing is random: a match always gives the same result."""
    return Battle(match).finish()


def steps_of(minicon: Minicon) -> int:
    """Return what a minicon counts, each round, towards the limit on a battle's work."""
    steps = 1
    for perk in minicon.perks:
        steps += len(perk.targets)
    return steps


def too_much_work() -> LimitError:
    """Return the error for a battle that has used up its steps."""
    return LimitError(
        f"the battle needs more work than the limit of {MAX_BATTLE_STEPS:,} steps;"
        " use a lower round limit, shorter lineups or fewer targets"
    )


class Battle:
    """A match in progress. Call `play_round`, or iterate to get each round that is left."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._attackers: list[Member] = []
        self._defenders: list[Member] = []
        self._slots = Sides(
            enlist(match.attacker.lineup, Side.ATTACKER, self._attackers, self._defenders),
            enlist(match.defender.lineup, Side.DEFENDER, self._defenders, self._attackers),
        )
        self._steps_a_round = sum(map(steps_of, match.attacker.lineup + match.defender.lineup))
        self._attacker_first = match.priority is Side.ATTACKER
        self._multiplier = match.settings.type_multiplier.as_integer_ratio()
        self._round_limit = match.settings.round_limit
        self._history: list[Round] = []
        self._hurt_queue: list[Member] = []
        self._pending_dead: list[Member] = []
        self._pending_killers: list[Member] = []

    @property
    def match(self) -> Match:
        """The match as it began."""
        return self._match

    @property
    def history(self) -> tuple[Round, ...]:
        """The rounds played so far."""
        return tuple(self._history)

    @property
    def priority(self) -> Side:
        """The side that goes first the next time that both could."""
        return Side.ATTACKER if self._attacker_first else Side.DEFENDER

    @property
    def figures(self) -> Sides[tuple[Figures, ...]]:
        """The health and attack in every slot now."""
        return Sides(figures_of(self._slots.attacker), figures_of(self._slots.defender))

    @property
    def over(self) -> bool:
        """Whether a side is wiped out or the round limit is reached."""
        return bool(self._history) and self._history[-1].ending is not None

    def play_round(self) -> Round:
        """Play the next round and return what happened in it."""
        if self.over:
            raise GameRulesError("the match is over")
        number = len(self._history) + 1
        if number * self._steps_a_round > MAX_BATTLE_STEPS:
            raise too_much_work()
        start, attack, hurt = self._start_stage(), self._attack_stage(), self._hurt_stage()
        ending = None
        if not (self._attackers and self._defenders) or number == self._round_limit:
            ending = ending_with(len(self._attackers), len(self._defenders))
        self._history.append(Round(number, start, attack, hurt, ending))
        return self._history[-1]

    def finish(self) -> Result:
        """Play any rounds that are left and return the result."""
        while not self.over:
            self.play_round()
        lineups = Sides(self._match.attacker.lineup, self._match.defender.lineup)
        return Result(len(self._history), self.figures, lineups, self.history)

    def __iter__(self) -> Iterator[Round]:
        while not self.over:
            yield self.play_round()

    def __copy__(self) -> "Battle":
        # Everything that changes is copied, and what is frozen is shared.
        frozen = self._match, *self._history
        return copy.deepcopy(self, {id(each): each for each in frozen})

    def __repr__(self) -> str:
        alive = f"{len(self._attackers)} against {len(self._defenders)}"
        return f"<Battle after round {len(self._history)}: {alive}>"

    def _start_stage(self) -> tuple[Group, ...]:
        # Two cursors. Each looks for the next minicon that is alive when it is asked.
        stage: list[Group] = []
        attackers, defenders = self._slots
        for left, right in zip_longest(filter(_alive, attackers), filter(_alive, defenders)):
            if left and left.on_start:
                if not (right and right.on_start):
                    group = self._cast(left, left.on_start)
                elif self._use_priority():
                    group = self._cast(left, left.on_start) + self._cast(right, right.on_start)
                else:
                    group = self._cast(right, right.on_start) + self._cast(left, left.on_start)
            elif right and right.on_start:
                group = self._cast(right, right.on_start)
            else:
                continue
            if group:
                stage.append(group)
                if self._pending_dead:
                    stage += self._chain()
        return tuple(stage)

    def _attack_stage(self) -> tuple[Group, ...]:
        if not (self._attackers and self._defenders):
            return ()
        first, second = self._attackers[0], self._defenders[0]
        if not self._use_priority():
            first, second = second, first
        group = self._strike(first, second) + self._strike(second, first)
        if self._pending_dead:
            return (group, *self._chain())
        return (group,) if group else ()

    def _hurt_stage(self) -> tuple[Group, ...]:
        stage: list[Group] = []
        # The queue may grow while it is walked.
        for member in self._hurt_queue:
            if member.on_hurt and member.health and (group := self._cast(member, member.on_hurt)):
                stage.append(group)
                if self._pending_dead:
                    stage += self._chain()
        self._hurt_queue.clear()
        return tuple(stage)

    def _use_priority(self) -> bool:
        """Say whether the attacker's stashed move goes first. Priority flips when it is used."""
        self._attacker_first = not self._attacker_first
        return not self._attacker_first

    def _chain(self) -> list[Group]:
        """Cast the dead and kill perks that are pending, a wave at a time."""
        groups = []
        while self._pending_dead:
            dead, killers = self._pending_dead, self._pending_killers
            self._pending_dead, self._pending_killers = [], []
            for member in dead:
                if member.on_dead and (group := self._cast(member, member.on_dead)):
                    groups.append(group)
            for member in killers:
                if member.on_kill and (group := self._cast(member, member.on_kill)):
                    groups.append(group)
        return groups

    def _strike(self, striker: Member, struck: Member) -> Group:
        damage = strike_damage(striker, struck, self._multiplier)
        return self._apply(Effect.DAMAGE, None, striker, struck, damage)

    def _cast(self, caster: Member, perk: Perk) -> Group:
        effect = perk.effect
        if effect not in FRIENDLY:
            # A copy, so that a death part of the way through shifts no other target.
            row, anchor = caster.foes.copy(), 0
        else:
            row = caster.allies if caster.health else caster.among_allies()
            anchor = row.index(caster)
        group: Group = ()
        for index in perk.targets:
            if 0 <= anchor + index < len(row):
                group += self._apply(effect, perk.trigger, caster, row[anchor + index], perk.value)
        return group

    def _apply(
        self, effect: Effect, trigger: Trigger | None, sender: Member, target: Member, value: int
    ) -> Group:
        """Change one target, and return the action and any death. The dead are untouched."""
        if not (health := target.health) or not (delta := EFFECTS[effect](target, value)):
            return ()
        action = Action(effect, trigger, sender.position, sender.type, target.position, delta)
        if target.health < health and target not in self._hurt_queue:
            self._hurt_queue.append(target)
        if target.health:
            return (action,)
        target.allies.remove(target)
        self._pending_dead.append(target)
        if sender not in self._pending_killers:
            self._pending_killers.append(sender)
        return action, Death(target.position, sender.position)

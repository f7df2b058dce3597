"""The readable engine: a match, played a round at a time."""

import copy
import operator
from collections.abc import Iterator

from gamerules import GameRulesError, LimitError
from minicon_sim.limits import MAX_BATTLE_STEPS
from minicon_sim.model.events import Action, Death, Group, Round
from minicon_sim.model.match import Match, Side
from minicon_sim.model.minicons import Effect, Minicon, Trigger
from minicon_sim.model.results import Figures, Result, Sides, ending_with
from minicon_sim.rules.fighters import EFFECTS, figures_of, strike_damage
from minicon_sim.rules.teams import Member, enlist

# Bound once, since looking a member up on its enum is slow.
_START, _HURT, _KILL, _DEAD = Trigger.START, Trigger.HURT, Trigger.KILL, Trigger.DEAD
_DAMAGE = Effect.DAMAGE
# Builds a named tuple in a third of the time that calling its class takes.
_new = tuple.__new__
_is_alive = operator.attrgetter("health")


def play(match: Match) -> Result:
    """Play a match to its end. Nothing is random: a match always gives the same result."""
    return Battle(match).finish()


def steps_of(minicon: Minicon) -> int:
    """Return what a minicon counts, each round, towards the limit on a battle's work."""
    return 1 + sum([len(perk.targets) for perk in minicon.perks])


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
        self._history: list[Round] = []
        self._hurt_queue: list[Member] = []
        self._pending_dead: list[Member] = []
        self._pending_killers: list[Member] = []
        self._events: list[Action | Death] = []
        self._groups: list[Group] = []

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
        return self._ends_after(len(self._history))

    def play_round(self) -> Round:
        """Play the next round and return what happened in it."""
        number = len(self._history) + 1
        if self._ends_after(number - 1):
            raise GameRulesError("the match is over")
        if number * self._steps_a_round > MAX_BATTLE_STEPS:
            raise too_much_work()
        start, attack, hurt = self._start_stage(), self._attack_stage(), self._hurt_stage()
        ending = None
        if self._ends_after(number):
            ending = ending_with(len(self._attackers), len(self._defenders))
        played = Round(number, start, attack, hurt, ending)
        self._history.append(played)
        return played

    def finish(self) -> Result:
        """Play any rounds that are left and return the result."""
        ended = self.over
        while not ended:
            ended = self.play_round().ending is not None
        lineups = Sides(self._match.attacker.lineup, self._match.defender.lineup)
        return Result(len(self._history), self.figures, lineups, self.history)

    def __iter__(self) -> Iterator[Round]:
        while not self.over:
            yield self.play_round()

    def __copy__(self) -> "Battle":
        # Everything that changes is copied, and what is frozen is shared.
        return copy.deepcopy(self, {id(each): each for each in (self._match, *self._history)})

    def __repr__(self) -> str:
        alive = f"{len(self._attackers)} against {len(self._defenders)}"
        return f"<Battle after round {len(self._history)}: {alive}>"

    def _ends_after(self, rounds: int) -> bool:
        return not (
            self._attackers and self._defenders and rounds < self._match.settings.round_limit
        )

    def _start_stage(self) -> tuple[Group, ...]:
        # Two cursors. Each looks for the next minicon that is alive when it is asked.
        attackers = filter(_is_alive, self._slots.attacker)
        defenders = filter(_is_alive, self._slots.defender)
        while True:
            attacker, defender = next(attackers, None), next(defenders, None)
            if attacker is None and defender is None:
                return self._end_stage()
            if attacker is not None and _START in attacker.perks:
                if defender is not None and _START in defender.perks:
                    for caster in self._use_priority(attacker, defender):
                        self._cast(caster, _START)
                else:
                    self._cast(attacker, _START)
            elif defender is not None and _START in defender.perks:
                self._cast(defender, _START)
            else:
                continue
            self._settle()

    def _attack_stage(self) -> tuple[Group, ...]:
        if self._attackers and self._defenders:
            first, second = self._use_priority(self._attackers[0], self._defenders[0])
            multiplier = self._match.settings.type_multiplier
            self._apply(_DAMAGE, None, first, [second], strike_damage(first, second, multiplier))
            self._apply(_DAMAGE, None, second, [first], strike_damage(second, first, multiplier))
            self._settle()
        return self._end_stage()

    def _hurt_stage(self) -> tuple[Group, ...]:
        # The queue may grow while it is walked.
        for member in self._hurt_queue:
            if member.health and _HURT in member.perks:
                self._cast(member, _HURT)
                self._settle()
        self._hurt_queue.clear()
        return self._end_stage()

    def _use_priority(self, attacker: Member, defender: Member) -> tuple[Member, Member]:
        """Put two stashed moves in order. Priority flips each time that it is used."""
        order = (attacker, defender) if self._attacker_first else (defender, attacker)
        self._attacker_first = not self._attacker_first
        return order

    def _settle(self) -> None:
        """End the group, then run the chain of dead and kill perks, a wave at a time."""
        self._end_group()
        while self._pending_dead:
            wave = ((_DEAD, self._pending_dead), (_KILL, self._pending_killers))
            self._pending_dead, self._pending_killers = [], []
            for trigger, casters in wave:
                for caster in casters:
                    if trigger in caster.perks:
                        self._cast(caster, trigger)
                        self._end_group()

    def _cast(self, caster: Member, trigger: Trigger) -> None:
        perk = caster.perks[trigger]
        self._apply(perk.effect, trigger, caster, caster.targets(perk), perk.value)

    def _apply(
        self,
        effect: Effect,
        trigger: Trigger | None,
        sender: Member,
        targets: list[Member],
        value: int,
    ) -> None:
        change = EFFECTS[effect]
        for target in targets:
            health = target.health
            if health and (delta := change(target, value)):
                action = effect, trigger, sender.position, sender.type, target.position, delta
                self._events.append(_new(Action, action))
                if target.health < health:
                    if target not in self._hurt_queue:
                        self._hurt_queue.append(target)
                    if not target.health:
                        self._note_death(target, sender)

    def _note_death(self, victim: Member, killer: Member) -> None:
        self._events.append(Death(victim.position, killer.position))
        victim.allies.remove(victim)
        self._pending_dead.append(victim)
        if killer not in self._pending_killers:
            self._pending_killers.append(killer)

    def _end_group(self) -> None:
        if self._events:
            self._groups.append(tuple(self._events))
            self._events = []

    def _end_stage(self) -> tuple[Group, ...]:
        groups, self._groups = self._groups, []
        return tuple(groups)

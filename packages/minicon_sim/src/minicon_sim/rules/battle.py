"""The readable engine: a match, played a round at a time."""

import copy
from collections.abc import Iterator

from gamerules import GameRulesError
from gamerules.plumbing.budget import Budget
from minicon_sim.limits import MAX_BATTLE_STEPS
from minicon_sim.model.events import Action, Death, Group, Round
from minicon_sim.model.match import Match, Side
from minicon_sim.model.minicons import Effect, Trigger
from minicon_sim.model.results import Figures, Result, Sides, ending_with
from minicon_sim.rules.fighters import EFFECTS, figures_of
from minicon_sim.rules.targets import aim
from minicon_sim.rules.teams import Member, Team

START, HURT, KILL, DEAD = Trigger
DAMAGE = Effect.DAMAGE


def play(match: Match) -> Result:
    """Play a match to its end. Nothing is random: a match always gives the same result."""
    return Battle(match).finish()


def battle_budget() -> Budget:
    """Return the work that one battle may take."""
    return Budget(MAX_BATTLE_STEPS, "the battle")


class Battle:
    """A match in progress. Call `play_round`, or iterate to get each round that is left."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._attackers = Team(Side.ATTACKER, match.attacker.lineup)
        self._defenders = Team(Side.DEFENDER, match.defender.lineup)
        self._attackers.foes, self._defenders.foes = self._defenders, self._attackers
        self._budget = battle_budget()
        self._attacker_first = match.priority is Side.ATTACKER
        self._chart = match.settings.chart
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
        return Sides(figures_of(self._attackers.slots), figures_of(self._defenders.slots))

    @property
    def shields(self) -> Sides[tuple[int, ...]]:
        """The shield in every slot now."""
        teams = self._attackers, self._defenders
        return Sides(*(tuple(member.shield for member in team.slots) for team in teams))

    @property
    def over(self) -> bool:
        """Whether a side is wiped out or the round limit is reached."""
        return bool(self._history) and self._history[-1].ending is not None

    def play_round(self) -> Round:
        """Play the next round and return what happened in it."""
        if self.over:
            raise GameRulesError("the match is over")
        number = len(self._history) + 1
        self._budget.spend(self._attackers.steps + self._defenders.steps)
        start, attack, hurt = self._start_stage(), self._attack_stage(), self._hurt_stage()
        survivors = len(self._attackers.living), len(self._defenders.living)
        over = 0 in survivors or number == self._match.settings.round_limit
        ending = ending_with(*survivors) if over else None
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
        frozen = self._match, self._chart, *self._history
        return copy.deepcopy(self, {id(each): each for each in frozen})

    def __repr__(self) -> str:
        alive = f"{len(self._attackers.living)} against {len(self._defenders.living)}"
        return f"<Battle after round {len(self._history)}: {alive}>"

    def _start_stage(self) -> tuple[Group, ...]:
        stage: list[Group] = []
        # The two cursors, and whom each side offers. A side that has run out may offer again, once
        # a summon stands behind its cursor.
        left, right = self._attackers.living[0], self._defenders.living[0]
        attacker: Member | None = left
        defender: Member | None = right
        while attacker or defender:
            first = attacker if attacker and START in attacker.ready else None
            second = defender if defender and START in defender.ready else None
            if first and second:
                if not self._use_priority():
                    first, second = second, first
                self._settle(stage, self._cast(first, START) + self._cast(second, START))
            elif alone := first or second:
                self._settle(stage, self._cast(alone, START))
            left, right = attacker or left, defender or right
            attacker, defender = left.next_living, right.next_living
        return tuple(stage)

    def _attack_stage(self) -> tuple[Group, ...]:
        stage: list[Group] = []
        if self._attackers.living and self._defenders.living:
            first, second = self._attackers.living[0], self._defenders.living[0]
            if not self._use_priority():
                first, second = second, first
            self._settle(stage, self._strike(first, second) + self._strike(second, first))
        return tuple(stage)

    def _hurt_stage(self) -> tuple[Group, ...]:
        stage: list[Group] = []
        # The queue may grow while it is walked.
        for member in self._hurt_queue:
            if member.health and HURT in member.ready:
                self._settle(stage, self._cast(member, HURT))
        self._hurt_queue.clear()
        return tuple(stage)

    def _use_priority(self) -> bool:
        """Say whether the attacker's stashed move goes first. Priority flips when it is used."""
        self._attacker_first = not self._attacker_first
        return not self._attacker_first

    def _settle(self, stage: list[Group], group: Group) -> None:
        """Add a group to its stage, then the chain of dead and kill casts, a wave at a time."""
        if group:
            stage.append(group)
        while self._pending_dead:
            wave = (DEAD, self._pending_dead), (KILL, self._pending_killers)
            self._pending_dead, self._pending_killers = [], []
            for trigger, members in wave:
                for member in members:
                    if trigger in member.ready and (cast := self._cast(member, trigger)):
                        stage.append(cast)

    def _strike(self, striker: Member, struck: Member) -> Group:
        damage = self._chart.damage(striker.type, struck.type, striker.attack)
        return self._apply(DAMAGE, None, striker, struck, damage)

    def _cast(self, caster: Member, trigger: Trigger) -> Group:
        """Cast each of the trigger's perks, in the order written."""
        group: Group = ()
        for place, perk in caster.ready[trigger]:
            if perk.times:
                caster.count_cast(place, perk)
            if not perk.minicon:
                for target in aim(perk, caster):
                    group += self._apply(perk.effect, trigger, caster, target, perk.value)
            elif newcomer := caster.team.summon(perk.minicon, caster):
                who = caster.position, caster.type, newcomer.position
                group += (Action(Effect.SUMMON, trigger, *who, place),)
        return group

    def _apply(
        self, effect: Effect, trigger: Trigger | None, sender: Member, target: Member, value: int
    ) -> Group:
        """Change one target, and return the actions and any death. The dead are untouched."""
        if not (health := target.health) or not value:
            return ()
        if target.shield and effect is DAMAGE:
            absorbed = min(value, target.shield)
            taken = self._apply(Effect.SHIELD, trigger, sender, target, -absorbed)
            return taken + self._apply(DAMAGE, trigger, sender, target, value - absorbed)
        if not (delta := EFFECTS[effect](target, value)):
            return ()
        # Half the cost of `Action(...)`, for what a battle makes most of.
        fields = effect, trigger, sender.position, sender.type, target.position, delta
        action = tuple.__new__(Action, fields)
        if target.health < health and target not in self._hurt_queue:
            self._hurt_queue.append(target)
        if target.health:
            return (action,)
        target.team.close_ranks()
        self._pending_dead.append(target)
        if sender not in self._pending_killers:
            self._pending_killers.append(sender)
        return action, Death(target.position, sender.position)

"""Following a log without the perks that made it."""

from collections.abc import Iterable

import attrs

from gamerules import GameRulesError
from gamerules.plumbing.text import printable, show
from minicon_sim.model.events import (
    POSITIONS,
    Action,
    Death,
    Ending,
    Group,
    Position,
    Reason,
    Round,
)
from minicon_sim.model.fields import tuple_of
from minicon_sim.model.match import LINEUP_LENGTH, Settings, Side
from minicon_sim.model.minicons import Effect, Minicon, Profile
from minicon_sim.model.results import Figures, Result, Sides, Unfinished
from minicon_sim.rules.fighters import EFFECTS, Fighter, figures_of


class Board:
    """Both sides' stats, kept by adding up actions. `row` is everyone, in order of standing."""

    def __init__(self, lineups: Sides[tuple[Profile, ...]]) -> None:
        self._slots = {side: list(map(Fighter, lineups.of(side), POSITIONS[side])) for side in Side}
        self.row = [fighter for side in Side for fighter in self._slots[side]]

    def __getitem__(self, position: Position) -> Fighter:
        slots = self._slots[position.side]
        if not 1 <= position.slot <= len(slots):
            raise GameRulesError(f"the {position.side} has no slot {position.slot}")
        return slots[position.slot - 1]

    @property
    def figures(self) -> Sides[tuple[Figures, ...]]:
        """The health and attack in every slot now."""
        return Sides(*map(figures_of, self._slots.values()))

    def apply(self, action: Action) -> Fighter:
        """Make the action's change and return its receiver."""
        sender = self[action.sender]
        if sender.type.upper() != action.sender_type.upper():
            raise _misfit(sender, printable(f"is {sender.type}, not {action.sender_type}"))
        if action.effect is Effect.SUMMON:
            return self._summon(sender, action)
        receiver, value = self[action.receiver], abs(action.delta)
        if not receiver.health:
            raise _misfit(receiver, "is already dead")
        if action.effect is Effect.SHIELD:
            if receiver.shield + (value := action.delta) < 0:
                raise _misfit(receiver, f"has a shield of only {receiver.shield}")
        elif action.effect is Effect.ATTACK_DEBUFF and action.delta > 0:
            # The game server logs a positive delta for a debuff that is stopped at attack 1.
            value = receiver.attack
        EFFECTS[action.effect](receiver, value)
        return receiver

    def _summon(self, summoner: Fighter, action: Action) -> Fighter:
        if not isinstance(summoner.profile, Minicon):
            raise _misfit(summoner, "summons, so its perks must be given")
        perk = dict(enumerate(summoner.profile.perks, start=1)).get(action.delta)
        if not (perk and perk.minicon and perk.trigger is action.trigger):
            raise _misfit(summoner, f"has no {action.trigger} summon as its perk {action.delta}")
        slots = self._slots[action.sender.side]
        if action.receiver != (action.sender.side, len(slots) + 1):
            raise _misfit(summoner, f"can summon only to its side's slot {len(slots) + 1}")
        slots.append(Fighter(perk.minicon, action.receiver))
        self.row.insert(self.row.index(summoner) + 1, slots[-1])
        return slots[-1]


def _misfit(fighter: Fighter, what: str) -> GameRulesError:
    return GameRulesError(f"{show(fighter.profile.name)} {what}")


def everyone_in(result: Result) -> dict[Position, Profile]:
    """Return all who took part in a match, the summoned included, in order of standing."""
    board = Board(result.lineups)
    for event in result.events:
        if isinstance(event, Action) and event.effect is Effect.SUMMON:
            board.apply(event)
    return {fighter.position: fighter.profile for fighter in board.row}


def rebuild(
    rounds: Iterable[Round],
    attacker: Iterable[Profile],
    defender: Iterable[Profile],
    *,
    round_limit: int | None = None,
) -> Result:
    """Return a logged match's result, deaths and ending included, from its starting lineups.

    Give the match's `round_limit` to notice a log that was cut short. If both sides still stand
    and the last round is not that one, the winner is "undecided" and the reason "log_ends_early".
    """
    limit = None if round_limit is None else Settings(round_limit=round_limit).round_limit
    lineups = Sides(_lineup(attacker), _lineup(defender))
    board = Board(lineups)
    history: list[Round] = []
    for each in tuple_of(Round, rounds, "rounds"):
        try:
            start, attack, hurt = (
                tuple([_with_deaths(group, board) for group in groups])
                for groups in each.stages.values()
            )
        except GameRulesError as error:
            raise GameRulesError(
                f"the log does not fit the lineups: in round {each.number}, {error}"
            ) from error
        history.append(Round(len(history) + 1, start, attack, hurt))
    if not history:
        raise GameRulesError("the log has no rounds")
    result = Result(len(history), board.figures, lineups, ())
    if result.reason is Reason.ROUND_LIMIT and limit not in (None, result.rounds):
        result = Unfinished(result.rounds, result.final, lineups, ())
    history[-1] = attrs.evolve(history[-1], ending=Ending(result.winner, result.reason))
    return attrs.evolve(result, history=tuple(history))


def _lineup(profiles: Iterable[Profile]) -> tuple[Profile, ...]:
    lineup = tuple_of(Profile, profiles, "lineup")
    LINEUP_LENGTH.check("lineup", len(lineup))
    return lineup


def _with_deaths(group: Group, board: Board) -> Group:
    events: list[Action | Death] = []
    for event in group:
        if isinstance(event, Action):
            events.append(event)
            if not board.apply(event).health:
                events.append(Death(event.receiver, event.sender))
    return tuple(events)

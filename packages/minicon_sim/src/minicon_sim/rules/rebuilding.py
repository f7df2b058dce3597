"""Following a log without the perks that made it."""

from collections.abc import Iterable

import attrs

from gamerules import GameRulesError
from gamerules.plumbing.text import show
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
from minicon_sim.model.minicons import Effect, Profile
from minicon_sim.model.results import Figures, Result, Sides, Unfinished
from minicon_sim.rules.fighters import EFFECTS, Fighter, figures_of


class Board:
    """Both lineups' stats, kept by adding up actions."""

    def __init__(self, lineups: Sides[tuple[Profile, ...]]) -> None:
        self._lineups = lineups
        self._fighters = {
            position: Fighter(profile, position)
            for side in Side
            for profile, position in zip(lineups.of(side), POSITIONS[side], strict=False)
        }

    def __getitem__(self, position: Position) -> Fighter:
        if position not in self._fighters:
            raise GameRulesError(f"the {position.side} has no slot {position.slot}")
        return self._fighters[position]

    @property
    def figures(self) -> Sides[tuple[Figures, ...]]:
        """The health and attack in every slot now."""
        everyone = figures_of(self._fighters.values())
        split = len(self._lineups.attacker)
        return Sides(everyone[:split], everyone[split:])

    def name(self, position: Position) -> str:
        """Return the name of the minicon that stands there."""
        return self._lineups.of(position.side)[position.slot - 1].name

    def apply(self, action: Action) -> Fighter:
        """Make the action's change and return its receiver."""
        sender, receiver = self[action.sender], self[action.receiver]
        if sender.type is not action.sender_type:
            name = show(self.name(action.sender))
            raise GameRulesError(f"{name} is {sender.type}, not {action.sender_type}")
        if not receiver.health:
            raise GameRulesError(f"{show(self.name(action.receiver))} is already dead")
        # The game server logs a positive delta for a debuff that is stopped at attack 1.
        floored = action.effect is Effect.ATTACK_DEBUFF and action.delta > 0
        EFFECTS[action.effect](receiver, receiver.attack if floored else abs(action.delta))
        return receiver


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

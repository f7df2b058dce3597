"""What a compiled requirement costs: a choice of fixed costs, or a payment to work out."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import attrs

from boss_scenarios.limits import MAX_WAYS
from boss_scenarios.model.resources import Resources
from boss_scenarios.requirements.leaves import Step
from boss_scenarios.requirements.samus import Samus
from gamerules import LimitError

_MOST_FIXED = 8


@attrs.frozen(eq=False)
class Payment:
    """Steps whose cost depends on what Samus has, to be paid in turn."""

    steps: tuple[Step, ...]
    gives: bool = False
    """Whether it may leave her with more of something."""

    def __call__(self, samus: Samus) -> Sequence[Samus]:
        states: Sequence[Samus] = (samus,)
        for step in self.steps:
            if len(states) == 1:
                states = step(states[0])
            else:
                states = _unbeaten(after for state in states for after in step(state))
        return states


Price: TypeAlias = tuple[Resources, ...] | Payment
FREE: Price = (Resources(),)


def pay(price: Price, samus: Samus) -> Sequence[Samus]:
    """Return the states that paying a price can leave."""
    if isinstance(price, Payment):
        return price(samus)
    return [after for cost in price for after in samus.paying(cost)]


def in_turn(first: Price, second: Price) -> Price:
    """Return the price of one thing and then another."""
    if first is FREE or second is FREE:
        return second if first is FREE else first
    if isinstance(first, tuple) and isinstance(second, tuple):
        return _cheapest([one.plus(other) for one in first for other in second])
    one, other = as_payment(first), as_payment(second)
    return Payment(one.steps + other.steps, one.gives or other.gives)


def either(first: Price, second: Price) -> Price:
    """Return the price of a choice between two things."""
    if isinstance(first, tuple) and isinstance(second, tuple):
        return _cheapest([*first, *second])
    gives = any(isinstance(each, Payment) and each.gives for each in (first, second))
    if not gives and FREE in (first, second):
        return FREE
    return Payment((_Choice((*_options(first), *_options(second))),), gives)


def never_dearer(first: Price, second: Price) -> bool:
    """Return whether one price is sure to leave all that another does."""
    if isinstance(first, tuple) and isinstance(second, tuple):
        return all(any(map(cost.covers, first)) for cost in second)
    return first is FREE and isinstance(second, Payment) and not second.gives


def as_payment(price: Price) -> Payment:
    """Return a price as steps."""
    return price if isinstance(price, Payment) else Payment((_Choice((price,)),))


@attrs.frozen(eq=False)
class _Choice:
    options: tuple[Price, ...]

    def __call__(self, samus: Samus) -> Sequence[Samus]:
        states = [after for option in self.options for after in pay(option, samus)]
        return _unbeaten(states) if len(states) > 1 else states


def _options(price: Price) -> tuple[Price, ...]:
    match price:
        case Payment(steps=[_Choice(options=options)]):
            return options
    return (price,)


def _cheapest(costs: list[Resources]) -> Price:
    kept: list[Resources] = []
    for cost in sorted(costs, key=lambda each: each.rank[::-1]):
        if not any(map(cost.covers, kept)):
            kept.append(cost)
    price = FREE if kept == [*FREE] else tuple(kept)  # type: ignore[misc]
    return price if len(kept) <= _MOST_FIXED else as_payment(price)


def _unbeaten(states: Iterable[Samus]) -> list[Samus]:
    kept: list[Samus] = []
    for samus in sorted(states, key=lambda each: each.resources, reverse=True):
        if not any(other.resources.covers(samus.resources) for other in kept):
            kept.append(samus)
            check_ways(len(kept))
    return kept


def check_ways(count: int) -> None:
    """Refuse a requirement that can be paid in too many ways."""
    if count > MAX_WAYS:
        raise LimitError(f"a requirement can be paid in more ways than the limit of {MAX_WAYS:,}")

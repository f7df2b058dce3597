"""What a roster uses that Arcadia's rules do not have."""

from collections.abc import Iterator

from gamerules.plumbing.text import show
from minicon_sim.model.game import Game
from minicon_sim.model.match import DEFAULT_SETTINGS
from minicon_sim.model.minicons import ARCADIA_EFFECTS, Minicon, Target
from minicon_sim.model.roster import Roster
from minicon_sim.model.types import Type


def beyond_arcadia(subject: Roster | Minicon) -> tuple[str, ...]:
    """Return a phrase for each such feature, as `the game has a budget` or `"Hen" has a summon`.

    The size of a lineup is not one, since the game server takes any.
    """
    if isinstance(subject, Minicon):
        features = dict.fromkeys(_of_minicon(subject))
        return tuple(f"{show(subject.name)} has {feature}" for feature in features)
    of_game = (f"the game has {feature}" for feature in _of_game(subject.game))
    return (*of_game, *(phrase for minicon in subject for phrase in beyond_arcadia(minicon)))


def _of_game(game: Game) -> Iterator[str]:
    if game.types is not None:
        yield "a type chart"
    if game.budget is not None:
        yield "a budget"
    if game.round_limit not in (None, DEFAULT_SETTINGS.round_limit):
        yield f"a round limit of {game.round_limit}"


def _of_minicon(minicon: Minicon) -> Iterator[str]:
    if not isinstance(minicon.type, Type):
        yield f"the type {show(minicon.type)}"
    if minicon.cost:
        yield "a cost"
    if len(minicon.perks) not in (1, 2):
        yield f"{len(minicon.perks)} perks instead of 1 or 2"
    triggers = [perk.trigger for perk in minicon.perks]
    for perk in minicon.perks:
        if triggers.count(perk.trigger) > 1:
            yield f"perks that share the trigger {show(perk.trigger.value)}"
        if perk.effect not in ARCADIA_EFFECTS:
            yield f"a {perk.effect}"
        if perk.times is not None:
            yield 'a perk with "times"'
        for target in perk.targets:
            if isinstance(target, Target):
                yield f"the target {show(target.value)}"

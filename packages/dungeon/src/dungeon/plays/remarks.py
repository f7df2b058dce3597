"""Telling the player what an action did, why it did less than they hoped, and what to do next.

The engine's own outcome shows that something needs explaining, and the definitions give the why.
"""

from collections.abc import Iterator, Sequence

import attrs

from dungeon.events import Blocked, Event, Moved, Used
from dungeon.game import Game, world_of
from dungeon.model.actions import Action, Build, Interact, Rewind, Tick
from dungeon.model.catalogue import DETAILS, EntityType, about
from dungeon.model.choices import Logic
from dungeon.model.entities import Entity
from dungeon.pictures import labels
from dungeon.rules.circuits import CONDITIONS, Circuit


def remarks(before: Game, action: Action, after: Game, events: Sequence[Event]) -> Iterator[str]:
    """Yield a sentence or two for each thing that came to nothing."""
    if after.status != "playing":
        return
    for event in events:
        if isinstance(event, Blocked) and event.by not in (None, EntityType.WALL) and before.cell:
            ahead = before.entities_at(event.direction.step(before.cell))
            yield _why_blocked(before, next(each for each in ahead if each.type is event.by))
        elif isinstance(event, Moved):
            yield from _left_lying(before, after)
        elif isinstance(event, Used) and _made_no_difference(before, action, after, events):
            yield f"Nothing happens. {about(event.type, after.rules)}"


def advice(game: Game, plan: Sequence[Action]) -> str:
    """Return the first step of a solution as a sentence."""
    match plan[0]:
        case Tick(direction, use):
            held = (item.type for item in game.inventory if use in (item.id, item.type))
            deeds = [f"go {direction}"] if direction else []
            deeds += [] if use is None else [f"use the {next(held).words}"]
            step = " and ".join(deeds) or "wait a tick"
        case Build(kind):
            step = f"build the {kind.words}"
        case Interact(target):
            it = next(e for e in game.entities(walls=False) if target in (e.id, e.cell))
            step = next(words for each, words in labels.targets(game) if each.cell == it.cell)
        case Rewind(ticks):
            step = f"rewind by {ticks}"
    left = "That wins." if len(plan) == 1 else f"This way wins in {len(plan)} actions."
    return f"{step[0].upper()}{step[1:]}. {left}"


def _why_blocked(game: Game, obstacle: Entity) -> str:
    rule = about(obstacle.type, game.rules)
    match DETAILS.get(obstacle.type):
        case "key":
            keys = [labels.item_label(item) for item in game.inventory if item.type == "key"]
            lock = "has no number" if obstacle.key is None else f"has number {obstacle.key}"
            return f"It {lock}, and you hold {keys[0] if keys else 'no key'}. {rule}"
        case "logic":
            circuit = Circuit(world_of(game).scenery)
            feeders = circuit.feeding(circuit.wiring.feeders(obstacle.cell))
            return (
                f"It opens when {CONDITIONS[obstacle.logic or Logic.OR]}. "
                f"Switches that are on: {sum(each.on for each in feeders)} of {len(feeders)}."
            )
    if obstacle.type in (EntityType.BOULDER, EntityType.PORTAL):
        return "The cell beyond it is not free."
    return rule


def _left_lying(before: Game, after: Game) -> Iterator[str]:
    assert after.cell
    there_before = {each.id for each in before.entities_at(after.cell)}
    for each in after.entities_at(after.cell):
        if each.type.is_item and each.id in there_before and not each.placed:
            yield f"You leave the {each.type.words} lying. {about(each.type, after.rules)}"
        elif each.type is EntityType.EXIT and ":exit" in after.goals:
            yield f"You are on the exit, with more to do. {about(each.type, after.rules)}"


def _made_no_difference(before: Game, action: Action, after: Game, events: Sequence[Event]) -> bool:
    """Return whether the same tick without the item ends the same, but for the item's loss."""
    assert isinstance(action, Tick)
    without = before.copy()
    if list(without.apply(Tick(action.direction))) != [e for e in events if type(e) is not Used]:
        return False
    kept = world_of(without)
    return attrs.evolve(world_of(after), inventory=kept.inventory) == kept

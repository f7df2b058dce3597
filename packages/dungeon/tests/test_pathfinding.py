"""Mercenaries' steps, which come from shared and cached searches, against a plain search."""

import math
import random

import pytest

from dungeon import Direction, Game, Map, Placement, Rules

SIDE = 7
CELLS = [(x, y) for x in range(SIDE) for y in range(SIDE)]


def tangle(chooser):
    """Return a map thick with walls, swamps, portals and boulders, some in the same cell."""

    def scattered(kind, count, **details):
        return [Placement(kind, cell, **details) for cell in chooser.sample(CELLS, count)]

    entry = chooser.choice(CELLS)
    return Map(
        SIDE,
        SIDE,
        [
            Placement("player", entry),
            *[Placement("invincibility_potion", entry)] * 3,
            *scattered("wall", 9),
            *scattered("boulder", 4),
            *scattered("portal", chooser.choice([0, 5])),
            *scattered("swamp_tile", chooser.choice([0, 6]), movement_factor=2),
            *scattered("swamp_tile", chooser.choice([0, 4]), movement_factor=5),
            *scattered("mercenary", 5),
        ],
    )


def least_costs(start, steps, price):
    """Return the cost of reaching each cell, by relaxing until nothing improves."""
    costs, todo = {start: 0}, [start]
    for cell in todo:
        for step in steps(cell):
            if costs[cell] + price(step) < costs.get(step, math.inf):
                costs[step] = costs[cell] + price(step)
                todo.append(step)
    return costs


def expected_step(game, here, fleeing):
    """Return where a mercenary goes, judged on the game after the player's move."""
    swamps = {e.cell: e.movement_factor for e in reversed(game.entities("swamp_tile"))}
    portals = {e.id: e for e in game.entities("portal")}
    far_ends = {e.cell: portals[e.partner].cell for e in portals.values() if e.partner}

    def walk(cell):
        return [way.step(cell) for way in Direction if game.is_open(way.step(cell))]

    def steps(cell):
        return list(filter(game.is_open, (far_ends.get(step, step) for step in walk(cell))))

    def factor(cell):
        return swamps.get(cell, 1)

    choices = steps(here) + [here] * game.is_open(here) or [here]
    if fleeing:
        distances = least_costs(game.cell, walk, lambda _: 1)
        return max(choices, key=lambda cell: distances.get(cell, math.inf))
    if here == game.cell:
        return here
    routes = {
        step: factor(step) + least_costs(step, steps, factor).get(game.cell, math.inf)
        for step in steps(here)
    }
    if min(routes.values(), default=math.inf) < math.inf:
        return min(routes, key=routes.get)
    return min(choices, key=factor)


def test_a_distant_mercenary_on_open_ground_takes_the_plain_search_s_steps():
    chooser = random.Random(1)
    cells = chooser.sample([(x, y) for x in range(1, 59) for y in range(12)], 50)
    ends = [Placement("player", (0, 0)), Placement("mercenary", (59, 11))]
    game = Game(Map(60, 12, [*ends, *(Placement("wall", cell) for cell in cells)]), seed=0)
    for _ in range(12):
        [before] = game.entities("mercenary")
        game.apply(chooser.choice(game.legal_actions()))
        assert game.entities("mercenary")[0].cell == expected_step(game, before.cell, False)


@pytest.mark.parametrize("seed", range(40))
def test_c1_c2_c4_c5_c6_every_step_is_the_plain_search_s(seed, monkeypatch):
    if seed % 2:
        # The search for distant creatures, which a map this small would never call on.
        monkeypatch.setattr("dungeon.rules.pathfinding._is_far", lambda *_: True)
    chooser = random.Random(seed)
    game = Game(tangle(chooser), "peaceful", rules=Rules(mercenary_spawn_period=0), seed=seed)
    swamps = {e.cell: e.movement_factor for e in reversed(game.entities("swamp_tile"))}
    waited = dict.fromkeys((e.id for e in game.entities("mercenary")), 0)
    for _ in range(40):
        before = {e.id: e.cell for e in game.entities("mercenary")}
        action = chooser.choice(game.legal_actions()[: 6 if chooser.random() < 0.9 else None])
        fleeing = bool(game.invincible_for or action.use == "invincibility_potion")
        game.apply(action)
        for mercenary in game.entities("mercenary"):
            here = before[mercenary.id]
            stuck = waited[mercenary.id] < swamps.get(here, 1) - 1
            waited[mercenary.id] = waited[mercenary.id] + 1 if stuck else 0
            assert mercenary.cell == (here if stuck else expected_step(game, here, fleeing))

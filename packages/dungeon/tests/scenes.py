"""Small games for the tests of single rules. Each such test is named for the rule's id."""

import math

import attrs
import pytest

from dungeon import Game, Rules, parse_map

NOTHING_BY_CHANCE = {
    name: 0 for name in attrs.fields_dict(Rules) if "period" in name or name.endswith("_chance")
}
DEFAULTS = attrs.asdict(Rules())
SEEDS = range(1500)


def scene(picture, *legend, goal=None, mode="standard", seed=0, **figures):
    """Start a game on rows parted by `/`, with no spawns or loot unless asked for."""
    lines = [f"goal: {goal}"] if goal else []
    lines += ["map:", *picture.split("/")]
    lines += ["legend:", *legend] if legend else []
    rules = Rules(**NOTHING_BY_CHANCE | figures)
    return Game(parse_map("\n".join(lines)), mode, rules=rules, seed=seed)


def played(actions, *arguments, **options):
    game = scene(*arguments, **options)
    game.play(actions)
    return game


def as_default(*names):
    return {name: DEFAULTS[name] for name in names}


def waits(count):
    return ["wait"] * count


def cells(game, *types):
    return [entity.cell for entity in game.entities(*types)]


def held(game):
    return [item.type for item in game.inventory]


def trail(game, kind, actions):
    """Return where the oldest entity of a type is after each action."""
    places = []
    for action in actions:
        game.apply(action)
        places.append(cells(game, kind)[0])
    return places


def reseeded(game):
    return (Game(game.map, game.mode, rules=game.rules, seed=seed) for seed in SEEDS)


def rates(game, actions, observe):
    """Return how often each observation is made, over many seeds."""
    seen = {}
    for each in reseeded(game):
        each.play(actions)
        result = observe(each)
        seen[result] = seen.get(result, 0) + 1
    return {result: count / len(SEEDS) for result, count in seen.items()}


def about(chance):
    """Match a rate within four standard errors, which is exact for 0 and 1."""
    return pytest.approx(chance, abs=4 * math.sqrt(chance * (1 - chance) / len(SEEDS)))


def evenly(*results):
    return dict.fromkeys(results, about(1 / len(results)))

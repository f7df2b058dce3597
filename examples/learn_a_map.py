"""Tabular Q-learning finds its way through a built-in map. Needs the `gym` extra."""

from collections import defaultdict

import gymnasium
import numpy as np

env = gymnasium.make(
    "dungeon.environment:Dungeon-v1", map="first-steps", mode="peaceful", max_steps=150
)
# The table's rows: where the player is and what they hold.
features = [env.stats.index(name) for name in ("x", "y", "key", "treasure", "wood", "arrow", "bow")]
# Each value starts as high as a win, so whatever is untried looks best, and the agent explores.
values = defaultdict(lambda: np.ones(len(env.actions)))


def best(state, mask):
    return np.where(mask, values[state], -np.inf).argmax()


def episode(seed):
    """Play once, learn from it backwards, and return whether it won and in how many steps."""
    observation, info = env.reset(seed=seed)
    state, steps, over = observation["stats"][features].tobytes(), [], False
    while not over:
        action = best(state, info["action_mask"])
        observation, reward, ended, cut_short, info = env.step(action)
        following = observation["stats"][features].tobytes()
        steps.append((state, action, reward, following, info["action_mask"], ended))
        learn(*steps[-1])
        state, over = following, ended or cut_short
    for step in reversed(steps):
        learn(*step)
    return info["is_success"], len(steps)


def learn(state, action, reward, following, mask, ended):
    ahead = 0 if ended else values[following][best(following, mask)]
    values[state][action] = reward + 0.98 * ahead


for batch in range(5):
    won, lengths = zip(*[episode(100 * batch + n) for n in range(100)], strict=True)
    print(f"episodes {100 * batch + 1} to {100 * batch + 100}: won {sum(won)}", end=", ")
    print(f"in {np.mean(lengths):.0f} steps on average")
assert all(won), "the agent should have learnt the map by now"

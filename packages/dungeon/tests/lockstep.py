"""Playing a vector environment beside Gymnasium's `SyncVectorEnv` of single ones."""

import gymnasium
import numpy as np

from dungeon.environment import DungeonVectorEnv, default_reward


class Lockstep:
    """Does everything to both, and compares all that they return and their whole games.

    `events` has all that happened in the Python games.
    """

    def __init__(self, count, name="Dungeon-v1", *, engine="compiled", workers=1, **options):
        self.events, self._rng = [], np.random.default_rng(0)
        self.ours = gymnasium.make_vec(name, count, engine=engine, workers=workers, **options)
        assert isinstance(self.ours, DungeonVectorEnv)
        vector = {"autoreset_mode": options.pop("autoreset_mode", "NextStep")}
        options.setdefault("reward", self._noting_events)
        self.theirs = gymnasium.make_vec(name, count, "sync", vector_kwargs=vector, **options)

    def alike(self, method, *arguments, **options):
        ours, theirs = (
            getattr(envs, method)(*arguments, **options) for envs in (self.ours, self.theirs)
        )
        assert_same(ours, theirs)
        self._compare_games()
        return ours

    def reset(self, seed=None, **options):
        ours = self.ours.reset(seed=seed, options=dict(options))
        assert_same(ours, self.theirs.reset(seed=seed, options=dict(options)))
        self._compare_games()
        return ours

    def step(self, actions):
        return self.alike("step", np.array(actions))

    def play(self, steps):
        """Take random actions, nearly all of them allowed, and return how many episodes ended."""
        ended = 0
        for _ in range(steps):
            masks = self.ours.action_masks()
            odds = self._rng.random(masks.shape) * (masks + 0.1)
            _, _, terminated, truncated, _ = self.step(odds.argmax(axis=1))
            ended += (is_over := terminated | truncated).sum()
            if self.ours.autoreset_mode.value == "Disabled" and is_over.any():
                self.reset(reset_mask=is_over)
        return ended

    def _compare_games(self):
        for ours, theirs in zip(self.ours.games(), self.theirs.get_attr("game"), strict=True):
            assert (ours, ours.seed) == (theirs, theirs.seed), (
                set(ours.entities()) ^ set(theirs.entities()),
                set(ours.inventory) ^ set(theirs.inventory),
            )

    def _noting_events(self, before, after, events):
        self.events += events
        return default_reward(before, after, events)


def assert_same(ours, theirs, where="the answer"):
    assert type(ours) is type(theirs), where
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys(), where
        for key in ours:
            assert_same(ours[key], theirs[key], f"{where}[{key!r}]")
    elif isinstance(ours, tuple | list) or getattr(ours, "dtype", None) == np.dtype(object):
        for place, pair in enumerate(zip(ours, theirs, strict=True)):
            assert_same(*pair, f"{where}[{place}]")
    elif isinstance(ours, np.ndarray):
        assert (ours.dtype, ours.shape) == (theirs.dtype, theirs.shape), where
        assert (ours == theirs).all(), f"{where} at {np.argwhere(ours != theirs)[:5].tolist()}"
    else:
        assert ours == theirs, where

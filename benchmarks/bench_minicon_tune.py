"""What the tuner reaches on the Arcadia roster, checked on every pairing and by another solver."""

import itertools
import time
from collections.abc import Iterator

import numpy as np
from harness import Row, on_release, print_table, reference
from scipy.optimize import linprog

from minicon_sim import Roster, load_roster, parse_roster
from minicon_sim.analysis import balance, meta, tune
from minicon_sim.arrays import play_arrays

ROSTER = load_roster(reference() / "minicon" / "arcadia-roster.json")
ASKED = {"band": 2, "levers": ["health", "attack", "perks"], "seed": 1}


def on_averages_alone() -> tuple[dict[str, object], int]:
    patch = tune(ROSTER, size=3, **ASKED)
    return patch.roster.to_json(), len(patch.edits)


def most_shares(scores: np.ndarray, fields: np.ndarray) -> list[float]:
    """Return the most that any best mix of the columns fields each minicon."""
    rows, columns = {0}, {0}
    while True:
        among = scores[np.ix_(sorted(rows), sorted(columns))]
        found = linprog([-1] * len(columns), among + 1.0, [1] * len(rows))
        value = -1 / found.fun - 1
        replies = scores[:, sorted(columns)] @ found.x / found.x.sum()
        conceded = found.ineqlin.marginals @ scores[sorted(rows)] / found.fun
        if replies.max() < value + 1e-7 and conceded.min() > value - 1e-7:
            break
        rows.update(np.argsort(-replies)[:10].tolist())
        columns.update(np.argsort(conceded)[:10].tolist())
    tied = np.flatnonzero(conceded < value + 1e-5)
    best = scores[:, tied], [value + 1e-7] * len(scores), [[1] * len(tied)], [1]
    return [-linprog(-1.0 * own[tied], *best).fun for own in fields]


def exactly(roster: Roster) -> str:
    """Play all 46,785,600 pairings of three a side, and sum the roster up from them alone."""
    lineups = np.array(list(itertools.permutations(range(len(roster)), 3)))
    scores = np.array([play_arrays(row, lineups, roster=roster).scores for row in lineups], np.int8)
    fields = np.array([(lineups == place).any(axis=1) for place in range(len(roster))])
    own = fields @ (scores.mean(axis=1) + 100 - scores.mean(axis=0)) / 2 / fields.sum(axis=1)
    shares = np.maximum(most_shares(scores, fields), most_shares(100 - scores.T, fields))
    return (
        f"scores {own.min():.2f} to {own.max():.2f}, top share {shares.max():.1%},"
        f" {np.count_nonzero(shares > 5e-4)} worth fielding, draws {np.mean(scores == 50):.2%}"
    )


def in_short(roster: Roster) -> str:
    top = max(share.most for share in meta(roster, size=3).shares.values())
    draws = balance(roster, size=3, matches=10**6, seed=1).draw_rate.estimate
    return f"top share {top:.1%}, draws {draws:.1%}"


def rows() -> Iterator[Row]:
    start = time.process_time()
    patch = tune(ROSTER, size=3, max_share=40, max_draws=38, seconds=600, **ASKED)
    seconds = time.process_time() - start
    released, edits = on_release(on_averages_alone)
    yield Row(
        "`tune` at three a side",
        f"{len(patch.edits)} edits in {seconds:.0f} CPU s: {exactly(patch.roster)}",
        f"untuned: {in_short(ROSTER)}; 4545d0d: {edits} edits, {in_short(parse_roster(released))}",
    )

    for work, asked in {
        "with goals": ASKED | {"max_share": 50, "max_draws": 27.7, "seconds": 180},
        "by default, on health alone": {"seed": 1, "seconds": 60},
    }.items():
        start = time.process_time()
        patch = tune(ROSTER, size=5, **asked)
        goals = ", ".join(f"{goal.name} {goal.found} ({goal.status})" for goal in patch.goals)
        yield Row(
            f"`tune` at five a side, {work}",
            f"{len(patch.edits)} edits in {time.process_time() - start:.0f} CPU s: {goals}",
            f"untuned: top share about {patch.best_play_before.largest_share:.1%},"
            f" draws {patch.comparison.before.draw_rate.estimate:.1%}",
        )


if __name__ == "__main__":
    print_table("minicon_sim: tuning", rows())

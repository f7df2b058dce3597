"""The searches' inner loops, written once in the Python that Numba can compile.

The readable engine runs them as they are. None may call another, or read another file's constant.
"""

import heapq

from minicon_sim.engines.interface import Ints

# A side's points for a match are halves, so that all sums are whole numbers.
LOSS, DRAW, WIN = range(3)
# The columns of `add_up`'s sums. In a match, a category has n appearances worth p points in all.
N, P, NN, NP, PP = range(5)
SUMS = 5
# Added to the number of an example in which both sides field the category, to rank it last.
MIRRORED = 1 << 40
NO_EXAMPLE = 2 * MIRRORED


def judge(survivors: Ints, points: Ints) -> None:
    """Fill `points` with the attacker's in each match."""
    for match in range(len(points)):
        lead = survivors[2 * match] - survivors[2 * match + 1]
        points[match] = WIN if lead > 0 else LOSS if lead < 0 else DRAW


def arrange(combinations: Ints, size: int, orders: tuple[int, int], lineups: Ints) -> None:
    """Fill `lineups` with the orders from `orders[0]` up to `orders[1]` of each combination."""
    front = 0
    for start in range(0, len(combinations), size):
        for order in range(orders[0], orders[1]):
            # The order's number, digit by digit, says where each next minicon is swapped in.
            rest = order
            for slot in range(size):
                rest, other = divmod(rest, slot + 1)
                lineups[front + slot] = lineups[front + other]
                lineups[front + other] = combinations[start + slot]
            front += size


def face(lineups: Ints, size: int, own: int, first_other: int, picks: Ints) -> None:
    """Fill `picks` with each lineup at `own`, beside the minicons from `first_other` on."""
    width = len(picks) // (len(lineups) // size)
    for match in range(len(lineups) // size):
        for slot in range(size):
            picks[match * width + own + slot] = lineups[match * size + slot]
        for slot in range(width - size):
            picks[match * width + slot + (0 if own else size)] = first_other + slot


def add_match(ended: Ints, side: int, weight: int, totals: Ints, counts: Ints) -> None:
    """Add one match to each lineup's weighted points, survivors and health, and count results.

    `ended` is the attacker's points, and both sides' survivors and health. The defender is side 1.
    """
    (points, alive, left), (gained, survivors, health) = ended, totals
    for match in range(len(points)):
        result = WIN - points[match] if side else points[match]
        counts[result] += 1
        gained[match] += weight * result
        survivors[match] += alive[2 * match + side]
        health[match] += left[2 * match + side]


def keep_best(
    lineups: Ints, size: int, choices: int, totals: Ints, top: int
) -> list[tuple[int, int, int, int]]:
    """Return the best lineups, as their three totals and minus their code.

    A code is the picks as digits in base `choices`, so ties go to the earlier in roster order.
    """
    gained, survivors, health = totals
    best = [(0, 0, 0, 0) for _ in range(0)]  # Numba needs to be shown the type of an empty list.
    for lineup in range(len(gained)):
        code = 0
        for entry in range(lineup * size, (lineup + 1) * size):
            code = code * choices + lineups[entry]
        ranked = gained[lineup], survivors[lineup], health[lineup], -code
        if len(best) < top:
            heapq.heappush(best, ranked)
        elif ranked > best[0]:
            heapq.heapreplace(best, ranked)
    return best


def field_combinations(combinations: Ints, chosen: Ints, picks: Ints) -> None:
    """Turn each lineup of `picks`, an order of its slots, into that order of its combination."""
    size = len(picks) // max(1, len(chosen))
    for lineup in range(len(chosen)):
        for entry in range(lineup * size, (lineup + 1) * size):
            picks[entry] = combinations[chosen[lineup] * size + picks[entry]]


def pair_up(lineups: Ints, size: int, steps: tuple[int, int], picks: Ints) -> None:
    """Fill `picks` from the table of all pairs of lineups, from cell `steps[0]` by `steps[1]`."""
    count = len(lineups) // size
    for match in range(len(picks) // (2 * size)):
        row, column = divmod((steps[0] + match * steps[1]) % count**2, count)
        for slot in range(size):
            picks[2 * match * size + slot] = lineups[row * size + slot]
            picks[(2 * match + 1) * size + slot] = lineups[column * size + slot]


def raise_slot(levels: Ints, slot: int, choices: int, picks: Ints) -> None:
    """Move one slot of each lineup to its level's copy of the roster."""
    size = len(picks) // max(1, len(levels))
    for lineup in range(len(levels)):
        picks[lineup * size + slot] += levels[lineup] * choices


def count_values(values: Ints, counts: Ints, examples: Ints) -> None:
    """Count the matches that have each value, and note the first of each."""
    for match in range(len(values)):
        counts[values[match]] += 1
        examples[values[match]] = min(examples[values[match]], match)


def add_up(
    picks: Ints, size: int, categories: Ints, points: Ints, whole: int, totals: Ints
) -> None:
    """Add each match to the sums of every category in it, and note examples.

    `categories` has three entries for each minicon in each slot. The attacker has `points`, and
    the defender the rest of `whole`. `totals` is the sums, the examples and two scratch lists.
    """
    sums, examples, attackers, defenders = totals
    for match in range(len(points)):
        start, won, lost = match * 2 * size, points[match], whole - points[match]
        for slot in range(size):
            left = (picks[start + slot] * size + slot) * 3
            right = (picks[start + size + slot] * size + slot) * 3
            for kind in range(3):
                attackers[categories[left + kind]] += 1
                defenders[categories[right + kind]] += 1
        for entry in range(2 * size):
            at = (picks[start + entry] * size + (entry if entry < size else entry - size)) * 3
            for kind in range(3):
                category = categories[at + kind]
                ours, theirs = attackers[category], defenders[category]
                attackers[category] = defenders[category] = 0
                n, p = ours + theirs, ours * won + theirs * lost
                sums[category * SUMS + N] += n
                sums[category * SUMS + P] += p
                sums[category * SUMS + NN] += n * n
                sums[category * SUMS + NP] += n * p
                sums[category * SUMS + PP] += p * p
                if n and whole == WIN:
                    result = category * 3 + (won if ours >= theirs else lost)
                    rank = match + (MIRRORED if ours and theirs else 0)
                    examples[result] = min(examples[result], rank)
